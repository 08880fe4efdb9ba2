import pytest

from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season


@pytest.fixture
def make_season(organiser, club, players):
    def make(game="hockey", **settings):
        league = create_league(organiser, club, "League", game)
        season = create_season(organiser, league, "Winter", **settings)
        enter_many(organiser, season, players)
        fixtures = schedule(organiser, season)
        return season, [fixture.match for fixture in fixtures]

    return make
