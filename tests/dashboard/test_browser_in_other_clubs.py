"""The browser checks where the demo's six short names and full logs would hide a fault."""

import re

from axe_playwright_python.base import AXE_SCRIPT

from clubs.services import create_player
from stats.worker import settle
from tests.dashboard.conftest import SHORT
from tests.dashboard.crowd import LONG_NAMES, crowd_of, league_of, unplayed
from tests.dashboard.support import with_their_tabs
from tests.dashboard.test_browser import faults_of, finish_drawing
from tests.leagues.tournaments.open import GROUPS, Open, knockout
from tests.support.club import play
from tests.support.statistics import simulated

WITHOUT_NAMES = {"guide", "dice"}


def pages_of(club, season, one, other):
    game = season.league.game
    return [
        *(f"/seasons/{season.id}/", f"/clubs/{club.id}/games/{game}/"),
        *(f"/players/{one.id}/?game={game}", f"/players/{one.id}/vs/{other.id}/?game={game}"),
    ]


def one_of_each(addresses):
    """A tab is drawn by the same code for a season, a club or a player, so one stands for all."""
    found = {}
    for address in addresses:
        tab = re.search(r"tab=(\w+)", address)
        kind = tab[1] if tab else re.sub(r"\d+|game=\w+|games/\w+", "", address)
        found.setdefault(kind, address)
    return [address for kind, address in found.items() if kind not in WITHOUT_NAMES]


def check(page, server, addresses):
    page.goto(server.url)
    finish_drawing(page)
    page.evaluate(AXE_SCRIPT)
    assert faults_of(page, addresses, colours=False) == []
    assert page.errors == []


def test_a_club_of_24_with_long_names(live_server, client, api, organiser, club, new_page):
    crowd = crowd_of(organiser, club)
    addresses = [f"/clubs/{club.id}/?q=an", f"/clubs/{club.id}/screen/"]
    for game, name in (("footy", "Thursday Night Footy"), ("hockey", "Northern Counties Premier")):
        season = league_of(organiser, club, name, game, crowd, 24, rules=SHORT)
        logged, live = [m for m in unplayed(season) if crowd[0] in (m.home, m.away)][:2]
        play(logged, *simulated(logged))
        play(live, *simulated(live)[:20])
        addresses += [*pages_of(club, season, crowd[0], crowd[4]), f"/matches/{logged.id}/"]
    cup = Open(api, club, [f"{name} Jr" for name in LONG_NAMES[:8]], GROUPS, knockout(1, 2)).draw()
    cup.seeds_win(1)
    settle()
    addresses = [*one_of_each(with_their_tabs(client, addresses)), f"/matches/{logged.id}/"]
    addresses += [f"/seasons/{cup.id}/"]
    addresses += [f"/seasons/{cup.id}/?tab=stage-{number}" for number in (1, 2)]
    check(new_page(reduced_motion="reduce"), live_server, addresses)


def test_a_club_with_only_scores(live_server, client, organiser, club, new_page):
    crowd = [create_player(organiser, club, name) for name in LONG_NAMES[:6]]
    season = league_of(organiser, club, "Tuesdays", "footy", crowd, 14)
    settle()
    match = season.fixtures.in_order().first().match
    addresses = [f"/clubs/{club.id}/", f"/matches/{match.id}/", *pages_of(club, season, *crowd[:2])]
    addresses = one_of_each(with_their_tabs(client, addresses))
    check(new_page(reduced_motion="reduce"), live_server, addresses)
