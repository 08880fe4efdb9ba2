from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP

FLICKS_A_HALF = 60


@pytest.fixture
def phone(new_match, new_phone):
    """Ada has won the bully, and has the ball at (40, 30)."""
    phone = new_phone(new_match("hockey"))
    phone.press("Start the")
    phone.tap_pitch(40, 30)
    return phone


def test_a_whole_match_takes_at_most_two_taps_a_flick(new_match, new_phone):
    phone, rng = new_phone(new_match("hockey")), Random(1)
    meant = []

    def flick(button, outcome, to, turned):
        before = phone.taps
        phone.flick(button, to and ((100 - to[0], 60 - to[1]) if turned else to))
        assert phone.taps - before <= 2
        meant.append((outcome, to and [min(100, max(0, to[0])), min(60, max(0, to[1]))]))

    for turned in (False, True):
        phone.press("Start the")
        phone.tap_pitch(60 if turned else 40, 30)
        flick("Hit", "hit", (90, 30), turned)
        flick("Goal", "goal", None, turned)
        phone.tap_pitch(45, 20)
        for _ in range(FLICKS_A_HALF):
            inside = rng.randint(3, 97), rng.randint(3, 57)
            plays = [
                *[("Hit", "hit", inside)] * 4,
                ("Intercepted", "intercepted", inside),
                ("Saved", "saved", inside),
                ("Miss", "miss", None),
                ("off home", "side_line", (inside[0], 63)),
                ("off away", "goal_line", (104, inside[1])),
            ]
            flick(*rng.choice(plays), turned)
        assert phone.needs_no_scrolling()
        phone.end_period()

    flicks = [event for event in phone.stored() if "outcome" in event]
    assert [event["outcome"] for event in flicks] == [outcome for outcome, _ in meant]
    for event, (_, to) in zip(flicks, meant, strict=True):
        assert event.get("to") == (to and pytest.approx(to, abs=0.6))
    # Besides the flicks, each half has a start, two bullies and an end that is confirmed.
    assert phone.taps == sum(2 if to else 1 for _, to in meant) + 2 * 5
    phone.sees("Ada wins, 2–0")


def test_a_third_flick_is_warned_of_and_a_fourth_penalised(phone):
    for x in (45, 50, 55):
        phone.tap('[aria-label="Figure 7"]')
        phone.flick("Hit", (x, 30))
    phone.sees("Figure 7’s third flick", ".advice")
    assert phone.needs_no_scrolling()
    phone.tap('[aria-label="Figure 7"]')
    phone.flick("Hit", (60, 30))
    phone.sees("Free hit to Bram")
    assert phone.saved().state()["box"]["home"]["fouls"] == 1


def test_a_foul_says_what_it_earns_and_offers_play_on(phone):
    phone.flick("Hit", (90, 30))
    phone.press("Foul", "By Bram")
    phone.sees("Penalty corner to Ada", '[data-foul="contact"]')
    phone.press("Deliberate")
    phone.sees("Penalty stroke to Ada", '[data-foul="contact"]')
    phone.press("Contact")
    phone.sees("The keeper stays still", ".advice")
    assert phone.saved().state()["due"] == "penalty_stroke"
    phone.press("Play on")
    expect(phone.page.locator(".extras")).not_to_contain_text("Play on")
    phone.flick("Goal")
    phone.press("Foul", "By Ada", "Illegal flick")
    state = phone.saved().state()
    assert (state["due"], state["score"]["home"]["goals"]) == ("free_hit", 0)


def test_the_rarer_events(phone):
    phone.flick("Hit", (70, 30))
    phone.press("Block", "On-side", "Other", "Off-side")
    phone.tap_pitch(20, 30)
    phone.sees("in Bram’s half")
    phone.tap_pitch(92, 30)
    phone.press("Other", "Move the spot")
    phone.tap_pitch(95, 35)
    phone.flick("off away", (104, 50))
    phone.sees("Corner to Ada")
    phone.press("Other", "Figure flicked clear", "Other", "Move the spot")
    phone.tap_pitch(98, 45)
    phone.flick("Hit", (90, 30))
    phone.press("Other", "Ball still rolling")
    phone.sees("Would not stand", '[data-outcome="Goal"]')
    phone.flick("Goal")
    phone.press("More", "Ruling", "Flick", "Ada", "Carry on")
    phone.tap_pitch(30, 30)
    phone.press("Other", "Keeper’s own goal")
    assert phone.played()[3:] == [
        *("block", "onside", "offside", "goal_line", "clear", "hit", "goal", "ruling"),
        "keeper_own_goal",
    ]
    assert phone.stored()[8]["at"] == [100, 55]
    assert phone.saved().state()["score"]["away"]["goals"] == 1


def test_key_detail_records_shots_and_set_pieces(new_match, new_phone):
    phone = new_phone(new_match("hockey", detail="key"))
    phone.press("Start the")
    phone.flick("home Goal", (92, 30))
    phone.flick("away Goal")
    phone.tap_pitch(8, 30)
    phone.flick("away Wide", (12, 20))
    phone.press("Restart", "Bram", "Penalty stroke", "Now tap")
    phone.flick("Goal")
    phone.press("Foul", "By Bram", "Contact")
    phone.tap_pitch(95, 30)
    phone.sees("Penalty corner to Ada")
    phone.flick("Hit", (88, 30))
    phone.flick("home Saved", (88, 30))
    # A corner with no known spot: the place that is tapped is moved to where one may be taken.
    phone.press("Restart", "Ada")
    phone.tap('label:has([value="corner"])')
    phone.press("Now tap")
    phone.flick("Goal")
    phone.tap_pitch(90, 20)
    assert phone.stored()[-1]["at"] == [100, 5]
    assert phone.needs_no_scrolling()
    state = phone.saved().state()
    assert [state["score"][side]["goals"] for side in ("home", "away")] == [1, 2]
    assert [state["box"][side]["shots"] for side in ("home", "away")] == [3, 3]


def test_the_toss_sets_the_ends_and_keys_move_the_ball(new_match, new_phone):
    phone = new_phone(new_match("hockey"), LAPTOP)
    phone.press("The toss", "Ada", "Right", "Record the toss")
    phone.page.keyboard.type("sh")
    for key in ("ArrowLeft", "ArrowLeft", "Shift+ArrowUp", "9", "h"):
        phone.page.keyboard.press(key)
    flick = phone.stored()[-1]
    assert (flick["to"], flick["figure"]) == ([60, 31], 9)
