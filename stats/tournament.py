"""Sums up a tournament: where each stage stands, who has won what, and how far everyone got."""

from collections.abc import Iterator, Sequence

from basics.words import ordinal, plural
from competition.bracket import FINAL, SECOND_FINAL, THIRD
from competition.ranking import TableLine
from competition.records import TableRules, add_up
from competition.season import winner_of
from leagues.stages import outcome
from leagues.stages.brackets import ShownTie
from leagues.stages.brackets import TieSide as ShownSide
from leagues.stages.loading import Stages
from leagues.stages.views import StageRow, StageView, stage_view
from leagues.stages.wording import group_title, round_name
from stats.values.tournament import (
    Group,
    GroupRow,
    Run,
    StageSummary,
    Tie,
    TieSide,
    Tournament,
    Winner,
)


def tournament_of(stages: Stages) -> Tournament:
    views = [stage_view(stages, stage) for stage in stages.rows]
    places = {player: place for place, player in outcome.season_placings(stages)}
    winners = [winner for view in views for winner in _winners(stages, view)]
    if divisions := outcome.divisions_of(stages):
        # The highest division's champion is the season's. A play-off is no honour.
        crowned = ((outcome.champion_in(stages, each), each.name) for each in divisions[1:])
        winners = [Winner(player, 1, name, True) for player, name in crowned if player]
    return Tournament(
        ended=bool(places),
        stages=[_summary(stages, view) for view in views],
        runs=_runs(stages, views[:1] if divisions else views, places),
        winners=winners,
    )


def _summary(stages: Stages, view: StageView) -> StageSummary:
    in_hand = [t for t in view.ties if t.match and t.status not in ("decided", "walkover")]
    several = len(view.groups) > 1
    return StageSummary(
        number=view.number,
        name=view.name,
        title=view.title,
        status=view.status,
        progress=_progress(stages, view, in_hand),
        groups=[
            Group(group_title(group.name) if several else "", list(map(_row, group.rows)))
            for group in view.groups
        ],
        ties=[
            Tie(tie.name, tie.match, tie.winner, _side(tie.home), _side(tie.away))
            for tie in in_hand or view.ties[-1:] * (view.status == "finished")
        ],
    )


def _progress(stages: Stages, view: StageView, in_hand: Sequence[ShownTie]) -> str:
    if view.waiting_for == "decider":
        return "waiting for a decider"
    if view.status != "playing":
        return "finished" if view.status == "finished" else "not drawn yet"
    if view.rounds_paired is not None:
        paired = view.rounds_paired
        return f"round {paired} of {view.rounds}" if paired else "round 1 is not paired yet"
    if in_hand:
        return round_name(min(in_hand, key=lambda t: (t.round, t.key == THIRD)).name).lower()
    meetings = [each for each in stages.progress(stages[view.number]).meetings if each.active]
    played = sum(each.result is not None for each in meetings)
    return f"{played} of {plural(len(meetings), 'match', 'matches')} played"


def _row(row: StageRow) -> GroupRow:
    line = {name: getattr(row, name) for name in TableLine.__struct_fields__}
    return GroupRow(**line, goes_to=row.goes_to.stage if row.goes_to else None, zone=row.zone)


def _side(side: ShownSide) -> TieSide:
    return TieSide(side.player or 0, "Nobody" if side.nobody else side.comes_from, side.score)


def _winners(stages: Stages, view: StageView) -> Iterator[Winner]:
    stage = stages[view.number]
    if view.status != "finished" or view.title:
        return
    placings, progress = outcome.placings_in(stages, stage), stages.progress(stage)
    played = {p for each in progress.meetings if each.result for p in (each.home, each.away)}
    several = len(view.groups) > 1
    for group in dict.fromkeys(each.group for each in placings):
        winner = winner_of([each for each in placings if each.group == group])
        if winner and winner in played and winner not in progress.passed_over:
            name = group_title(group) if several else view.name
            name = f"{view.name}, {name}" if several and view.number > 1 else name
            yield Winner(winner, view.number, name, several)


def _runs(stages: Stages, views: Sequence[StageView], places: dict[int, int]) -> list[Run]:
    reached: dict[int, str] = {}
    # The title's stage goes last, as it is what places anyone who was also in a plate.
    for view in sorted(views, key=lambda view: view.title and view.status == "finished"):
        if view.status != "waiting":
            reached |= _reached(view)
    meetings = (each for stage in stages.rows for each in stages.progress(stage).meetings)
    players = list(places or stages.entries)
    # Real scores: no cap, and nothing for a forfeit.
    as_played = TableRules(forfeit_score=(0, 0))
    records = add_up(players, [each.result for each in meetings if each.result], as_played)
    return [
        Run(
            player=player,
            place=places.get(player),
            reached=reached.get(player, ""),
            played=record.played,
            won=record.won,
            drawn=record.drawn,
            lost=record.lost,
            scored=record.scored,
            conceded=record.conceded,
        )
        for player, record in records.items()
    ]


def _reached(view: StageView) -> dict[int, str]:
    found = {}
    for group in view.groups:
        where = group_title(group.name) if len(view.groups) > 1 else view.name
        for row in group.rows:
            found[row.player] = f"{ordinal(row.position)} in {where}" if row.played else where
    for tie in view.ties:
        for player in filter(None, (tie.home.player, tie.away.player)):
            won = player == tie.winner
            what = "won the " * (won and tie.key == THIRD) + round_name(tie.name).lower()
            is_winner = won and tie.key in (FINAL, SECOND_FINAL)
            found[player] = f"{view.name}, {'winner' if is_winner else what}"
    return found
