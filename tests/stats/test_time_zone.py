from datetime import UTC, datetime

from msgspec import to_builtins

from clubs.services import change_club
from leagues.models import Fixture
from matches.models import Match
from stats import worker
from stats.queries.tables import season_summary
from tests.support.club import play, result


def test_positions_by_day_follow_the_clubs_time_zone(organiser, club, make_season):
    season, matches = make_season()
    play(matches[0], result(1, 0))
    Fixture.objects.update(round=None)
    Match.objects.filter(pk=matches[0].pk).update(played_at=datetime(2027, 3, 23, 20, tzinfo=UTC))
    worker.settle()
    assert to_builtins(season_summary(season))["positions"]["rounds"] == ["2027-03-23"]
    change_club(organiser, club, time_zone="Australia/Perth")
    worker.settle()
    assert to_builtins(season_summary(season))["positions"]["rounds"] == ["2027-03-24"]
