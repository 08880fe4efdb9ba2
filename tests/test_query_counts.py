"""No list's query count grows with its length: every route that can be read, at two sizes."""

import re

from django.db import connection
from django.test import Client

from competition.stage import Source, StageRules
from dashboard.views import page as dashboard_page
from leagues.models import League
from leagues.seasons.schedule import schedule
from leagues.teams.rulings import rule
from leagues.tournaments.services import set_stages
from stats.worker import settle
from tests.dashboard.support import with_their_tabs
from tests.support.full_club import FullClub
from tests.support.routes import all_routes
from tests.support.teams import team_season

NOT_LISTS = ("^", "_dash/", "api/docs/", "api/v1/schema/")

OF_A_TOURNAMENT = ("placings", "squads")


def addresses(world, client):
    routes = [r for r in all_routes() if r.reads and not r.pattern.startswith(NOT_LISTS)]
    for route in routes:
        if ":secret>" in route.pattern:
            continue
        address = route.address(world.ids)
        if route.view is dashboard_page:
            yield from with_their_tabs(client, [address])
        else:
            yield address
    ids = world.ids
    yield from with_their_tabs(client, [f"/clubs/{ids['clubs']}/games/footy/"])
    yield from with_their_tabs(client, [f"/players/{ids['players']}/?game=footy"])


def queries_for(client, address):
    seen = []

    def note(execute, sql, *rest):
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        response = client.get(address)
    return response, seen


def test_longer_lists_take_no_more_queries(organiser):
    world, browser, player = FullClub(organiser), Client(), Client()
    browser.force_login(organiser)
    player.force_login(world.playing)
    visits = [(browser, address) for address in addresses(world, browser)]
    visits += [(player, "/account/matches/"), (Client(), "/")]
    before = [queries_for(*visit) for visit in visits]
    world.grow(3)
    world.play_a_season("hockey", world.players[:2])

    faults, unchanged = [], set()
    for (client, address), (small, few) in zip(visits, before, strict=True):
        if (small.status_code, small.get("Allow")) == (405, "POST"):
            continue  # a button's address, with nothing to read
        if small.status_code == 302 and "/explore/" in small["Location"] + address:
            continue  # leads to Explore, or to its script
        large, many = queries_for(client, address)
        assert large.status_code == small.status_code == 200, address
        if len(many) > len(few):
            repeated = max(many, key=many.count)
            faults.append(f"{address}: {len(few)}, then {len(many)}, with {repeated[-200:]}")
        is_list = large.get("Content-Type") == "application/json" and "results" in large.json()
        if is_list and len(large.json()["results"]) == len(small.json()["results"]):
            unchanged.add(re.sub(r"\d+/", "ID/", address.removeprefix("/api/v1/")))
    assert not faults, "\n".join(faults)
    # Or a list that the club leaves short would pass whatever it did.
    tried_below = {f"seasons/ID/{name}/" for name in OF_A_TOURNAMENT}
    always_short = {"games/", "seasons/ID/entries/ID/withdrawal/", "seasons/ID/stages/"}
    assert unchanged == always_short | tried_below


def test_a_larger_tournament_takes_no_more_queries(organiser, club):
    found, top_two = [], [Source(stage=1, position=n) for n in (1, 2)]
    for size in (2, 4):
        teams = [f"Team {size}{letter}" for letter in "abcd"[:size]]
        season, _ = team_season(organiser, club, teams, size=3, games=2)
        League.objects.filter(pk=season.league_id).update(name=f"League of {size}")
        final = StageRules(format="knockout", entrants=top_two)
        set_stages(organiser, season, [StageRules(format="round_robin"), final])
        schedule(organiser, season)
        while fixture := season.fixtures.whole().outstanding().first():
            rule(organiser, fixture.match, "away")
        settle()
        addresses = [f"/api/v1/seasons/{season.id}/{name}/" for name in OF_A_TOURNAMENT]
        found.append([queries_for(Client(), address) for address in addresses])
    for name, (small, few), (large, many) in zip(OF_A_TOURNAMENT, *found, strict=True):
        assert len(large.json()["results"]) > len(small.json()["results"]), name
        assert len(many) <= len(few), name
