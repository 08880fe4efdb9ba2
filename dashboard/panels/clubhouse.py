"""What the home page, a club's page and the big screen share."""

from collections import defaultdict

from dash import html
from django.db.models import Exists, OuterRef, QuerySet

from clubs.models import Club, Player
from clubs.names import name_key
from dashboard.page import Node, Visit
from dashboard.panels import lists
from dashboard.panels.headings import simulated_badge
from dashboard.parts import card, empty, grid, note, widget
from leagues.models import Fixture, League, Season
from matches.models import Match

_LIVE_SHOWN = 40
_MATCHES_SHOWN = 6
_PLAYERS_SHOWN = 40


def seasons_by_league(club: Club) -> dict[League, list[Season]]:
    """Each league's current season, which is the latest with any play, and then its others."""
    begun = Exists(Fixture.objects.filter(season=OuterRef("pk"), match__version__gt=0))
    seasons = Season.objects.filter(league__club=club).select_related("league", "champion")
    found: dict[League, list[Season]] = defaultdict(list)
    for season in seasons.alias(begun=begun).order_by("league", "-begun", "-id"):
        found[season.league].append(season)
    return found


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


def search_results(visit: Visit, players: QuerySet[Player]) -> Node:
    wanted = name_key(visit.query.get("q", ""))
    if not wanted:
        return None
    # Matched here and not in SQL, which folds case differently in each database.
    names = players.filter(merged_into=None).values_list("id", "name", "club__name")
    found = sorted((row for row in names if wanted in name_key(row[1])), key=lambda row: row[1])
    if not found:
        return card("Players", empty("Nobody has that name", "Try a part of it."))
    items = [
        html.Li([html.A(name, href=f"/players/{pk}/"), html.Span(club, className="muted small")])
        for pk, name, club in found[:_PLAYERS_SHOWN]
    ]
    cut = note(f"The first {_PLAYERS_SHOWN} of {len(found)}.") if len(found) > len(items) else None
    return card("Players", html.Ul(items, className="rows"), cut)


def live_now(matches: QuerySet[Match]) -> Node:
    found = list(lists.playing(matches)[:_LIVE_SHOWN])
    if not found:
        return None
    shown = html.Div(lists.match_list(found, with_game=True), className="tiles")
    return html.Section([html.H2("Live now"), shown])


def latest_and_next(matches: QuerySet[Match]) -> Node:
    latest, coming = lists.latest(matches, _MATCHES_SHOWN), lists.coming(matches)
    return grid(
        lists.match_card("Latest results", latest, "No results yet", with_game=True),
        lists.match_card(
            "Coming up", coming[:_MATCHES_SHOWN], "Nothing is scheduled", with_game=True
        ),
    )
