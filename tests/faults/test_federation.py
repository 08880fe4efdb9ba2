"""Faults on PostgreSQL and Redis, with two web processes, two workers and beat."""

import signal
import time
from contextlib import ExitStack
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.faults.evening import Evening
from tests.flickroll.test_serve import new_season, race
from tests.support.server import Server, wait_until
from tests.support.services import Celery, PostgreSQL, Redis
from tests.support.streams import Stream

pytestmark = pytest.mark.xdist_group("federation")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as stack:
        database, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        settings = {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        folder = tmp_path_factory.mktemp("federation")
        webs = [stack.enter_context(Server(folder, **settings)) for _ in range(2)]
        workers = [
            stack.enter_context(Celery(webs[0], "worker", "--concurrency", "1", "-n", name))
            for name in ("one", "two")
        ]
        stack.enter_context(Celery(webs[0], "beat"))
        yield SimpleNamespace(database=database, redis=redis, webs=webs, workers=workers)


def test_two_workers_on_one_season_with_tasks_doubled_dropped_and_reordered(site):
    rng, queue, meddled = Random(0), site.redis.client, 0
    with Evening(*site.webs) as evening:
        for _ in range(2):
            for worker in site.workers:
                worker.signal(signal.SIGSTOP)
            wait_until(lambda: queue.llen("celery") >= 4, "messages to pile up")
            messages = queue.lpop("celery", 1000)
            meddled += len(messages)
            queue.lpush("celery", *rng.sample(messages[::2] * 2, len(messages[::2]) * 2))
            for worker in site.workers:
                worker.signal(signal.SIGCONT)
            evening.goes_on()
        assert site.webs[0].run("rebuild").returncode == 0
    assert meddled >= 8
    assert set(evening.answers) == {201}
    evening.check()


def test_workers_are_killed_in_mid_task(site):
    leased = "SELECT count(*) FROM stats_job WHERE wanted > done AND not_before > {}"

    def frozen_in_mid_task():
        for worker in site.workers:
            worker.signal(signal.SIGSTOP)
        # No rest is as long as this, so only a lease can be.
        if site.database.ask(leased.format(time.time() + 12)):
            return True
        for worker in site.workers:
            worker.signal(signal.SIGCONT)
        return False

    with Evening(*site.webs) as evening:
        wait_until(frozen_in_mid_task, "a worker to be in a task")
        for worker in site.workers:
            worker.stop()
        evening.goes_on(30)
        assert evening.backlog()["lag_seconds"] > 0
        for worker in site.workers:
            worker.start()
    evening.check()


def test_redis_is_stopped_frozen_and_flushed(site):
    with Evening(*site.webs) as evening:
        site.redis.stop()
        evening.goes_on(30)
        site.redis.start()
        evening.goes_on()
        site.redis.signal(signal.SIGSTOP)
        evening.goes_on(30)
        site.redis.signal(signal.SIGCONT)
        evening.goes_on()
    site.redis.client.flushall()
    assert set(evening.answers) == {201}
    evening.check()


def test_postgresql_is_restarted(site):
    with Evening(*site.webs) as evening:
        site.database.stop()
        wait_until(lambda: evening.answers[503] >= 5, "writes to be refused")
        site.database.start()
        evening.goes_on()
    evening.check()


def test_sixteen_racing_clients_store_each_version_once(site):
    client = site.webs[0].client()
    _, match = new_season(client, "hockey")
    answers = race(site.webs[1].url, client.token, match)
    assert {status for status, _ in answers} == {201, 409}
    assert sorted(version for status, version in answers if status == 201) == list(range(48))


def test_a_tap_on_one_web_process_reaches_a_fan_on_another_whatever_befalls_redis(site):
    here, there = site.webs
    client = here.client()
    season, match = new_season(client, "hockey")
    versions = count()

    def tap_is_heard(event=None):
        version = next(versions)
        events = [event or {"type": "note", "text": "Hello"}]
        client.create(f"matches/{match}/events/", expected_version=version, events=events)
        assert fan.next().id == str(version + 1)

    def both_listen():
        return site.redis.client.pubsub_numsub("flickroll.hints")[0][1] == 2

    wait_until(both_listen, "the web processes to subscribe")
    # A stream gives up on a message before its server would look at the database unprompted.
    with Stream(f"{there.url}/api/v1/matches/{match}/live/", Last_Event_ID=0) as fan:
        tap_is_heard()
        site.redis.stop()
        tap_is_heard()
        site.redis.start()
        tap_is_heard()
        wait_until(both_listen, "the web processes to subscribe again")
        for _ in range(3):
            tap_is_heard()
        # The workers are processes too: the table that one computes is announced.
        with Stream(f"{there.url}/api/v1/seasons/{season}/live/", patience=60) as season_fan:
            tap_is_heard({"type": "result", "score": {"home": {"goals": 1}, "away": {"goals": 0}}})
            table = f"seasons/{season}/table/"
            while not (
                season_fan.next().data["up_to_date"] and client.get(table).json()["matches"]
            ):
                pass
