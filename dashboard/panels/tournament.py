"""A tournament at a glance, for its own page and the club's; and its placings."""

from dash import html

from dashboard.page import Node
from dashboard.panels.standings import DRAWN, LOST, PLAYED, POINTS, POSITION, WON, name_column
from dashboard.parts import badge, card, empty, figure, match_link, note, player_link
from dashboard.tables import Column, Row, table
from stats.values.info import SeasonInfo
from stats.values.tournament import Group, Run, StageSummary, Tie, Tournament

_GROUPS_NAMED = 8


def headline(season: SeasonInfo, tournament: Tournament) -> str:
    """Who has won what, and where the stages in play have got to."""
    said = [f"{season.champion.name} is the champion."] if season.champion else []
    last = [each for each in tournament.winners if not each.is_group and each.stage > 1]
    said += [f"{each.of}: won by {each.name}." for each in last]
    if not tournament.ended:
        said += [f"{stage.name}: {stage.progress}." for stage in stages_in_hand(tournament)]
    return " ".join(said) or "It has ended."


def stages_in_hand(tournament: Tournament) -> list[StageSummary]:
    """Those in play; or else the last that was played and the next."""
    stages = tournament.stages
    finished = [stage for stage in stages if stage.status == "finished"]
    waiting = [stage for stage in stages if stage.status == "waiting"]
    return [stage for stage in stages if stage.status == "playing"] or finished[-1:] + waiting[:1]


def stage_address(season: SeasonInfo, number: int) -> str:
    return f"/seasons/{season.id}/?tab=stage-{number}"


def glance(season: SeasonInfo, tournament: Tournament, most: int) -> list[Node]:
    """The first placings, or the stage in hand, in about `most` lines."""
    if tournament.ended:
        return [_short_placings(season, tournament.runs[:most])]
    parts = []
    for stage in stages_in_hand(tournament):
        if len(stage.groups) > 1:
            parts.append(_group_leaders(stage))
        elif stage.groups:
            parts.append(_short_table(season, stage.name, stage.groups[0], most))
        elif stage.ties:
            parts += [html.H3(stage.name), _ties(stage, most)]
    return parts


def stage_cards(season: SeasonInfo, tournament: Tournament, most: int) -> list[Node]:
    """A card for each group or bracket in hand, or else the placings."""
    if tournament.ended:
        more = ("All placings", f"/seasons/{season.id}/?tab=placings")
        return [card("Placings", _short_placings(season, tournament.runs[:most]), more=more)]
    cards = []
    for stage in stages_in_hand(tournament):
        more = ("In full", stage_address(season, stage.number))
        for group in stage.groups:
            title = group.title or stage.name
            cards.append(card(title, _short_table(season, title, group, most), more=more))
        if stage.ties:
            cards.append(card(stage.name, _ties(stage, most), more=more))
    return cards


def stages_card(season: SeasonInfo, tournament: Tournament) -> Node:
    winners = {each.stage: each.name for each in tournament.winners if not each.is_group}
    items = []
    for stage in tournament.stages:
        winner = (
            season.champion.name if stage.title and season.champion else winners.get(stage.number)
        )
        said = f"Won by {winner}" if winner else stage.progress.capitalize()
        link = html.A(stage.name, href=stage_address(season, stage.number))
        name = html.Span([link, " ", badge("For the title", "gold") if stage.title else None])
        items.append(html.Li([name, html.Span(said, className="muted")]))
    return card("Stages", html.Ul(items, className="rows"))


def placings_card(season: SeasonInfo, tournament: Tournament | None) -> Node:
    if not (tournament and tournament.ended):
        return card("Placings", empty("Not placed yet", "Everyone is placed when it has ended."))
    honours: dict[int, list[Node]] = {run.player: [] for run in tournament.runs}
    if season.champion:
        honours[season.champion.id] = [badge("Champion", "gold")]
    for winner in tournament.winners:
        honours.setdefault(winner.player, []).extend([" ", badge(f"{winner.of} winner")])
    columns = [
        *(Column("#", "place", "rank"), name_column(season.rules), PLAYED, WON, DRAWN, LOST),
        *(
            Column("For", "scored", "num optional"),
            Column("Agst", "scored against", "num optional"),
        ),
    ]
    lines = [
        [
            run.place,
            [player_link(run.player, run.name), " ", *honours[run.player], html.Small(run.reached)],
            *(run.played, run.won, run.drawn, run.lost, run.scored, run.conceded),
        ]
        for run in tournament.runs
    ]
    explain = (
        "Those who reached the title’s stage come first, then those of each other later stage, "
        "then the rest. Those who went out in the same round share a place. "
        "Matches of every stage count."
    )
    return card("Placings", table("Placings", columns, lines, style="ladder"), explain=explain)


def _short_placings(season: SeasonInfo, runs: list[Run]) -> Node:
    lines = [
        [run.place, [player_link(run.player, run.name), html.Small(run.reached)]] for run in runs
    ]
    columns = [Column("#", "place", "rank"), name_column(season.rules)]
    return table("Placings", columns, lines, legend=False)


def _short_table(season: SeasonInfo, title: str, group: Group, most: int) -> Node:
    leads = min((row.goes_to for row in group.rows if row.goes_to), default=0)
    lines = [
        Row(
            [
                row.position,
                player_link(row.player, row.name),
                row.played,
                f"{row.scored}–{row.conceded}",
                figure(row.points),
            ],
            "qualifies" if row.goes_to == leads else "",
        )
        for row in group.rows[:most]
    ]
    scores = Column("F–A", "scored, and scored against")
    columns = [POSITION, name_column(season.rules), PLAYED, scores, POINTS]
    return table(title, columns, lines, legend=False)


def _group_leaders(stage: StageSummary) -> Node:
    lines = []
    for group in stage.groups[:_GROUPS_NAMED]:
        top = [row for row in group.rows if row.position == 1]
        who = player_link(top[0].player, top[0].name) if len(top) == 1 else f"{len(top)} are level"
        played = any(row.played for row in group.rows)
        lines.append([group.title, who if played else "No result yet"])
    columns = [Column("Group", style="name"), Column("Top of it", style="")]
    more = len(stage.groups) - len(lines)
    return html.Div(
        [table(stage.name, columns, lines), note(f"And {more} more.") if more else None]
    )


def _ties(stage: StageSummary, most: int) -> Node:
    more = len(stage.ties) - most
    shown = html.Div([_tie(tie) for tie in stage.ties[:most]], className="ties")
    return html.Div([shown, note(f"And {more} more.") if more > 0 else None])


def _tie(tie: Tie) -> Node:
    sides = [
        html.Div(
            [
                html.Small(),
                html.Span(side.name or side.comes_from),
                html.Span(side.score, className="num"),
            ],
            className="place-in-tie winner" if side.player == tie.winner else "place-in-tie",
        )
        for side in (tie.home, tie.away)
    ]
    name = match_link(tie.match, tie.name) if tie.match else tie.name
    return html.Div([html.Div(name, className="tie-name"), *sides], className="tie")
