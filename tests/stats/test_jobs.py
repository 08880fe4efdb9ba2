import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec import to_builtins

from clubs.services import create_club, create_players
from matches.services import create_friendly
from stats import jobs, worker
from stats.models import Job, MatchStats
from stats.projections import table
from stats.queries.matches import match_statistics
from stats.queries.tables import season_forecast, season_table
from stats.sweep import enqueue_what_lags
from tests.support.club import play, result
from tests.support.database import drop_triggers
from tests.support.statistics import rebuilt_statistics, stored_statistics


def goals(season):
    return sum(row["for"] for row in to_builtins(season_table(season))["rows"])


def test_a_late_worker_cannot_overwrite_a_newer_table(make_season):
    season, matches = make_season()
    play(matches[0], result(1, 0))
    [slow] = jobs.take(1)
    stale = table.project(season.id)
    play(matches[1], result(5, 0))
    worker.settle()
    worker._save([(slow, stale)], 0)
    assert goals(season) == 6


def test_a_change_during_a_job_leaves_it_pending(make_season):
    season, matches = make_season()
    play(matches[0], result(1, 0))
    [job] = jobs.take(1)
    computed = table.project(season.id)
    play(matches[1], result(5, 0))
    worker._save([(job, computed)], 0)
    assert (goals(season), to_builtins(season_table(season))["up_to_date"]) == (1, False)
    worker.settle()
    assert goals(season) == 6


def test_a_job_whose_worker_died_is_taken_again_when_its_lease_ends(make_season, monkeypatch):
    make_season()
    monkeypatch.setattr(jobs, "LEASE_SECONDS", 0)
    assert jobs.take(1) == jobs.take(1) != []


def test_jobs_do_not_wait_after_the_clock_is_set_back(make_season, monkeypatch):
    season, matches = make_season()
    play(matches[0], result(1, 0))
    while jobs.take(1):  # by a worker that then dies
        pass
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() - 3600)
    enqueue_what_lags()
    assert not jobs.pending().filter(pending_since__gt=time.time()).exists()
    while worker.run_next():
        pass
    assert (jobs.backlog()["pending"], goals(season)) == (0, 1)


def test_matches_in_play_take_turns_and_hold_up_no_result(make_season, monkeypatch):
    season, matches = make_season()
    worker.settle()
    for match in matches[:2]:
        play(match, {"type": "period_start"})
    monkeypatch.setattr(worker, "_play_resumes_at", 0)
    monkeypatch.setattr(worker, "_PAUSE_PER_COST", 1e9)
    monkeypatch.setattr(worker, "_LONGEST_PAUSE", 600)
    play(matches[2], result(1, 0))
    while worker.run_next(paced=True):
        pass
    assert season_table(season).up_to_date
    assert [job.key for job in jobs.pending()] == [matches[1].id]


@pytest.fixture
def done(monkeypatch):
    """The kind and key of each job, as it is finished."""
    found, finish = [], jobs.finish

    def noted(jobs):
        jobs = list(jobs)
        for job, _ in jobs:
            found.append((job.kind, job.key))
        return finish(jobs)

    monkeypatch.setattr(jobs, "finish", noted)
    monkeypatch.setattr(jobs, "_turns", jobs._Turns())
    return found


def test_a_burst_of_results_has_its_season_computed_once(make_season, monkeypatch, done):
    season, matches = make_season()
    monkeypatch.setattr(worker, "_MATCHES_AT_ONCE", 2)
    for match in matches:
        play(match, result(1, 0))
    worker.settle()
    assert [kind for kind, _ in done] == sorted([*Job.Kind, *[Job.Kind.MATCH] * 5])
    assert goals(season) == 6


def test_a_batch_holds_many_bare_results_but_few_long_matches(make_season, monkeypatch):
    _, matches = make_season()
    monkeypatch.setattr(jobs, "_EVENTS_AT_ONCE", 10)
    for match, notes in zip(matches, (0, 0, 0, 9, 9, 0), strict=True):
        play(match, *[{"type": "note", "text": "Close"}] * notes, result(1, 0))
    assert [worker.run_next() for _ in range(4)] == [1, 4, 1, 1]


def test_clubs_take_turns(organiser, make_season, monkeypatch, done):
    _, matches = make_season()
    other = create_club(organiser, "Hillside")
    friendly = create_friendly(organiser, other, "hockey", *create_players(organiser, other, "AB"))
    monkeypatch.setattr(worker, "_MATCHES_AT_ONCE", 1)
    for match in (*matches, friendly):
        play(match, result(1, 0))
    worker.settle()
    assert done[1:5] == [
        (Job.Kind.MATCH, matches[0].id),
        (Job.Kind.MATCH, friendly.id),
        (Job.Kind.MATCH, matches[1].id),
        (Job.Kind.CLUB, other.id),
    ]


def test_a_stream_of_results_keeps_no_other_club_waiting(organiser, make_season, done):
    _, matches = make_season()
    other = create_club(organiser, "Hillside")
    jobs.enqueue(Job.Kind.CLUB, [other.id], other.id)
    for match in matches[:4]:
        play(match, result(1, 0))
        worker.run_next()
    assert done[-1] == (Job.Kind.CLUB, other.id)


def test_a_long_forecast_gives_way_to_a_table(make_season, monkeypatch, done):
    season, matches = make_season()
    while worker.run_next(before=Job.Kind.FORECAST):
        pass

    def forecast_as_a_result_comes(key):
        play(matches[0], result(1, 0))
        return table.project_forecast(key)

    monkeypatch.setitem(worker._PROJECTIONS, Job.Kind.FORECAST, forecast_as_a_result_comes)
    monkeypatch.setattr(worker, "_STRETCH_SECONDS", 0)
    done.clear()
    worker.run_next()
    assert (done[0][0], done[-1][0], goals(season)) == (Job.Kind.TABLE, Job.Kind.FORECAST, 1)


def test_a_batch_of_results_takes_no_more_queries_than_two(make_season):
    _, matches = make_season()
    asked = []
    for some in (matches[:2], matches[2:]):
        worker.settle()
        for match in some:
            play(match, result(1, 0))
        with CaptureQueriesContext(connection) as queries:
            while worker.run_next(before=Job.Kind.MATCH):
                pass
            tables = len(queries)
            assert worker.run_next(before=Job.Kind.SEASON) == len(some)
        asked.append(len(queries) - tables)
    assert len(matches) > 4
    assert asked[1] <= asked[0]


def test_the_sweep_finds_a_match_that_no_job_mentions(make_season):
    _, matches = make_season()
    play(matches[0], result(1, 0))
    Job.objects.all().delete()
    enqueue_what_lags()
    worker.settle()
    assert stored_statistics() == rebuilt_statistics()
    enqueue_what_lags()
    assert jobs.backlog()["pending"] == 0


def test_a_failing_job_holds_up_no_other(make_season, monkeypatch):
    season, matches = make_season()
    play(matches[0], result(1, 0))
    monkeypatch.setitem(worker._PROJECTIONS, Job.Kind.FORECAST, lambda key: 1 / 0)
    worker.settle()
    assert (jobs.backlog()["failing"], goals(season)) == (1, 1)
    assert to_builtins(season_forecast(season))["up_to_date"] is False


def test_a_job_that_trips_on_a_write_runs_again_and_has_not_failed(
    make_season, monkeypatch, caplog
):
    season, matches = make_season()
    play(matches[0], result(1, 0))

    def overtaken(key):
        monkeypatch.undo()
        play(matches[1], result(2, 0))
        raise KeyError(key)

    monkeypatch.setitem(worker._PROJECTIONS, Job.Kind.TABLE, overtaken)
    worker.settle()
    assert (jobs.backlog()["pending"], goals(season), caplog.text) == (0, 3, "")


def test_a_match_that_cannot_be_replayed_is_flagged_and_the_others_go_on(make_season, api):
    from django.db import connection

    from matches import replays

    season, matches = make_season()
    for match in matches[:2]:
        play(match, {"type": "period_start"}, result(1, 0))
    drop_triggers()
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE events_event SET body = %s WHERE stream = %s AND seq = 1",
            ('{"type":"period_end"}', matches[0].id),
        )
    replays._recent.clear()
    worker.settle()
    assert "event 1" in to_builtins(match_statistics(matches[0]))["problem"]
    assert MatchStats.objects.get(match=matches[1]).problem == ""
    assert to_builtins(season_table(season))["up_to_date"] is True
    assert api.get(f"/api/v1/matches/{matches[0].id}/state/").status_code == 409
