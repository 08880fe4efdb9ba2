"""A season's table, its footnotes, and the chart of positions by round."""

from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from dash import html

from basics.words import listed, plural
from competition.records import TableRules
from dashboard.charts import Plotly, chart
from dashboard.page import Node
from dashboard.parts import badge, card, figure, form_guide, note, player_link
from dashboard.sheets import with_sheet
from dashboard.tables import Column, Row, table
from leagues.stages.views import StageRow
from stats.values.info import AdjustmentInfo, SeasonInfo
from stats.values.season import PositionsByRound, TableRow

NamedLine = TableRow | StageRow

POSITION = Column("#", "position", "rank")
PLAYER = Column("Player", style="name")
PLAYED, WON = Column("P", "played"), Column("W", "won")
DRAWN, LOST = Column("D", "drawn"), Column("L", "lost")
POINTS = Column("Pts", "points", "num key")
PER_GAME = Column("PPG", "points per game", "num key")
FORM = Column("Form", "the last five results, latest on the right", "optional")
_MOST_REASONS = 8
_LINE_COLOURS = ("var(--accent)", "var(--home)", "var(--away)", "var(--text)")
_DASHES = ("solid", "dash", "dot")


def full_table(season: SeasonInfo, rows: Sequence[TableRow], qualifiers: int = 0) -> Node:
    """The table with every column. The first `qualifiers` rows are marked."""
    per_game = [PER_GAME] if season.rules.points_per_game else []
    columns = [
        *(POSITION, name_column(season.rules), PLAYED, WON, DRAWN, LOST),
        *score_columns(season.rules),
        margin_column(season.rules),
        *(POINTS, *per_game, FORM),
    ]
    lines = []
    for place, row in enumerate(rows, 1):
        cells = [
            row.position,
            [*_name(season, row), form_guide(row.form, "phone-only")],
            *(row.played, row.won, row.drawn, row.lost, *scores(season.rules, row)),
            margin(season.rules, row),
            figure(row.points),
            *([figure(row.points_per_game, 2)] if per_game else []),
            form_guide(row.form),
        ]
        cut = "cut" if place == qualifiers < len(rows) else ""
        lines.append(Row(cells, f"qualifies {cut}" if place <= qualifiers else ""))
    return table("Table", columns, lines, style="ladder")


def short_table(season: SeasonInfo, rows: Sequence[TableRow]) -> Node:
    points = PER_GAME if season.rules.points_per_game else POINTS
    lines = [
        [
            row.position,
            player_link(row.player, row.name),
            row.played,
            margin(season.rules, row),
            figure(row.points_per_game, 2) if season.rules.points_per_game else figure(row.points),
            form_guide(row.form),
        ]
        for row in rows
    ]
    columns = [
        POSITION,
        name_column(season.rules),
        PLAYED,
        margin_column(season.rules),
        points,
        FORM,
    ]
    return table(f"{season.league.name} table", columns, lines)


def who_leads(season: SeasonInfo, rows: Sequence[TableRow]) -> str:
    """A sentence on the champion or the leader."""
    if season.champion:
        return f"{season.champion.name} is the champion."
    if len(rows) < 2 or not any(row.played for row in rows):
        return "No match has been played yet."
    first, second = rows[:2]
    chasers = listed([row.name for row in rows[1:] if row.position == second.position])
    if first.position == second.position:
        top = [row.name for row in rows if row.position == first.position]
        return f"{listed(top)} are level on everything."
    if first.reason:
        by = attrgetter("points_per_game" if season.rules.points_per_game else "points")
        level = [row.name for row in rows if by(row) == by(first)]
        if len(level) > 2:
            return f"{first.name} leads on a tie-break, level with {listed(level[1:], 3)}."
        return f"{first.name} leads {chasers}. {first.reason}"
    if season.rules.points_per_game:
        return f"{first.name} leads {chasers} on points per game."
    gap = plural(first.points - second.points, "point")
    record = f"{plural(first.won, 'win')} from {plural(first.played, 'match', 'matches')}"
    return f"{first.name} leads {chasers} by {gap}, with {record}."


def footnotes(
    rows: Sequence[NamedLine], adjustments: Sequence[AdjustmentInfo], *, fold: bool = False
) -> Node:
    """The reason for each tie's order, and for each adjustment to one of these rows.

    With `fold`, a long list is folded away.
    """
    lines, players = [], {row.player for row in rows}
    for row, below in pairwise(rows):
        if row.reason and (row.played or below.played):
            word = "and" if row.position == below.position else "above"
            lines.append((f"{row.name} {word} {below.name}. ", row.reason))
    for change in (each for each in adjustments if each.player in players):
        who = f"{change.player_name}: {figure(change.points, signed=True)} in the table. "
        lines.append((who, change.reason))
    items = [html.Li([html.B(who), why]) for who, why in lines]
    if fold and len(items) > _MOST_REASONS:
        summary = html.Summary("Why players who are level stand in this order")
        return html.Details([summary, html.Ul(items, className="reasons")])
    return html.Ul(items, className="reasons") if items else None


def ranking_rules(rules: TableRules, qualifiers: int = 0) -> Node:
    points, cap = rules.points, rules.margin_cap
    said = [f"A win is worth {points.win}, a draw {points.draw}, a loss {points.loss}."]
    if points.has_shootouts:
        won, lost = points.for_draw(True), points.for_draw(False)
        said.append(f"After a draw, the shoot-out’s winner gets {won} and its loser {lost}.")
    if rules.bye_score:
        said.append("A bye counts as a match won {}–{}.".format(*rules.bye_score))
    if rules.tiebreaks:
        order = ", then ".join(each.name for each in rules.tiebreak_criteria)
        said.append(f"Ties are parted by {order}.")
    if rules.head_to_head_again:
        said.append("Head-to-head starts afresh among those it leaves level.")
    if cap and rules.cap_to_nil:
        said.append(f"A win by {cap} or more counts as {cap}–0.")
    elif cap:
        said.append(f"A winning margin counts as {cap} at most.")
    if qualifiers:
        said.append(f"The top {qualifiers} play finals.")
    return note(" ".join(said))


def position_chart(positions: PositionsByRound, matches: int | None) -> Node:
    rounds, rows = positions.rounds, positions.rows
    if len(rounds) < 2:
        return None
    traces = [
        {
            "x": rounds,
            "y": row.positions,
            "name": row.name,
            "mode": "lines+markers" if len(rounds) < 16 else "lines",
            "line": _line(place),
            "hovertemplate": "%{x}: position %{y}",
        }
        for place, row in enumerate(rows)
    ]
    # Named at the end of its line, so that nobody has to tell colours apart.
    labels = [
        {"xref": "paper", "x": 1, "xanchor": "left", "y": place, "showarrow": False}
        | {"text": _shortened(row.name), "font": {"color": _line(place - 1)["color"]}}
        for place, row in enumerate(rows, 1)
    ]
    layout = {
        "annotations": labels,
        "margin": {"r": 112},
        "xaxis": {"type": "category", "tickangle": 0} | _round_ticks(rounds),
        "yaxis": {"range": [len(rows) + 0.5, 0.5], "dtick": 1, "zeroline": False},
    }
    paths = (f"{row.name}: {', '.join(map(str, row.positions))}" for row in rows)
    alt = f"Position after each round. {'; '.join(paths)}."
    drawn = chart(traces[::-1], layout, alt=alt, height=max(240, 70 + 26 * len(rows)))
    title, lines = "Position by round", ([row.name, *row.positions] for row in rows)
    drawn = with_sheet(drawn, title, lambda: [["Player", *rounds], *lines])
    return card(title, drawn, matches=matches)


def _round_ticks(rounds: Sequence[str]) -> Plotly:
    """Few enough, and short enough, for a phone. A season without rounds goes by its days."""
    if not rounds[0].startswith("Round "):
        return {"tickvals": [rounds[0], rounds[-1]]}
    shown = rounds[:: -(-len(rounds) // 10)]
    numbers = [name.removeprefix("Round ") for name in shown]
    return {"tickvals": shown, "ticktext": numbers, "title": {"text": "Round"}}


def _line(place: int) -> Plotly:
    if place < len(_LINE_COLOURS):
        return {"color": _LINE_COLOURS[place], "width": 3}
    return {"color": "var(--muted)", "width": 1.25, "dash": _DASHES[place % len(_DASHES)]}


def _shortened(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"


def _name(season: SeasonInfo, row: TableRow) -> list[Node]:
    marks = [
        badge("Champion", "gold") if season.champion and row.player == season.champion.id else None,
        badge("Withdrawn") if row.withdrawn else None,
        html.Small(row.team_name) if row.team_name else None,
    ]
    return [player_link(row.player, row.name), " ", *marks]


def name_column(rules: TableRules) -> Column:
    return Column("Team", style="name") if rules.team_games else PLAYER


def score_columns(rules: TableRules) -> list[Column]:
    meanings = {"For": "scored", "Agst": "scored against"}
    if rules.team_games:
        meanings = {"Goals": "for and against, in all its games", "Games": "won and lost"}
    return [Column(label, meaning, "num optional") for label, meaning in meanings.items()]


def scores(rules: TableRules, row: NamedLine) -> list[Node]:
    if rules.team_games:
        return [f"{row.goals_for}–{row.goals_against}", f"{row.scored}–{row.conceded}"]
    return [row.scored, row.conceded]


def margin_column(rules: TableRules) -> Column:
    if "percentage" in rules.tiebreaks:
        return Column("%", "scored as a percentage of scored against")
    meaning = "games won less games lost" if rules.team_games else "scored less scored against"
    return Column("+/−", meaning)


def margin(rules: TableRules, row: NamedLine) -> str:
    if "percentage" not in rules.tiebreaks:
        return figure(row.difference, signed=True)
    return "∞" if row.scored and not row.conceded else figure(row.percentage, 1)
