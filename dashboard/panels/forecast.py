"""A season's forecast, and its luck-adjusted table."""

from collections.abc import Iterator, Mapping

from dash import html

from basics.words import ordinal, plural
from dashboard.page import Node
from dashboard.panels.standings import PLAYER, POINTS, POSITION
from dashboard.parts import badge, card, empty, figure, player_link
from dashboard.svg import heat
from dashboard.tables import Column, table
from leagues.stages.wording import group_title
from stats.values.season import Forecast, ForecastRow, LuckRow, LuckTable

_MOST_POSITIONS = 24
# Two standard errors of an even chance are 100 / √runs percentage points.
_RUNS_FOR_TWO_POINTS = 2500


def forecast_card(forecast: Forecast, stages: Mapping[int, str] | None = None) -> Node:
    """A tournament's, given the names of its `stages`, has a column for each later one."""
    title, rows = "How will it end?", forecast.rows
    if forecast.unavailable:
        return card(title, empty("No forecast", forecast.unavailable))
    if not rows:
        return card(title, empty("No forecast yet", "It comes once the season has its players."))
    chances = [dict(_chances(forecast, row, stages)) for row in rows]
    places = range(min(max(len(row.positions) for row in rows), _MOST_POSITIONS))
    columns = [
        PLAYER,
        *(Column(name, style="chance") for _, name in chances[0]),
        *(Column(str(place + 1), style="centre place") for place in places),
    ]
    lines = []
    for row, cells in zip(rows, chances, strict=True):
        positions = [*row.positions, *[0.0] * len(places)]
        heats = (_place(positions[place], _is_settled(row)) for place in places)
        lines.append([_player(row), *cells.values(), *heats])
    style = "wrapping" if stages else ""
    drawn = table("Forecast", columns, lines, style=style)
    return card(title, drawn, explain=_explain(forecast, stages), matches=forecast.matches_played)


def _chances(
    forecast: Forecast, row: ForecastRow, stages: Mapping[int, str] | None
) -> Iterator[tuple[tuple[int, str], Node]]:
    """Each cell, after its stage's number and its column's heading."""
    if forecast.has_title:
        yield (0, "Title"), _chance(row.title, row.title_status)
    if stages and row.stages:
        for each in (each for each in row.stages[1:] if each.stage in stages):
            yield (
                (each.stage, f"In {stages[each.stage]}"),
                _chance(each.reach, each.reach_status, "No"),
            )
    elif row.finals is not None:
        yield (0, "Finals"), _chance(row.finals, row.finals_status)


def _explain(forecast: Forecast, stages: Mapping[int, str] | None) -> str:
    runs, first = forecast.simulated_seasons, forecast.rows[0]
    said = ["Nothing is left to play." if stages else "The table is final."]
    if forecast.matches_left:
        left = plural(forecast.matches_left, "match", "matches")
        said = [
            f"With {'about ' * bool(stages)}{left} left, the season was played out {runs:,} times."
        ]
        if runs < _RUNS_FOR_TWO_POINTS:
            said.append(f"So a chance may be out by about {100 / runs**0.5:.0f} percentage points.")
    if first.positions:
        where = "their group" if first.group else stages[1] if stages else "the table"
        said.append(
            f"The numbered columns are the chance, in per cent, of ending {where} in that position."
        )
    return " ".join([*said, "“Clinched” and “Eliminated” are proved, never estimated."])


def _player(row: ForecastRow | LuckRow) -> Node:
    link = player_link(row.player, row.name)
    return [link, html.Small(group_title(row.group))] if row.group else link


def luck_card(luck: LuckTable | None) -> Node:
    if not luck:
        return None
    columns = [
        *(POSITION, PLAYER, POINTS),
        Column("Real", "position and points in the real table"),
        Column("Luck", "score gained from the dice, over the season"),
    ]
    lines = [
        [
            row.position,
            _player(row),
            figure(row.points),
            f"{ordinal(row.actual_position)}, {figure(row.actual_points)}",
            figure(row.luck, signed=True),
        ]
        for row in luck.rows
    ]
    explain = (
        "The table as it would stand if what the dice gave were taken off every margin. Little of "
        "a margin is left after that, so a few points can turn a result here."
    )
    drawn = table("Luck-adjusted table", columns, lines)
    return card("Luck-adjusted table", drawn, explain=explain, matches=luck.matches)


def percent(chance: float) -> str:
    """Sampling never proves anything, so it never says 0 or 100."""
    return "<1" if chance < 0.01 else ">99" if chance > 0.99 else f"{100 * chance:.0f}"


def _chance(chance: float, proved: str | None, out_of_reach: str = "Eliminated") -> Node:
    if proved:
        return badge("Clinched", "good") if proved == "clinched" else badge(out_of_reach)
    bar = html.Span(html.Span(style={"width": f"{100 * chance:.0f}%"}), className="meter")
    return [html.B(f"{percent(chance)}%"), bar]


def _is_settled(row: ForecastRow) -> bool:
    return row.best_position == row.worst_position


def _place(chance: float, settled: bool) -> Node:
    if not chance:
        return ""
    fill, text = heat(chance, 1)
    shown = "100" if settled else percent(chance)
    return html.Span(shown, className="heat", style={"background": fill, "color": text})
