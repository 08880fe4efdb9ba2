"""The big screen for the club room: scores on the left, tables on the right, each in rotation."""

from collections.abc import Callable

from dash import html

from dashboard.page import Page, Visit, Watch
from dashboard.panels.headings import simulated_badge
from dashboard.parts import empty
from dashboard.screen import scores, standings
from dashboard.screen.slides import Block, deck, fitted
from stats.queries import changes
from stats.queries.clubs import find_club
from stats.queries.match_lists import just_ended
from stats.queries.seasons import seasons_by_league
from stats.queries.tables import tables_of
from stats.values.info import ClubInfo, SeasonInfo
from stats.values.tournament import TableAndTournament

# What fills each column, in order: for the club on the left, and for each season on the right.
_SCORES: list[Callable[[ClubInfo], list[Block]]] = [scores.match_blocks]
_TABLES: list[Callable[[SeasonInfo, TableAndTournament], list[Block]]] = [standings.season_blocks]


def watch(visit: Visit, pk: int) -> Watch:
    state = find_club(visit.user, pk).name, changes.in_clubs([pk]), just_ended(pk)
    return Watch(pk, state, seconds=0.25, same_for_all=True, clocks=changes.clocks_in(pk))


def draw(visit: Visit, pk: int) -> Page:
    """`?season=ID` shows that table alone."""
    club = find_club(visit.user, pk)
    leagues = seasons_by_league(pk)
    seasons = [s for each in leagues for s in each if str(s.id) == visit.query.get("season")]
    seasons = seasons or [each[0] for each in leagues]
    tables = tables_of(seasons, pk)
    left = deck("Scores", (block for blocks in _SCORES for block in blocks(club)))
    right = deck(
        "Tables",
        (block for s in seasons for blocks in _TABLES for block in blocks(s, tables[s.id])),
    )
    head = [
        html.H1(html.A(fitted(club.name), href=f"/clubs/{pk}/")),
        simulated_badge(club.simulated),
        # A browser makes no sound until its page has been touched.
        html.Button("Turn the siren on", id="siren", className="button small"),
    ]
    decks = [each for each in (left, right) if each is not None] or [empty("No matches yet")]
    screen = [html.Header(head, className="screen-head"), html.Div(decks, className="decks")]
    content, summary = [html.Div(screen, className="screen")], "Live scores and tables."
    return Page(f"Big screen · {club.name}", content, bare=True, summary=summary)
