import pytest

from stats import jobs
from stats.api_urls import STATISTICS
from stats.models import Career, ClubStats, MatchStats, SeasonStats, Totals
from stats.sweep import enqueue_what_lags
from stats.worker import settle
from tests.support.club import play
from tests.support.statistics import simulated, stored_statistics

OLD = {"a shape": "that no struct has"}


def old_match():
    MatchStats.objects.update(projection_version=0, timeline=OLD, tally=OLD, analysis=OLD)


def old_table():
    SeasonStats.objects.update(table_version=0, table=OLD)


def old_forecast():
    SeasonStats.objects.update(forecast_version=0, forecast=OLD)


def old_season():
    SeasonStats.objects.update(summary_version=0, summary=OLD | {"guide": {"guide": OLD}})
    Totals.objects.exclude(season=None).update(projection_version=0, sums=OLD, insights=[])


def old_club():
    for model in (Career, ClubStats):
        model.objects.update(projection_version=0, summary=OLD)
    Totals.objects.filter(season=None).update(projection_version=0, sums=OLD, insights=[])


@pytest.mark.parametrize(
    ("make_old", "behind"),
    [
        (old_match, "matches/<int:pk>/stats/"),
        (old_table, "seasons/<int:pk>/table/"),
        (old_forecast, "seasons/<int:pk>/forecast/"),
        (old_season, "seasons/<int:pk>/stats/"),
        (old_club, "clubs/<int:pk>/stats/"),
    ],
)
def test_rows_of_another_version_are_never_read_and_are_computed_again(
    client, club, make_season, make_old, behind
):
    season, (match, *_) = make_season(rules={"period_minutes": 2})
    play(match, *simulated(match))
    settle()
    before = stored_statistics()
    ids = {"seasons": season.id, "matches": match.id, "players": match.home_id, "clubs": club.id}

    def api(route):
        return client.get("/api/v1/" + route.replace("<int:pk>", str(ids[route.split("/")[0]])))

    make_old()
    assert {api(r).status_code for r in STATISTICS if r.startswith(tuple(ids))} == {200}
    assert {client.get(f"/{kind}/{pk}/").status_code for kind, pk in ids.items()} == {200}
    assert api(behind).json()["up_to_date"] is False

    enqueue_what_lags()
    settle()
    assert stored_statistics() == before
    assert api(behind).json()["up_to_date"] is True
    enqueue_what_lags()
    assert jobs.backlog()["pending"] == 0
