import time

import pytest
from dash import html
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from dashboard import live, moments
from dashboard.page import Visit
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.support import components, page_at, poll, text_of
from tests.support.club import account_for, play, result
from tests.support.statistics import simulated
from tests.support.streams import messages_in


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


def test_a_page_that_is_current_is_sent_nothing(match, django_assert_num_queries):
    visit = Visit.to(match.address, AnonymousUser())
    cursor = live.news(visit, ":start", in_steps=False).cursor
    with django_assert_num_queries(2):
        assert live.news(visit, cursor, in_steps=False).messages == b""


def test_fans_who_poll_share_one_drawing(client, match, django_assert_num_queries):
    page = page_at(client, match.address)
    play(match, result(7, 2))
    first = poll(client, match.address, page).news["page"]
    assert "7–2" in text_of(first)
    with django_assert_num_queries(2):
        assert poll(client, match.address, page).news["page"] == first


def test_a_shared_drawing_never_has_anothers_buttons(client, match, organiser, players):
    def buttons(user):
        visitor = Client()
        if user:
            visitor.force_login(user)
        text = text_of(poll(visitor, match.address).news["page"])
        return "Scoring link" in text, "Score this match" in text

    assert buttons(organiser) == (True, True)
    assert buttons(account_for(players[0])) == (False, True)
    assert buttons(account_for(players[2])) == buttons(None) == (False, False)


def test_an_event_goes_ahead_of_the_drawing_that_it_changes(match):
    visit = Visit.to(match.address, AnonymousUser())
    news, steps = live.news(visit, ":start", in_steps=False), []
    play(match, {"type": "note", "text": "Hello"})
    settle()
    for _ in range(2):
        news = live.news(visit, news.cursor, in_steps=True)
        steps.append(([each.name for each in messages_in(news.messages.decode())], news.more))
    assert steps == [(["feed"], True), (["page"], False)]


def test_a_page_goes_on_updating_after_the_clock_is_set_back(client, match, monkeypatch):
    page, now = page_at(client, match.address), time.time
    monkeypatch.setattr(time, "time", lambda: now() - 3600)
    play(match, result(7, 2))
    assert "7–2" in text_of(poll(client, match.address, page).news["page"])


@pytest.mark.parametrize("cursor", ["", ":::::", "a:b\nid: 1:c", "é:é", "x" * 9000])
def test_a_cursor_that_makes_no_sense_gets_the_whole_page(client, match, cursor):
    headers = {"Last-Event-ID": cursor}
    answer = client.get("/_dash/live/", {"address": match.address}, headers=headers)
    assert messages_in(answer.text)[-1].name == "page"
    assert "\nid: 1:" not in answer.text


def test_an_undo_or_an_amend_replaces_what_a_browser_holds(client, match):
    def follow(held, cursor):
        feed = poll(client, match.address, cursor=cursor).news["feed"]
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


def test_a_long_matchs_field_is_drawn_as_it_is_asked_for(client, match, monkeypatch):
    def feed():
        moments._cached.cache_clear()
        return poll(client, match.address, cursor="start").news["feed"]

    def ask(cursor):
        return client.get(f"{match.address}positions/", {"cursor": cursor, "first": 10}).json()

    play_on(match, 57)
    whole = [moment["position"] for moment in feed()["moments"]]
    monkeypatch.setattr(moments, "_ORDINARY", 59)
    part = feed()
    sent = [moment["position"] for moment in part["moments"]]
    assert sent == [*whole[:20], *[None] * 20, *whole[40:]]
    assert ask(part["cursor"]) == {"positions": whole[10:]}
    play(match, {"type": "undo"})
    assert ask(part["cursor"]) == {"positions": []}


@pytest.mark.parametrize("game", ["footy", "hockey"])
@pytest.mark.parametrize("detail", ["full", "key"])
def test_the_pushed_box_score_is_the_one_that_the_worker_will_give(
    client, organiser, club, players, game, detail
):
    match = create_friendly(organiser, club, game, *players[:2], {"detail": detail})
    play(match, *simulated(match)[:40])
    pushed = poll(client, f"/matches/{match.id}/", cursor="start").news["feed"]["box"]
    settle()
    parts = components(page_at(client, f"/matches/{match.id}/")["content"])
    rows = {part["props"].get("data-counter"): part["props"].get("children") for part in parts}
    drawn = {name: [text_of(cell) for cell in rows[name][::2]] for name in rows if name in pushed}
    assert len(drawn) >= 3
    assert drawn == {name: [pushed[name]["home"], pushed[name]["away"]] for name in drawn}
