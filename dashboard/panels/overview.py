"""The banner, player search and match lists of the home, club, season and player pages."""

from collections.abc import Sequence

from dash import html

from dashboard.page import Node, Visit
from dashboard.panels import lists
from dashboard.panels.headings import simulated_badge
from dashboard.parts import card, empty, grid, note, widget
from stats.queries.match_lists import MatchFilter, list_matches
from stats.queries.players import search_players

_LIVE_SHOWN = 40
_MATCHES_SHOWN = 6
_PLAYERS_SHOWN = 40


def banner(visit: Visit, title: str, lede: str, *actions: Node, simulated: bool) -> Node:
    search = widget("Search", label="Find a player", query=visit.query.get("q", ""))
    return html.Section(
        [
            html.H1(title),
            html.P([lede, " ", simulated_badge(simulated)], className="lede"),
            html.Div([search, *actions], className="actions"),
        ],
        className="hero welcome",
    )


def search_results(visit: Visit, clubs: Sequence[int]) -> Node:
    """The clubs' players who match the filter `q`, if it is given."""
    found = search_players(clubs, visit.query.get("q", ""))
    if found is None:
        return None
    if not found:
        return card("Players", empty("Nobody has that name", "Try a part of it."))
    items = [
        html.Li(
            [
                html.A(player.name, href=f"/players/{player.id}/"),
                html.Span("Team", className="muted small") if player.is_team else None,
                html.Span(player.club_name, className="muted small") if len(clubs) > 1 else None,
            ]
        )
        for player in found[:_PLAYERS_SHOWN]
    ]
    cut = note(f"The first {_PLAYERS_SHOWN} of {len(found)}.") if len(found) > len(items) else None
    kinds = sorted({"teams" if each.is_team else "players" for each in found})
    return card(" and ".join(kinds).capitalize(), html.Ul(items, className="rows"), cut)


def live_now(matches: MatchFilter) -> Node:
    found = list_matches(matches, "playing", _LIVE_SHOWN)
    if not found:
        return None
    shown = html.Div(lists.match_list(found, with_game=True), className="tiles")
    return html.Section([html.H2("Live now"), shown])


def latest_and_next(matches: MatchFilter) -> Node:
    latest = list_matches(matches, "latest", _MATCHES_SHOWN)
    coming = list_matches(matches, "coming", _MATCHES_SHOWN)
    return grid(
        lists.match_card("Latest results", latest, "No results yet", with_game=True),
        lists.match_card("Coming up", coming, "Nothing is scheduled", with_game=True),
    )
