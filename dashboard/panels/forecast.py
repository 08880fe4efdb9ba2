"""A season's forecast, and its luck-adjusted table."""

from dash import html

from basics.words import ordinal, plural
from dashboard.page import Node
from dashboard.panels.standings import PLAYER, POINTS, POSITION
from dashboard.parts import badge, card, empty, figure, player_link
from dashboard.svg import heat
from dashboard.tables import Column, table
from stats.values.season import Forecast, ForecastRow, LuckTable

_MOST_POSITIONS = 24


def forecast_card(forecast: Forecast) -> Node:
    title, rows = "How will it end?", forecast.rows
    if not rows:
        return card(title, empty("No forecast yet", "It comes once the season has its players."))
    finals = rows[0].finals is not None
    places = range(1, min(len(rows), _MOST_POSITIONS) + 1)
    columns = [
        PLAYER,
        Column("Title", style="chance"),
        *([Column("Finals", style="chance")] if finals else []),
        *(Column(str(place), style="centre place") for place in places),
    ]
    lines = [
        [
            player_link(row.player, row.name),
            _chance(row.title, row.title_status),
            *([_chance(row.finals, row.finals_status)] if row.finals is not None else []),
            *(_place(chance, _is_settled(row)) for chance in row.positions[:_MOST_POSITIONS]),
        ]
        for row in rows
    ]
    explain = "The table is final."
    if forecast.matches_left:
        left = plural(forecast.matches_left, "match", "matches")
        explain = (
            f"With {left} left, the season was played out {forecast.simulated_seasons:,} times."
        )
    explain += (
        " The numbered columns are the chance, in per cent, of ending the table in that position."
        " “Clinched” and “Eliminated” are proved, never estimated."
    )
    drawn = table("Forecast", columns, lines)
    return card(title, drawn, explain=explain, matches=forecast.matches_played)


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
            player_link(row.player, row.name),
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


def _chance(chance: float, proved: str | None) -> Node:
    if proved:
        return badge(proved.capitalize(), "good" if proved == "clinched" else "")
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
