import signal
import time
from types import SimpleNamespace

import pytest

from tests.support.services import Redis
from web.rate_limit import RateLimit


@pytest.fixture
def redis_server(settings):
    server = Redis()
    server.start()
    settings.REDIS_URL, settings.RATE_LIMIT = server.url, 2
    yield server
    server.process.kill()
    server.process.wait()


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(time=lambda: 5, monotonic=time.monotonic)
    monkeypatch.setattr("web.rate_limit.time", stopped)
    return stopped


def let_in(limit, request, times):
    return sum(limit.wait(request) == 0 for _ in range(times))


def test_readers_cannot_use_up_the_allowance_of_writers(rf, settings, clock):
    settings.RATE_LIMIT = 2
    limit = RateLimit()
    assert let_in(limit, rf.get("/"), 9) == 2
    assert limit.wait(rf.get("/")) == 55
    assert let_in(limit, rf.post("/"), 9) == 6
    clock.time = lambda: 60
    assert limit.wait(rf.get("/")) == 0


def test_processes_share_one_count_in_redis(rf, redis_server):
    assert let_in(RateLimit(), rf.get("/"), 2) == 2
    assert 0 < RateLimit().wait(rf.get("/")) <= 60


@pytest.mark.parametrize("outage", ["SIGKILL", "SIGSTOP"])
def test_requests_are_let_in_and_counted_while_redis_is_out(
    rf, redis_server, clock, caplog, outage
):
    limit = RateLimit()
    assert limit.wait(rf.get("/")) == 0
    redis_server.process.send_signal(getattr(signal, outage))
    time.sleep(0.1)
    assert let_in(limit, rf.post("/"), 9) == 6
    assert caplog.text.count("Redis failed") == 1


def test_counting_goes_back_to_redis_after_an_outage(rf, redis_server, monkeypatch):
    monkeypatch.setattr("web.rate_limit._REDIS_RETRY_SECONDS", 0)
    limit = RateLimit()
    redis_server.process.kill()
    redis_server.process.wait()
    assert limit.wait(rf.get("/")) == 0
    redis_server.start()
    assert limit.wait(rf.get("/")) == 0
    assert len(redis_server.client.keys()) == 1
