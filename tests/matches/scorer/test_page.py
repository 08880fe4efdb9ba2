import gzip
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import User
from playwright.sync_api import expect

from games.registry import all_games
from matches.scorer.links import key_of
from tests.games.pennies import GAME as PENNIES
from tests.support.club import account_for, play

START = {"type": "period_start"}


def test_who_gets_the_page(client, organiser, players, new_match):
    match = new_match("footy")
    path = f"/score/{match.id}/"
    assert client.get(path).url == f"/account/sign-in/?next={path}"
    assert client.get(path, {"key": key_of(match)}).status_code == 200
    assert client.get(path, {"key": "score_é"}).status_code == 403
    assert client.get(f"/score/{10**30}/", {"key": key_of(match)}).status_code == 403
    stranger = User.objects.create_user("stranger")
    player, clubmate = account_for(players[1]), account_for(players[2])
    for user, status in ((organiser, 200), (player, 200), (clubmate, 403), (stranger, 404)):
        client.force_login(user)
        page = client.get(path)
        assert page.status_code == status
        assert key_of(match) not in page.text


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_the_page_is_light_accessible_and_safe_with_long_names(new_match, new_phone, players, game):
    for player in players[:2]:
        player.name = f"<img src=x> {player.name} " + "W" * 80
        player.save()
    match, answers = new_match(game), []
    play(match, START)
    phone = new_phone(match, before=lambda page: page.on("response", lambda a: answers.append(a)))
    weights = {answer.url: len(gzip.compress(answer.body())) for answer in answers}
    assert any(url.endswith(f"{game}/forecast.js") for url in weights)
    assert sum(weights.values()) < 100_000
    phone.page.keyboard.press("1" if game == "footy" else "h")
    phone.sees("<img src=x> Ada", ".due")
    assert phone.needs_no_scrolling()
    for theme in ("light", "dark"):
        phone.page.emulate_media(color_scheme=theme)
        found = Axe().run(phone.page)
        assert not found.violations_count, found.generate_report()


def test_the_clock_pauses_outlives_a_reload_and_signals_time(new_match, new_phone):
    start = datetime(2027, 3, 1, 19, tzinfo=UTC)

    def prepare(page):
        page.clock.set_fixed_time(start)
        page.add_init_script(
            "OscillatorNode.prototype.stop = () => (window.sirens = (window.sirens ?? 0) + 1)"
        )

    def at(seconds, shown):
        phone.page.clock.set_fixed_time(start + timedelta(seconds=seconds))
        phone.sees(shown, "#clock")

    phone = new_phone(new_match("footy"), before=prepare)
    phone.press("Start the")
    at(60, "4:00")
    phone.page.reload()
    at(90, "3:30")
    phone.tap("#clock")
    phone.page.reload()
    at(500, "3:30")
    phone.sees("Paused", "#clock")
    phone.tap("#clock")
    at(510, "3:20")
    phone.roll("home keep")
    assert phone.page.evaluate("window.sirens") is None
    at(712, "+0:02")
    expect(phone.page.locator("#end")).to_contain_class("gold")
    assert phone.page.evaluate("window.sirens") == 1
    phone.tap("#end")
    phone.press("Start the 2nd quarter")
    phone.sees("5:00", "#clock")
    phone.press("More", "Set the clock")
    phone.page.fill("[name=minutes]", "2")
    phone.page.keyboard.press("Enter")
    phone.sees("2:00", "#clock")
    assert [event.get("t") for event in phone.stored()] == [None, 100, 302, None]


def test_a_double_tap_records_one_roll(new_match, new_phone):
    match = new_match("footy")
    play(match, START, {"type": "roll", "side": "home", "face": "keep"})
    phone = new_phone(match, has_touch=True)
    box = phone.page.locator('[data-face="kick_f"]').bounding_box()
    session = phone.page.context.new_cdp_session(phone.page)
    # Stamped by the test, as a busy machine might deliver the two taps seconds apart.
    now, finger = datetime.now(UTC).timestamp(), [{"x": box["x"] + 40, "y": box["y"] + 20}]
    for index, (kind, points) in enumerate([("touchStart", finger), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": now + index * 0.05}
        session.send("Input.dispatchTouchEvent", touch)
    phone.sees("Pass die", ".die-name")
    assert phone.played() == ["period_start", "keep", "kick_f"]


def test_a_typed_score_finishes_the_match_and_can_be_taken_back(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    phone.press("More", "Final score")
    phone.page.fill("[name=away-goals]", "3")
    phone.page.keyboard.press("Enter")
    phone.sees("Bram wins, 18–0")
    assert phone.saved().state()["winner"] == "away"
    phone.tap("#undo")
    assert phone.saved().state()["status"] == "scheduled"


def test_a_game_with_no_pad_gets_a_plain_one(new_match, new_phone, monkeypatch):
    monkeypatch.setitem(all_games(), PENNIES.key, PENNIES)
    phone = new_phone(new_match("pennies", periods=1))
    phone.press("Start the", "Shove · bed", "Shove · line", "Shove · bed")
    phone.sees("2", "#home-points")
    phone.end_period()
    assert phone.saved().state()["winner"] == "home"
    phone.sees("Ada wins, 2–0")
