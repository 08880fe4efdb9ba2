import pytest

from tests.support.seasons import season_of


@pytest.fixture
def season(organiser, club, players):
    return season_of(organiser, club, players)


@pytest.fixture
def url(season):
    return f"/api/v1/seasons/{season.id}/"
