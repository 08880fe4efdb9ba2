import pytest

from tests.games.hockey.table import (
    NOTE,
    PLAY_ON,
    bully,
    event,
    flick,
    foul,
    refusal,
    restart,
    ruling,
    state,
    up_next,
)


@pytest.mark.parametrize(
    ("due", "spot", "called", "expected"),
    [
        ("flick", None, foul("away", "hand_save"), ("penalty_stroke", "home", [93, 30])),
        ("flick", [90, 30], foul("away", "handling"), ("penalty_corner", "home", [100, 15.5])),
        ("flick", [90, 30], foul("home", deliberate=True), ("free_hit", "away", [90, 30])),
        ("flick", [75, 30], foul("away", deliberate=True), ("free_hit", "home", [75, 30])),
        ("flick", [90, 30], foul("away", "both_hands"), ("free_hit", "home", [90, 30])),
        ("flick", None, foul("away", "obstruction", at=[9, 9]), ("free_hit", "home", [9, 9])),
        ("free_hit", [90, 30], foul("away", deliberate=True), ("free_hit", "home", [90, 30])),
        ("corner", None, foul("away", "encroachment"), ("corner", "home", None)),
        ("corner", None, foul("away", "obstruction", at=[95, 30]), ("corner", "home", None)),
        (
            "penalty_corner",
            None,
            foul("away", at=[95, 30], deliberate=True),
            ("penalty_stroke", "home", [93, 30]),
        ),
        ("penalty_stroke", None, foul("away", at=[95, 30]), ("penalty_stroke", "home", [93, 30])),
        ("hit_out", [16, 30], foul("home", "hand_save"), ("penalty_stroke", "away", [7, 30])),
        ("hit_out", None, foul("home", at=[5, 30], deliberate=True), ("free_hit", "away", [5, 30])),
    ],
)
def test_what_a_foul_earns(due, spot, called, expected):
    assert up_next(ruling(due, at=spot), called) == expected


def test_a_foul_leaves_the_choice_of_spot_after_an_off_side():
    events = [bully(), event("offside", at=[92, 30]), foul("home", "encroachment")]
    assert state(*events, restart("free_hit", "miss", at=[88, 25]))["ball"] == [88, 25]


def test_playing_on_restores_blocks_and_the_run():
    events = [bully(), *[flick(figure=9, to=[60, 30])] * 3, foul("away"), NOTE]
    assert state(*events)["play_on_for"] == "home"
    now = state(*events, PLAY_ON)
    assert (now["blocks_left"], now["run"]) == (1, {"figure": 9, "flicks": 3})
    assert (now["box"]["away"]["fouls"], now["play_on_for"]) == (1, None)


def test_playing_on_leaves_a_restart_with_the_offender():
    events = [ruling("push_in", at=[40, 0]), foul("home", "over_line"), PLAY_ON]
    assert up_next(*events) == ("push_in", "home", [40, 0])


def test_voiding_a_breach_counts_one_foul_and_playing_on_counts_both():
    events = [bully(), *[flick(figure=9, to=[60, 30])] * 4, NOTE, foul("home", voids=True)]
    voided, stood = state(*events)["box"]["home"], state(*events, PLAY_ON)["box"]["home"]
    assert (voided["flicks"], voided["fouls"]) == (3, 1)
    assert (stood["flicks"], stood["fouls"]) == (4, 2)


@pytest.mark.parametrize(
    ("outcome", "by", "has_the_ball"),
    [("hit", "home", "away"), ("hit", "away", "home"), ("intercepted", "away", "home")],
)
def test_playing_on_after_a_void_is_judged_from_where_the_flick_left(outcome, by, has_the_ball):
    events = [bully(to=[45, 30]), flick(outcome, to=[60, 20]), foul(by, voids=True), PLAY_ON]
    assert up_next(*events) == ("flick", has_the_ball, [60, 20])


def test_a_deliberate_hand_save_that_voids_a_goal_gives_one_goal():
    hand = foul("away", "hand_save", deliberate=True, voids=True)
    now = state(bully(), flick("goal", at=[90, 30]), hand)
    assert (now["score"]["home"]["goals"], now["box"]["home"]["shots"]) == (1, 0)


@pytest.mark.parametrize(
    "events",
    [
        [foul("home", at=[9, 9])],
        [bully(), foul("home", at=[9, 9], voids=True)],
        [bully(), flick(), event("block"), foul("home", at=[9, 9], voids=True)],
        [bully(), flick(), foul("away", at=[9, 9]), foul("home", at=[9, 9], voids=True)],
        [bully(), flick(), foul("away", at=[9, 9]), PLAY_ON, foul("home", at=[9, 9], voids=True)],
        [bully(), flick(to=[60, 30]), foul("home", voids=True)],
        [bully(), foul("away", at=[9, 9]), PLAY_ON, PLAY_ON],
        [bully(), foul("away", at=[95, 30]), event("clear", side="away"), PLAY_ON],
        [bully(), *[flick(figure=9)] * 4, PLAY_ON],
        [ruling("free_hit"), foul("home")],
    ],
)
def test_fouls_and_play_on_out_of_turn_are_illegal(events):
    assert refusal(*events).code == "illegal"
