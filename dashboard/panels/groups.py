"""A stage's tables: who goes through and why, the comparison across groups, and Swiss rounds."""

from collections.abc import Mapping, Sequence

from dash import html

from basics.words import ordinal
from competition.records import TableRules
from competition.stage import Source
from dashboard.page import Node, Visit
from dashboard.panels import lists, standings
from dashboard.panels.meetings import results_grid
from dashboard.panels.standings import DRAWN, LOST, PLAYED, POINTS, POSITION, WON
from dashboard.parts import badge, card, chips, empty, figure, note, player_link, split, stack
from dashboard.tables import Column, Row, table
from leagues.divisions.views import ZONE_NAMES
from leagues.stages.views import Comparison, GroupView, StageRow, StageView
from leagues.stages.wording import group_title, stage_name
from stats.queries.match_lists import MatchFilter, list_matches
from stats.queries.seasons import adjustments
from stats.queries.stages import StageDetails
from stats.queries.tables import season_summary
from stats.values.info import AdjustmentInfo, SeasonInfo
from stats.values.season import PositionsByRound

_MOST_IN_CHART = 24
_MOST_MATCHES = 128
_METHODS = {
    "per_game": "Each figure is divided by the matches played, as groups may differ in size.",
    "totals": "Totals are compared as they stand.",
    "drop_last": "Matches against anyone placed below the size of the smallest group are left out.",
}
_BUCHHOLZ = {
    "buchholz": Column("Bh", "Buchholz: the opponents’ points, added up"),
    "buchholz_cut_1": Column("Bh1", "Buchholz without its lowest part"),
}


def table_cards(visit: Visit, season: SeasonInfo, stage: StageDetails) -> list[Node]:
    """Every group, or the one that the filter `group` names with its matches."""
    view = stage.view
    if not view.groups:
        names = html.Div(
            [html.Span(each, className="chip") for each in stage.to_come], className="chips"
        )
        return [card(view.name, names, standings.ranking_rules(stage.rules), explain=view.message)]
    changes = adjustments(season.id, view.number)
    chosen = [group for group in view.groups if group.name == visit.query.get("group")]
    if chosen or len(view.groups) == 1:
        return _one_table(visit, season, stage, (chosen or view.groups)[0], changes)
    cards = [
        card(
            group_title(group.name),
            group_table(group_title(group.name), group.rows, stage.rules, full=False),
            standings.footnotes(group.rows, changes, fold=True),
            more=("Matches", visit.link(group=group.name)),
        )
        for group in view.groups
    ]
    return [
        html.P(_who_goes_through(stage), className="muted") if stage.later else None,
        html.Div(cards, className="grid wide fill groups"),
        *(_comparison(each, stage.rules) for each in view.across_groups),
        standings.ranking_rules(stage.rules),
    ]


def _one_table(
    visit: Visit,
    season: SeasonInfo,
    stage: StageDetails,
    group: GroupView,
    changes: Sequence[AdjustmentInfo],
) -> list[Node]:
    view, several = stage.view, len(stage.view.groups) > 1
    title, swiss = group_title(group.name) if several else view.name, view.format == "swiss"
    ladder = card(
        title,
        group_table(title, group.rows, stage.rules),
        standings.footnotes(group.rows, changes, fold=True),
        standings.ranking_rules(stage.rules),
        explain=view.message or _who_goes_through(stage),
        more=("All groups", visit.link(group=None)) if several else None,
    )
    if swiss:
        matches = _swiss_round(visit, season, view)
    else:
        where = MatchFilter(
            season=season.id, stage=view.number, group=group.name if several else None
        )
        found, pager = lists.page_of(visit, where, "all")
        matches = stack(lists.match_card("Matches", found, "No matches yet"), pager)
    grid = None if swiss else results_grid(season, group.rows, view.number)
    return [split(stack(ladder, _chart(season, view, group)), matches), grid]


def group_table(
    title: str,
    rows: Sequence[StageRow],
    rules: TableRules,
    *,
    full: bool = True,
    marks: Mapping[int, list[Node]] | None = None,
) -> Node:
    """Unless it is `full`, it fits half a page. `marks` go beside names, by player."""
    shown = [key for key in _BUCHHOLZ if key in rules.tiebreaks]
    shown = shown or ["buchholz"] * any(row.buchholz is not None for row in rows)
    # With Buchholz there is no room on a phone for every result's column.
    results = [
        Column(c.label, c.meaning, "num optional") if shown else c for c in (WON, DRAWN, LOST)
    ]
    who, goals = standings.name_column(rules), standings.score_columns(rules)
    columns = [
        *(POSITION, who, PLAYED, *results, *goals * full, standings.margin_column(rules)),
        standings.PER_GAME if rules.points_per_game else POINTS,
        *(_BUCHHOLZ[key] for key in shown),
    ]
    leads = min((row.goes_to.stage for row in rows if row.goes_to), default=None)
    lines = []
    for row in rows:
        name = _name(row, own_marks=marks.get(row.player, ()) if marks else ())
        cells = [
            *(row.position, name, row.played, row.won, row.drawn, row.lost),
            *standings.scores(rules, row) * full,
            standings.margin(rules, row),
            figure(row.points_per_game, 2) if rules.points_per_game else figure(row.points),
            *(getattr(row, key) for key in shown),
        ]
        leading = "qualifies" if row.goes_to and row.goes_to.stage == leads else ""
        lines.append(Row(cells, f"zone-{row.zone}" if row.zone else leading))
    return table(title, columns, lines, style="ladder", legend=full)


def _name(row: StageRow, *, why: bool = True, own_marks: Sequence[Node] = ()) -> list[Node]:
    onward = None
    if row.zone:
        onward = None if own_marks else html.Small(f"{ZONE_NAMES[row.zone]} place")
    elif goes := row.goes_to:
        said = f"Through to {goes.name}" if goes.drawn else f"{goes.name}, as things stand"
        said += " (across groups)" * (why and goes.why.endswith("across groups"))
        onward = html.Small(said, className="onward" if goes.drawn else "", title=goes.why)
    club = " · ".join(filter(None, (row.team_name, row.home_club)))
    marks = [badge("Withdrawn") if row.withdrawn else None, html.Small(club) if club else None]
    return [player_link(row.player, row.name), *own_marks, " ", *marks, onward]


def _comparison(comparison: Comparison, rules: TableRules) -> Node:
    title = f"{ordinal(comparison.position)} in their groups"
    per_game = comparison.method == "per_game"
    each, digits = " a match" * per_game, 2 * per_game
    columns = [
        *(POSITION, standings.name_column(rules), Column("Grp", "group"), PLAYED),
        Column("Pts", f"points{each}", "num key"),
        Column("+/−", f"scored less scored against{each}"),
        Column("For", f"scored{each}"),
    ]
    by_percentage = "percentage" in rules.tiebreaks
    if by_percentage:
        columns[5] = standings.margin_column(rules)
    leads = min((row.goes_to.stage for row in comparison.rows if row.goes_to), default=None)
    lines = []
    for row in comparison.rows:
        games = max(row.played, 1) if per_game else 1
        margin = figure(row.difference / games, digits, signed=True)
        cells = [
            *(row.position, _name(row, why=False), row.group, row.played),
            figure(row.points_per_game, 2)
            if rules.points_per_game
            else figure(row.points / games, digits),
            standings.margin(rules, row) if by_percentage else margin,
            figure(row.scored / games, digits),
        ]
        lines.append(Row(cells, "qualifies" if row.goes_to and row.goes_to.stage == leads else ""))
    explain = "Ranked by points, then by the tie-breaks that are not head-to-head. "
    drawn = table(title, columns, lines, style="ladder")
    return card(title, drawn, explain=explain + _METHODS[comparison.method])


def _who_goes_through(stage: StageDetails) -> str:
    several, said = len(stage.view.groups) > 1, []
    for rules in stage.later.values():
        own = [each for each in rules.sources or () if each.stage == stage.view.number]
        whole = sorted({s.position or 1 for s in own if not (s.group or s.best or s.after)})
        parts = [_positions(whole) + " in each group" * several] if whole else []
        parts += [_source(each) for each in own if each.best or each.after]
        named = [f"{ordinal(s.position or 1)} in {group_title(s.group)}" for s in own if s.group]
        parts += named if len(named) <= 4 else ["the places that its draw names"]
        said.append(f"To {stage_name(rules)}: {', and '.join(parts)}.")
    return " ".join(said)


def _positions(places: Sequence[int]) -> str:
    if len(places) > 2 and places[-1] - places[0] + 1 == len(places):
        return f"{ordinal(places[0])} to {ordinal(places[-1])}"
    return " and ".join(map(ordinal, places))


def _source(source: Source) -> str:
    which = f"the {'next' if source.after else 'best'} {source.best}" if source.best else "the rest"
    return f"{which} of those placed {ordinal(source.position or 1)}"


def _swiss_round(visit: Visit, season: SeasonInfo, view: StageView) -> Node:
    if not view.rounds_paired:
        return card("Rounds", empty("Not paired yet", f"There will be {view.rounds} rounds."))
    rounds = {str(number): str(number) for number in range(view.rounds_paired, 0, -1)}
    number = int(visit.choice("round", rounds))
    where = MatchFilter(season=season.id, stage=view.number, round=number)
    byes = (
        f"{bye.name} has a bye, worth a {bye.worth}." for bye in view.byes if bye.round == number
    )
    said = " ".join(byes)
    return card(
        f"Round {number} of {view.rounds}",
        chips(visit, "round", rounds, "Round") if len(rounds) > 1 else None,
        lists.match_list(list_matches(where, "all", _MOST_MATCHES), meta=False),
        note(said) if said else None,
    )


def _chart(season: SeasonInfo, view: StageView, group: GroupView) -> Node:
    if view.number > 1 or len(group.rows) > _MOST_IN_CHART:
        return None
    positions, players = season_summary(season).positions, {row.player for row in group.rows}
    own = PositionsByRound(positions.rounds, [r for r in positions.rows if r.player in players])
    return standings.position_chart(own, None) if own.rows else None
