from datetime import timedelta

import pytest
from django.utils import timezone

from matches.services import create_friendly
from tests.support.club import api_as, play

START, END, UNDO = ({"type": kind} for kind in ("period_start", "period_end", "undo"))


@pytest.fixture
def match(organiser, club, players):
    return create_friendly(organiser, club, "footy", *players[:2], {"detail": "key"})


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda seconds: now.append(now.pop() + timedelta(seconds=seconds))


def played(match):
    """What a fan's screen would make of it: the seconds played, and whether it runs."""
    answer = api_as().get(f"/api/v1/matches/{match.id}/clock/").json()
    clock = answer["clock"]
    run = answer["now"] - clock["since"] if clock["since"] else 0
    return round(clock["elapsed"] + run), bool(clock["since"])


def set_clock(api, match, elapsed, running, period=1, **more):
    body = {"period": period, "elapsed": elapsed, "running": running, **more}
    return api.post(f"/api/v1/matches/{match.id}/clock/", body)


def test_it_starts_and_stops_with_the_period_and_goes_on_if_the_end_is_undone(match, wait):
    play(match, START)
    wait(100)
    assert played(match) == (100, True)
    play(match, END)
    wait(50)
    assert played(match) == (100, False)
    play(match, UNDO)
    wait(5)
    assert played(match) == (105, True)
    play(match, END, START)
    assert played(match) == (0, True)


def test_a_program_that_sends_times_moves_it_on_until_a_scorer_has_set_it(api, match, wait):
    goal = {"type": "score", "side": "home", "kind": "goal"}
    play(match, START)
    play(match, goal | {"t": 80})
    assert played(match) == (80, True)
    set_clock(api, match, 10, False)
    play(match, goal | {"t": 90})
    assert played(match) == (10, False)


def test_the_setting_that_was_made_last_wins_whenever_it_arrives(api, match, wait):
    play(match, START)
    began = timezone.now().timestamp()
    wait(60)
    set_clock(api, match, 20, True, at=began + 40)
    set_clock(api, match, 30, False, at=began + 30)
    assert played(match) == (40, True)
    # A phone that is wrong about the time cannot shut the others out.
    set_clock(api, match, 5, False, at=began + 9999)
    wait(1)
    set_clock(api, match, 7, False)
    match.refresh_from_db()
    assert (played(match), match.version) == ((7, False), 1)


def test_only_the_running_period_has_a_clock_to_set(api, match):
    assert set_clock(api, match, 0, True).status_code == 422
    play(match, START, END, START)
    assert [set_clock(api, match, 0, True, period).status_code for period in (1, 2)] == [422, 200]


def test_an_end_that_arrives_late_stops_it_where_it_was_tapped(match, wait):
    play(match, START)
    wait(250)
    play(match, END | {"t": 100})
    play(match, UNDO)
    assert played(match) == (100, True)


def test_it_can_still_be_set_after_the_servers_clock_is_put_back(api, match, wait):
    play(match, START)
    set_clock(api, match, 20, True)
    wait(-3600)
    set_clock(api, match, 45, False)
    assert played(match) == (45, False)
