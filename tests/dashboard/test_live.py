from types import SimpleNamespace

import pytest
from dash import html

from dashboard import live
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.support import page_at, poll, text_of
from tests.support.club import play, result
from tests.support.statistics import simulated


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, time=live.time.time)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(live, "time", clock)
    return clock


@pytest.fixture
def match(organiser, club, players):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    match.to_come = simulated(match)
    match.address = f"/matches/{match.id}/"
    play_on(match, 3)
    return match


def play_on(match, count):
    play(match, *match.to_come[:count])
    del match.to_come[:count]
    settle()


def test_components_are_written_as_dash_writes_them():
    link = html.A(["Ada", 3], href="/", className="chip", **{"aria-current": "true"})
    assert live._plain(link) == link.to_plotly_json()


def test_fans_of_a_quiet_match_share_one_query(client, match, clock, django_assert_num_queries):
    page = page_at(client, match.address)
    cursor = poll(client, match.address, page, "start").json()["feed"]["cursor"]
    clock.now += 1
    with django_assert_num_queries(1):
        for _ in range(10):
            assert poll(client, match.address, page, cursor).status_code == 204


def test_fans_share_one_drawing_of_a_new_score(client, match, clock, django_assert_num_queries):
    page = page_at(client, match.address)
    play(match, result(7, 2))
    first = poll(client, match.address, page).json()["page"]
    assert "7–2" in text_of(first)
    with django_assert_num_queries(1):
        for _ in range(10):
            assert poll(client, match.address, page).json()["page"] == first


def test_events_come_at_once_and_the_box_score_in_its_own_time(client, match, clock):
    page = page_at(client, match.address)
    cursor = poll(client, match.address, page, "start").json()["feed"]["cursor"]
    redrawn = []
    for seq in (4, 5):
        play_on(match, 1)
        clock.now += 1
        answer = poll(client, match.address, page, cursor).json()
        assert answer["feed"]["keep"] == seq - 1
        assert [moment["seq"] for moment in answer["feed"]["moments"]] == [seq]
        page, cursor = answer.get("page", page), answer["feed"]["cursor"]
        redrawn.append("page" in answer)
    assert redrawn == [True, False]
    clock.now += 8
    assert list(poll(client, match.address, page, cursor).json()) == ["page"]


def test_an_undo_or_an_amend_replaces_what_a_browser_holds(client, match, clock):
    def follow(held, cursor):
        clock.now += 1
        feed = poll(client, match.address, cursor=cursor).json()["feed"]
        return held[: feed["keep"]] + feed["moments"], feed["cursor"]

    play(match, {"type": "note", "text": "Wrong"}, {"type": "note", "text": "Gone"})
    held, cursor = follow([], "start")
    play(match, {"type": "undo"})
    held, cursor = follow(held, cursor)
    assert [moment["text"] for moment in held[3:]] == ["Wrong"]
    play(match, {"type": "amend", "target": 4, "events": [{"type": "note", "text": "Right"}]})
    held, cursor = follow(held, cursor)
    assert [moment["text"] for moment in held[3:]] == ["Right"]
    assert held == follow([], "start")[0]
