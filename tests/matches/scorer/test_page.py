import gzip
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import User
from playwright.sync_api import expect

from games.registry import all_games
from leagues.finals.services import set_finals, start_finals
from leagues.results.services import void_result
from leagues.seasons.schedule import schedule
from matches.scorer.links import key_of
from tests.games.pennies import GAME as PENNIES
from tests.support.club import account_for, play, result
from tests.support.seasons import beat, season_of
from tests.support.server import wait_until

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
    # One name begins with the other, so neither can be shortened.
    for player, ending in zip(players, ("", " II"), strict=False):
        player.name = "<img src=x> Ada " + "W" * 80 + ending
        player.save()
    match, answers = new_match(game), []
    play(match, START)
    phone = new_phone(match, before=lambda page: page.on("response", lambda a: answers.append(a)))
    files = [answer for answer in answers if "/api/" not in answer.url]
    weights = {answer.url: len(gzip.compress(answer.body())) for answer in files}
    assert any(url.endswith(f"{game}/forecast.js") for url in weights)
    assert sum(weights.values()) < 100_000
    phone.page.keyboard.press("1" if game == "footy" else "h")
    phone.sees("<img src=x> Ada", ".due")
    assert phone.needs_no_scrolling()
    for theme in ("light", "dark"):
        phone.page.emulate_media(color_scheme=theme)
        found = Axe().run(phone.page)
        assert not found.violations_count, found.generate_report()


def test_two_phones_share_a_clock_and_both_sound_the_siren(new_match, new_phone):
    def prepare(page):
        page.add_init_script(
            "OscillatorNode.prototype.stop = () => (window.sirens = (window.sirens ?? 0) + 1)"
        )

    def set_clock(phone, minutes, seconds):
        phone.press("More", "Set the clock")
        phone.page.fill("[name=minutes]", str(minutes))
        phone.page.fill("[name=seconds]", str(seconds))
        phone.page.keyboard.press("Enter")

    match = new_match("footy")
    first = new_phone(match, before=prepare)
    first.press("Start the")
    first.tap("#clock")
    set_clock(first, 3, 20)
    first.roll("home keep")
    first.saved()
    late = new_phone(match, before=prepare)
    first.page.reload()
    for phone in (first, late):
        phone.sees("3:20▶\ufe0e Paused", "#clock")
    set_clock(late, 4, 0)
    first.sees("4:00", "#clock")
    first.roll("run_bounce")
    set_clock(first, 0, 2)
    late.sees("0:02", "#clock")
    assert late.page.evaluate("window.sirens") is None
    late.tap("#clock")
    for phone in (first, late):
        expect(phone.page.locator("#end")).to_contain_class("gold")
        assert wait_until(lambda page=phone.page: page.evaluate("window.sirens"), "the siren") == 1
    first.tap("#end")
    first.press("Start the 2nd quarter")
    late.sees("2nd quarter", "#clock")
    times = [event.get("t") for event in first.stored()]
    assert (times[:3], times[3] >= 300) == ([None, 100, 100], True)


@pytest.mark.parametrize(
    "names",
    [
        ("Siobhán O’Callaghan", "Bartłomiej Wiśniewski"),
        ("José María Núñez de la Peña", "José María Fernández-Ibáñez"),
    ],
)
def test_a_small_screen_has_the_whole_pitch_whole_names_and_buttons_for_fingers(
    new_match, new_phone, players, names
):
    for player, name in zip(players, names, strict=False):
        player.name = name
        player.save()
    match = new_match("hockey")
    play(match, START, {"type": "bully", "half": "away"})
    phone = new_phone(match, {"width": 360, "height": 560})
    cut_off = """(all) => all.some((box) =>
        box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2)"""
    assert not phone.page.locator(".team .name, #undo small").evaluate_all(cut_off)
    assert phone.page.locator("#pitch .border").bounding_box()["width"] > 300
    assert phone.needs_no_scrolling()
    phone.press("Figure")
    seven = phone.page.locator('#sheet [aria-label="Figure 7"]')
    assert min(seven.bounding_box()[side] for side in ("width", "height")) >= 44
    seven.click()
    phone.flick("Hit")
    assert phone.stored()[-1]["figure"] == 7


def test_the_page_says_when_a_match_will_not_count(new_match, new_phone, organiser, club, players):
    season = season_of(organiser, club, players[:2])
    schedule(organiser, season)
    phone = new_phone(season.fixtures.get().match)
    phone.press("Start the")
    phone.saved()
    void_result(organiser, phone.match)
    phone.sees("voided this match", "#notices")
    phone.sees("Will not count", "#saving")


def test_a_link_is_offered_no_correction_after_the_whistle(new_match, new_phone, monkeypatch):
    phone = new_phone(new_match("hockey", periods=1))
    phone.press("Start the")
    phone.end_period()
    phone.sees("can still be undone")
    phone.press("Log", "Start of")
    expect(phone.page.locator("#sheet .choices .tap > span")).to_have_text(["Undo back to here"])
    monkeypatch.setattr("matches.policy.SECOND_THOUGHTS", timedelta(0))
    phone.page.reload()
    phone.sees("ask an organiser")
    expect(phone.page.locator("#undo")).to_be_disabled()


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


def test_a_level_final_takes_a_shoot_out_and_its_undoing_is_asked_about(
    new_match, new_phone, organiser, club, players, client, origin
):
    season = season_of(organiser, club, players[:2])
    schedule(organiser, season)
    set_finals(organiser, season, "knockout", 2)
    beat(season, players[0], 1, 0, players[1])
    if not season.fixtures.filter(stage="finals").exists():
        start_finals(organiser, season)
    final = season.fixtures.get(stage="finals").match
    play(final, result(2, 2))
    client.force_login(organiser)
    cookie = {"name": "sessionid", "value": client.session.session_key, "url": origin}
    phone = new_phone(final, before=lambda page: page.context.add_cookies([cookie]))
    phone.press("Record the shoot-out")
    phone.page.fill("[name=home]", "3")
    phone.page.fill("[name=away]", "4")
    phone.page.keyboard.press("Enter")
    phone.sees("Bram wins the shoot-out, 4–3")
    phone.sees("Everything is saved")
    phone.tap("#undo")
    phone.sees("take the title from Bram")
    phone.press("Change the champion")
    assert phone.saved().state()["shootout"] is None
