import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.refusal import Illegal, Unreadable
from basics.sides import SIDES
from games.codec import event_json
from games.footy.dice import DICE, dice_table
from games.footy.game import GAME
from tests.games.footy.table import RICH, replay, wild
from tests.games.test_examples import part_of

TWO_SMOTHERS = {"forward": {"goal": 2, "behind": 2, "smother": 2}}


@pytest.mark.parametrize(
    ("rolls", "possession", "zone", "due"),
    [
        ("away:keep", "away", "midfield", "midfield"),
        ("home@midfield handball_w", "home", "wing", "wing"),
        ("home@midfield kick_w", "home", "wing", "pass"),
        ("home@midfield torpedo_f nice_grab", "home", "forward", "forward"),
        ("home@midfield kick_f spoil", "away", "defense", "defense"),
        ("home@midfield kick_f punched_away", "home", "forward", "contest"),
        ("home@midfield kick_w punched_away turnover", "away", "wing", "wing"),
        ("home@wing long_range", "home", "forward", "forward"),
        ("home@wing torpedo_f", "home", "forward", "pass"),
        ("home@wing kick_m screamer", "home", "midfield", "midfield"),
        ("home@wing whistle", "home", "wing", "umpire"),
        ("home@wing whistle push_in_the_back", "home", "wing", "wing"),
        ("home@wing whistle coat_hanger", "home", "forward", "forward"),
        ("home@wing whistle dropping_the_ball", "away", "wing", "wing"),
        ("home@wing whistle holding_the_ball", "away", "wing", "wing"),
        ("home@defense handball_d", "home", "defense", "defense"),
        ("home@defense handball_m", "home", "midfield", "midfield"),
        ("home@defense short_pass_m def_mark", "away", "midfield", "midfield"),
        ("home@defense tackled keep", "home", "defense", "defense"),
        ("home@forward smother keep", "home", "forward", "forward"),
        ("home@forward smother turnover", "away", "defense", "defense"),
        ("home@forward goal", None, "centre", "contest"),
        ("home@wing ball_up", None, "centre", "contest"),
    ],
)
def test_where_each_face_leaves_the_ball(rolls, possession, zone, due):
    state = replay(f"start {rolls}").state()
    assert (state["possession"], state["zone"], state["due"]) == (possession, zone, due)


def home(**counters):
    return {"box": {"home": counters}}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        *[
            (f"{RICH} {ending}", {"stars": 0, **home(stars_expired=3)})
            for ending in ("goal", "behind", "home@forward", "end", "abandon", "forfeit", "result")
        ],
        (f"{RICH} smother keep", {"stars": 3, **home(shots=1, kicks=2)}),
        (f"{RICH} note reroll:spoil", {"possession": "away", **home(marks=0, stars_expired=2)}),
        (f"{RICH} nominate:behind behind", home(goals=1, behinds=0)),
        (f"{RICH} nominate:smother smother", {"zone": "centre", "box": {"away": {"smothers": 0}}}),
        (f"{RICH} nominate:behind smother keep behind", home(goals=0, behinds=1)),
        (f"{RICH} nominate:behind home@forward", {"nominated": None, **home(stars_expired=0)}),
        (f"{RICH} nominate:behind end", {"nominated": None}),
        ("start home:keep bounce bounce reroll:run_bounce", {"stars": 1, **home(stars_earned=2)}),
        (
            "start home:keep bounce whistle player_injured reroll:coat_hanger",
            {"injured": {"home": []}, **home(injuries=0)},
        ),
        (
            "start home@wing whistle player_injured home@midfield whistle player_injured "
            "whistle player_injured away@midfield bounce",
            {"injured": {"home": ["midfield", "wing"], "away": []}, "stars": 1},
        ),
    ],
)
def test_stars_and_injuries(words, expected):
    assert part_of(replay(words).state(), expected) == expected


@pytest.mark.parametrize(
    ("words", "last", "says"),
    [
        ("start", "keep", "`side` has to say who rolled"),
        ("start", "goal", "A centre contest is due"),
        ("start home:keep", "goal", "Home is to roll the yellow Midfield die in midfield"),
        ("start home:keep", "away:whistle", "It is not away's roll"),
        ("start home:keep", {"type": "roll", "face": "kick_f", "die": "wing"}, "blue Wing die"),
        ("start home:keep", "reroll:keep", "needs a star"),
        ("start home:keep bounce whistle reroll:kick_f", "reroll:kick_w", "needs a star"),
        ("start home:keep bounce whistle home@wing", "reroll:kick_w", "straight after"),
        (f"{RICH} smother", "reroll:goal", "but the Forward die"),
        (f"{RICH} nominate:behind", "reroll:spoil", "straight after"),
        (RICH, "reroll:goal", "only the purple Pass die"),
        (RICH, {"type": "reroll", "face": "spoil", "side": "away"}, "Only home can reroll"),
        ("start home@forward", "nominate:behind", "home holds 0"),
        ("start home:keep bounce bounce bounce", "nominate:behind", "just before a shot"),
        (f"{RICH} nominate:behind", "nominate:smother", "already waiting"),
        (RICH, "twin", "only for a nominated face"),
        (f"{RICH} nominate:smother", {"type": "roll", "face": "smother", "twin": True}, "no twin"),
        ("start", "home+goal", "records every roll"),
    ],
)
def test_an_event_out_of_turn_is_refused_with_what_is_due(words, last, says):
    with pytest.raises(Illegal, match=says):
        replay(words, last)


@pytest.mark.parametrize(
    "event",
    [
        "banana",
        "nominate:goal",
        "home@centre",
        {"type": "ruling", "zone": "wing"},
        {"type": "reroll", "face": "behind", "twin": True},
        {"type": "result", "score": {"home": {"goals": 1}, "away": {"points": 1}}},
        {"type": "result", "score": {"home": {"goals": 2, "points": 11}, "away": {"points": 1}}},
    ],
)
def test_what_is_wrong_whatever_the_state_is_unreadable(event):
    with pytest.raises(Unreadable):
        replay("start", event)


def test_key_detail_takes_scores_and_nothing_else():
    state = replay("start home+goal away+behind home+behind", detail="key").state()
    assert [GAME.write_score(state["score"][side]) for side in SIDES] == ["1.1 (7)", "0.1 (1)"]
    for word in ("home:keep", "reroll:keep", "nominate:behind", "ball_up"):
        with pytest.raises(Illegal, match="scores only"):
            replay("start", word, detail="key")


def test_the_basic_rules_have_no_rerolls():
    with pytest.raises(Illegal, match="basic rules"):
        replay("start home:keep bounce whistle reroll:kick_f", advanced=False)


@pytest.mark.parametrize(
    "dice",
    [
        {"black": {"keep": 6}},
        {"contest": {"goal": 6}},
        {"contest": {"keep": 5}},
        {"contest": {}},
        {"contest": {"keep": 7, "turnover": -1}},
        {"contest": {"keep": 2.5, "turnover": 3.5}},
        {"contest": {"keep": True, "turnover": 5}},
    ],
)
def test_dice_are_whole_sides_that_total_six(dice):
    with pytest.raises(Unreadable, match="rules"):
        replay("", dice=dice)


def test_custom_dice_take_every_face_and_may_have_more_twins():
    assert replay(f"{RICH} out_of_bounds", dice=TWO_SMOTHERS).state()["possession"] == "away"
    twin = {"type": "roll", "face": "smother", "twin": True}
    assert replay(f"{RICH} nominate:smother", twin, dice=TWO_SMOTHERS).state()["stars"] == 0
    table = dice_table(TWO_SMOTHERS)
    assert [face["sides"] for face in table["forward"]["faces"]] == [2, 2, 0, 2]
    assert all(sum(face["sides"] for face in table[die]["faces"]) == 6 for die in DICE)


def test_the_server_rolls_each_side_evenly_and_says_so():
    match, rng = replay(f"{RICH} nominate:behind"), Random(1)
    throws = [GAME.throw(match.lifecycle.play, match.rules, "roll", rng) for _ in range(3000)]
    seen = Counter((throw.face, throw.twin) for throw in throws)
    assert seen.pop(("goal", None)) == pytest.approx(1000, rel=0.1)
    assert list(seen.values()) == pytest.approx([500] * 4, rel=0.15)
    assert all(event_json(throw)["rolled"] and match.then([throw]) for throw in throws[:50])


def test_the_server_rerolls_the_last_die_and_only_when_that_is_open():
    match = replay(RICH)
    thrown = GAME.throw(match.lifecycle.play, match.rules, "reroll", Random(1))
    assert match.then([thrown]).state()["box"]["home"]["rerolls"] == 1
    for closed, wanted in ((replay("start"), "reroll"), (replay("start end"), "roll")):
        with pytest.raises(Illegal):
            GAME.throw(closed.lifecycle.play, closed.rules, wanted, Random(1))


@pytest.mark.parametrize("text", ["12.10 (82)", " 12.10", "12 . 10(82)", "12.10.82", "12.10\xa082"])
def test_a_score_is_read_however_it_is_spaced(text):
    assert GAME.read_score(text) == {"points": 82, "goals": 12, "behinds": 10}


@pytest.mark.parametrize(
    "text", ["", "12.", "12.10 (83)", "-1", "1e3", "9" * 5000, "9999.0", "12,10"]
)
def test_what_is_not_a_score_is_refused(text):
    with pytest.raises(Unreadable):
        GAME.read_score(text)


def test_points_alone_are_read_and_written_as_points():
    assert GAME.write_score(GAME.read_score("82")) == "82"


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_every_star_is_accounted_for(seed):
    for match in wild(seed):
        state = match.state()
        for side, box in state["box"].items():
            held = state["stars"] if state["possession"] == side else 0
            gone = box["rerolls"] + 3 * box["nominations"] + box["stars_expired"]
            assert box["stars_earned"] == gone + held


def test_recording_does_not_load_numpy():
    code = "import sys, games.footy.game; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
