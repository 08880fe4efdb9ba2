from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from basics.sides import Pair
from games.codec import event_json
from games.replay import Replay
from tests.support.browser import LAPTOP
from tests.support.club import play


def test_a_whole_match_takes_one_tap_a_roll(new_match, new_phone):
    match = new_match("footy")
    game, rules = match.rulebook, match.read_rules()
    events = game.simulate(rules, Pair(0.8, 0.8), Random(3))
    phone, replay = new_phone(match), Replay.start(game, rules)
    for event in events:
        given = event_json(event)
        if given["type"] == "period_start":
            phone.press("Start the")
        elif given["type"] == "period_end":
            assert phone.needs_no_scrolling()
            phone.end_period()
        else:
            if given["type"] != "roll":
                phone.press(given["type"].title())
            at_centre = given["type"] == "roll" and replay.lifecycle.play.possession is None
            side = f"{given['side']} " if at_centre else ""
            phone.roll(f"{side}{given['face']}{' twin' if given.get('twin') else ''}")
        replay = replay.then([event])

    assert phone.saved().state() == replay.state()
    phone.sees(" wins, ")
    count = Counter(event_json(event)["type"] for event in events)
    assert count["roll"] > 200 and count["reroll"]
    # A star costs one more tap, and so does ending a quarter before its time.
    assert phone.taps == len(events) + count["reroll"] + count["nominate"] + count["period_end"]


def test_stars_are_offered_only_when_they_can_be_spent(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    spend = phone.page.locator(".die-row button")
    phone.press("Start the")
    phone.roll("home keep", "run_bounce")
    expect(spend).to_have_count(0)
    expect(phone.page.locator(".face")).to_have_count(6)
    expect(phone.page.locator(".face").first).to_have_css("background-color", "rgb(245, 201, 49)")
    phone.roll("run_bounce", "run_bounce", "whistle", "player_injured")
    phone.sees("Injured. Ada: midfield")
    expect(spend).to_contain_text(["Reroll"])
    phone.roll("kick_f", "good_mark")
    expect(spend).to_contain_text(["Reroll", "Nominate"])
    assert phone.needs_no_scrolling()
    phone.press("Nominate")
    phone.roll("behind", "behind twin")
    assert phone.saved().state()["score"]["home"]["points"] == 1


def test_the_server_rolls_for_players_with_no_dice(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    phone.press("No dice at hand?", "Start the")
    for rolls in range(1, 4):
        phone.tap(".face.whole")
        expect(phone.page.locator("#recent li")).to_have_count(rolls + 1)
        expect(phone.page.locator(".face.whole span")).to_have_text("Roll")
    assert [event.get("rolled") for event in phone.stored()] == [None, True, True, True]
    phone.sees("server’s roll", "#undo")


def test_key_detail_is_one_tap_a_score(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    opened_before = new_phone(phone.match)
    phone.press("Nobody free to score?")
    phone.sees("minutes, key moments only")
    opened_before.sees("minutes, key moments only")
    phone.press("Start the")
    phone.roll("home goal", "away behind", "home behind")
    assert phone.saved().state()["score"]["home"] == {"points": 7, "goals": 1, "behinds": 1}


def test_a_laptop_needs_no_mouse(new_match, new_phone):
    phone = new_phone(new_match("footy"), LAPTOP)
    keys = phone.page.keyboard
    keys.type("s122u")
    keys.press("n")
    keys.type("1 up <b>early</b>\n")
    keys.type("ee")
    assert phone.played() == ["period_start", "keep", "run_bounce", "note", "period_end"]
    phone.sees("1 up <b>early</b>", "#recent")


def test_a_key_counts_in_the_instant_that_a_sheet_closes(new_match, new_phone):
    phone = new_phone(new_match("footy"), LAPTOP)
    phone.page.keyboard.type("sn")
    phone.page.evaluate(
        """() => {
          document.getElementById("sheet").close();
          const key = new KeyboardEvent("keydown", { key: "1", bubbles: true });
          document.activeElement.dispatchEvent(key);
        }"""
    )
    assert phone.played() == ["period_start", "keep"]


@pytest.mark.parametrize("keys, recorded", [("nRain", "note"), ("e", "period_end")])
def test_a_sheet_answered_twice_records_once(new_match, new_phone, keys, recorded):
    phone = new_phone(new_match("footy"), LAPTOP)
    phone.page.keyboard.type(f"s{keys}")
    phone.page.locator("#sheet .primary").evaluate("(button) => (button.click(), button.click())")
    assert phone.played() == ["period_start", recorded]


def test_a_ruling_and_corrections(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    phone.press("Start the")
    phone.roll("home keep", "kick_f", "good_mark", "behind")
    phone.press("More", "Ruling", "Ada", "Wing", "Carry on")
    phone.sees("Ada on the wing")
    phone.press("Log", "Ada: Behind", "Change it")
    phone.roll("goal")
    phone.tap("#bar .primary")
    phone.sees("6", "#home-points")
    phone.press("Log", "Kick F", "Add before it")
    phone.roll("run_bounce")
    phone.tap("#bar .primary")
    assert phone.played()[1:] == ["keep", "run_bounce", "kick_f", "good_mark", "goal", "ruling"]

    phone.press("Log")
    # News that comes while the list is open must not lose the event's place.
    play(phone.match, {"type": "note", "text": "Tense."})
    phone.sees("Tense", "#undo")
    phone.press("Start of", "Delete it")
    phone.sees("Nothing was changed", "#sheet")
    phone.sees("6", "#home-points")
    phone.press("Close", "Log", "Good Mark", "Undo back to here")
    assert phone.played() == ["period_start", "keep", "run_bounce", "kick_f"]
    phone.press("Bring back", "Bring back")
    assert phone.played()[4:] == ["good_mark", "goal", "ruling", "note"]


def test_an_old_goal_is_changed_offline_with_the_ruling_that_is_offered(new_match, new_phone):
    phone = new_phone(new_match("footy"))
    phone.press("Start the")
    phone.roll(
        "home keep", "kick_f", "good_mark", "goal", "away keep", "kick_f", "good_mark", "goal"
    )
    phone.saved()
    phone.offline()
    phone.press("Log", "Ada: Goal", "Change it")
    phone.roll("behind")
    phone.tap("#bar .primary")
    phone.sees("1–6. Ruling: centre contest", "#sheet")
    phone.press("Add the ruling")
    phone.sees("6", "#away-points")
    phone.offline(False)
    score = phone.saved().state()["score"]
    assert (score["home"]["points"], score["away"]["points"]) == (1, 6)
