"""Rows read by plain SQL, one query after another."""

import pytest

from clubs.models import Club
from leagues.models import League, Season
from leagues.results.agreement import fixture_of
from leagues.seasons.fixtures import add_fixture
from tests.support.seasons import season_of
from web import rows


@pytest.mark.parametrize("gone", [Season, League, Club])
def test_a_match_has_no_fixture_if_its_season_goes_as_it_is_read(
    organiser, club, players, monkeypatch, gone
):
    season = season_of(organiser, club, players)
    match, fetch = add_fixture(organiser, season, players[0].id, players[1].id).match, rows.fetch
    assert fixture_of(match).season.league.club == club
    monkeypatch.setattr(rows, "fetch", lambda of, *by: None if of is gone else fetch(of, *by))
    assert fixture_of(match) is None
