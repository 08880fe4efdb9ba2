"""The games of a team match, and squads."""

from collections.abc import Sequence
from typing import Any

from dash import html

from dashboard.page import Node
from dashboard.panels.standings import DRAWN, LOST, PLAYED, PLAYER, WON
from dashboard.parts import badge, card, player_link
from dashboard.tables import Column, table
from stats.queries.teams import GameSide, Squad, SquadPlayer, TeamGame

_BADGES = {
    "live": ("Live", "live"),
    "abandoned": ("Abandoned", "bad"),
    "cancelled": ("Cancelled", "bad"),
    "void": ("Void", "bad"),
}


def game_score(game: TeamGame) -> str:
    if game.forfeit:
        return {"home": "L–W", "away": "W–L"}.get(game.forfeit, "L–L")
    return "v" if game.home.points is None else f"{game.home.points}–{game.away.points}"


def name_of(side: GameSide) -> str:
    return side.player.name if side.player else "Nobody"


def clock_of(game: TeamGame) -> Node:
    """Filled in by clocks.js, on a page that watches the clocks."""
    clock: dict[str, Any] = {"data-clock": game.match}
    is_live = game.status == "live"
    return html.Span(className="match-clock", role="timer", **clock) if is_live else None


def game_row(game: TeamGame) -> Node:
    marks = [badge(*_BADGES[game.status]) if game.status in _BADGES else None, clock_of(game)]
    if game.forfeit:
        marks.append(badge("Forfeit", "warn"))
    if game.status == "finished" and not game.counts:
        marks.append(badge("Not yet confirmed", "provisional"))
    facts = [f"Game {game.number}"]
    facts += [
        f"{side.substitute.name} on for {name_of(side)}"
        for side in (game.home, game.away)
        if side.substitute
    ]
    style = {"scheduled": "pending", "live": "live"}.get(game.status, "")
    parts = [
        html.Span(name_of(game.home), className="home" + " winner" * (game.winner == "home")),
        html.Span(game_score(game), className=f"score {style}"),
        html.Span(name_of(game.away), className="away" + " winner" * (game.winner == "away")),
        html.Span([*marks, " · ".join(facts)], className="meta"),
    ]
    if game.match is None:
        return html.Div(parts, className="match-row")
    return html.A(parts, href=f"/matches/{game.match}/", className="match-row")


def squad_card(squad: Squad, title: str, more: tuple[str, str]) -> Node:
    rows = [
        [[player_link(each.player, each.name), " ", _standing(each)], *_record(each)]
        for each in squad.players
    ]
    drawn = table(title, [PLAYER, PLAYED, WON, DRAWN, LOST], rows, legend=False)
    return card(title, drawn, explain="Champions." if squad.is_champion else None, more=more)


def squad_cards(squads: Sequence[Squad]) -> Node:
    """A season's."""
    cards = [squad_card(each, each.name, ("Team", f"/players/{each.team}/")) for each in squads]
    return html.Div(cards, className="grid wide fill")


def places_card(squads: Sequence[Squad]) -> Node:
    """One player's teams. Each squad holds only them."""
    rows = [
        [
            [
                player_link(squad.team, squad.name),
                " ",
                badge("Champions", "gold") if squad.is_champion else None,
                badge("Left") if squad.players[0].has_left else None,
                html.Small(html.A(squad.season_name, href=f"/seasons/{squad.season}/")),
            ],
            *_record(squad.players[0]),
        ]
        for squad in squads
    ]
    columns = [Column("Team", style="name"), PLAYED, WON, DRAWN, LOST]
    explain = "Their own games for each team."
    return card("Teams", table("Teams", columns, rows), explain=explain) if rows else None


def _standing(player: SquadPlayer) -> Node:
    return badge("Left") if player.has_left else badge("Captain") if player.captain else None


def _record(player: SquadPlayer) -> list[int]:
    results = [player.won, player.drawn, player.lost]
    return [sum(results), *results]
