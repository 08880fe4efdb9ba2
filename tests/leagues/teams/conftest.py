from datetime import date

import pytest

from leagues.seasons.schedule import schedule
from tests.support.seasons import fixture_between
from tests.support.teams import team_season


@pytest.fixture
def league(organiser, club):
    season, teams = team_season(organiser, club, ["Ash", "Birch", "Cedar"])
    schedule(organiser, season, starts_at=date(2031, 3, 4))
    return season, teams


@pytest.fixture
def match(league):
    season, (ash, birch, _) = league
    return fixture_between(season, ash, birch).match
