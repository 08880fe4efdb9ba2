"""The big screen for the club room: live scores, their clocks, and the tables."""

from dash import html

from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import lists, standings, tournament
from dashboard.panels.headings import simulated_badge
from dashboard.parts import card, empty
from stats.queries import changes
from stats.queries.clubs import find_club
from stats.queries.match_lists import MatchFilter, list_matches
from stats.queries.seasons import seasons_by_league
from stats.queries.tables import tables_of
from stats.values.info import SeasonInfo
from stats.values.tournament import TableAndTournament

_MATCHES_SHOWN = 12
_FILLED_UP_TO = 4
_ROWS_SHOWN = 16


def watch(visit: Visit, pk: int) -> Watch:
    state = find_club(visit.user, pk).name, changes.in_clubs([pk])
    return Watch(pk, state, seconds=0.25, same_for_all=True, clocks=changes.clocks_in(pk))


def draw(visit: Visit, pk: int) -> Page:
    """`?season=ID` shows that table alone."""
    club = find_club(visit.user, pk)
    leagues = seasons_by_league(pk)
    seasons = [s for each in leagues for s in each if str(s.id) == visit.query.get("season")]
    seasons = seasons or [each[0] for each in leagues]
    tables = tables_of(seasons, pk)
    live = list_matches(MatchFilter(clubs=[pk]), "playing", _MATCHES_SHOWN)
    latest = list_matches(MatchFilter(clubs=[pk]), "latest", max(0, _FILLED_UP_TO - len(live)))
    matches = [*live, *latest]
    scores = lists.match_list(matches, with_game=True) if matches else empty("No matches yet")
    cards = [each for season in seasons for each in _cards(season, tables[season.id])]
    head = [
        html.H1(html.A(club.name, href=f"/clubs/{pk}/")),
        simulated_badge(club.simulated),
        # A browser makes no sound until its page has been touched.
        html.Button("Turn the siren on", id="siren", className="button small"),
    ]
    return Page(
        f"Big screen · {club.name}",
        [
            html.Header(head, className="cluster between screen-head"),
            html.Div(scores, className="tiles"),
            html.Div(cards, className="grid wide"),
        ],
        bare=True,
    )


def _cards(season: SeasonInfo, table: TableAndTournament) -> list[Node]:
    name = f"{season.league.name}, {season.name}"
    if table.tournament:
        return tournament.stage_cards(season, table.tournament, _ROWS_SHOWN, f"{name}: ")
    return [card(name, standings.short_table(season, table.rows))] if table.rows else []
