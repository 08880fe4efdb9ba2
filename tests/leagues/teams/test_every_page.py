"""Every address that takes a season, match or player is given a team's, a team match and a game."""

import pytest
from django.test import Client

from competition.stage import Source, StageRules
from leagues.nights.services import start_day
from leagues.tournaments.services import draw_stage, set_stages
from stats.worker import settle
from tests.support.routes import BusyClub, all_routes
from tests.support.teams import play_games, team_season


@pytest.mark.parametrize("is_cup", [False, True], ids=["league", "cup"])
def test_no_page_or_reading_fails(organiser, is_cup):
    world, client = BusyClub(organiser, public=True), Client()
    season, match = world.team_season, world.team_match
    if is_cup:
        season, _ = team_season(organiser, world.club, ["Fir", "Oak", "Yew", "Box"], 3, 2)
        final = StageRules(format="knockout", entrants=[Source(stage=1, position=1)])
        set_stages(organiser, season, [StageRules(format="round_robin", groups=2), final])
        draw_stage(organiser, season, 1)
        start_day(organiser, season, 2, 20)
        for fixture in list(season.fixtures.all()):
            match = play_games(organiser, fixture.match, (1, 0), (2, 2))
    settle()
    client.force_login(organiser)
    entry = season.entries.get(player=match.home)
    ids = world.ids | {"seasons": season.id, "leagues": season.league_id, "entries": entry.id}
    ids |= {"players": match.home_id, "vs": match.away_id, "team-matches": match.id}
    game = match.games.first()
    views = [ids | dict.fromkeys(("matches", "score"), each.id) for each in (match, game)]
    views[1] |= {"players": game.home_id}
    routes = [r for r in all_routes() if r.reads and r.parameters and r.parameters[0][0] in ids]
    addresses = dict.fromkeys(route.address(view) for view in views for route in routes)
    tabs = ("teams", "results", "fixtures", "grid", "forecast", "leaders", "stage-1", "stage-2")
    addresses |= dict.fromkeys(f"/seasons/{season.id}/?tab={tab}" for tab in tabs)
    failed = {}
    client.raise_request_exception = False
    for address in addresses:
        if (response := client.get(address)).status_code >= 500:
            failed[address] = repr(response.exc_info[1])
    assert not failed
