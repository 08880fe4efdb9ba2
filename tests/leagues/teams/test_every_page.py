"""Every address that takes a season, match or player is given a team's, a team match and a game."""

import pytest
from django.test import Client

from clubs.services import create_player
from competition.stage import Source, StageRules
from leagues.nights.services import start_day
from leagues.teams.line_ups import name_line_up
from leagues.teams.squads import enter_team
from leagues.tournaments.services import draw_stage, set_stages
from stats.worker import settle
from tests.dashboard.support import links_in, page_at
from tests.support.club import play
from tests.support.routes import BusyClub, all_routes
from tests.support.statistics import rebuilt_statistics, simulated, stored_statistics
from tests.support.teams import line_up, play_games, squad, team_season
from tests.test_query_counts import queries_for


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
    page = client.get(f"/organise/matches/{match.id}/result/", follow=True).text
    assert "<span>Game 1</span>" in page


def test_more_teams_take_no_more_queries(organiser, club, client, league, match):
    season, _ = league
    client.force_login(organiser)
    own = [f"seasons/{season.id}/{part}" for part in ("teams/", "results/", "schedule/")]
    read = [f"seasons/{season.id}/{part}" for part in ("squads/", "export.csv", "matches/")]
    addresses = [*(f"/organise/{each}" for each in own), *(f"/api/v1/{each}" for each in read)]
    addresses += [f"/seasons/{season.id}/?tab=teams", f"/clubs/{club.id}/screen/"]

    def counts():
        settle()
        answers = {address: queries_for(client, address) for address in addresses}
        assert {answer.status_code for answer, _ in answers.values()} == {200}
        return {address: len(made) for address, (_, made) in answers.items()}

    play_games(organiser, match, *[(1, 0)] * 4)
    play_games(organiser, season.fixtures.regular().outstanding().first().match, (1, 0))
    few = counts()
    enter_team(organiser, season, "Elm", [create_player(organiser, club, n).id for n in "ABCD"])
    for fixture in season.fixtures.regular().filter(match__version=0):
        play_games(organiser, fixture.match, (1, 0))
    assert {address: made for address, made in counts().items() if made > few[address]} == {}


def test_a_logged_game_is_in_its_players_statistics(organiser, client, api, league, match):
    season, game = league[0], line_up(organiser, match)[0]
    play(game, *simulated(game))
    settle()
    assert api.get(f"/api/v1/seasons/{season.id}/stats/").json()["matches"] == 1
    page = page_at(client, f"/players/{game.home_id}/?tab=averages&season={season.id}")
    assert f"season={season.id}" in " ".join(a for a in links_in(page["content"]) if ".csv" in a)
    home = squad(season, match.home)
    name_line_up(organiser, match, "home", [home[4], *home[1:4]])
    settle()
    assert stored_statistics() == rebuilt_statistics()
