import pytest

from games.hockey.game import GAME
from tests.games.hockey.table import (
    END,
    START,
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
    ("fields", "expected"),
    [
        ({"outcome": "hit"}, ("flick", "home", None)),
        ({"outcome": "miss", "to": [1, 1]}, ("flick", "away", [20, 10])),
        ({"outcome": "saved", "to": [95, 30], "last_touch": "home"}, ("flick", "away", [95, 30])),
        ({"outcome": "side_line", "to": [40, 30]}, ("push_in", "away", [40, 60])),
        ({"outcome": "side_line", "to": [40, 29.9]}, ("push_in", "away", [40, 0])),
        ({"outcome": "goal_line", "to": [50, 5]}, ("hit_out", "away", [84, 5])),
        (
            {"outcome": "goal_line", "to": [100, 5], "deliberate": True},
            ("hit_out", "away", [84, 5]),
        ),
        ({"outcome": "goal_line", "to": [0, 30]}, ("corner", "away", [0, 60])),
        ({"outcome": "goal_line", "to": [0, 9], "touch_at": [25, 9]}, ("hit_out", "home", [16, 9])),
        (
            {"outcome": "goal_line", "to": [0, 9], "last_touch": "away"},
            ("hit_out", "home", [16, 9]),
        ),
        (
            {"outcome": "goal_line", "to": [100, 9], "last_touch": "away"},
            ("corner", "home", [100, 0]),
        ),
        ({"outcome": "goal"}, ("hit_out", "away", [84, 30])),
    ],
)
def test_what_follows_a_flick_from_homes_25(fields, expected):
    assert up_next(bully(to=[20, 10]), flick(**fields)) == expected


@pytest.mark.parametrize(
    ("fields", "goals"),
    [
        ({"at": [84.1, 32]}, 1),
        ({"at": [100, 47.9]}, 1),
        ({"at": [100, 48]}, 0),
        ({"at": [90.4, 44.8]}, 0),
        ({"at": [10, 30]}, 0),
        ({"at": [90, 30], "figure_at": [50, 30]}, 0),
        ({"at": [90, 30], "figure_at": [50.1, 30], "rolling": True}, 1),
    ],
)
def test_a_goal_needs_the_ball_inside_the_circle(fields, goals):
    now = state(bully(), flick("goal", **fields))
    assert now["score"]["home"] == {"points": goals, "goals": goals}
    assert now["box"]["home"]["disallowed_goals"] == 1 - goals


@pytest.mark.parametrize(
    ("between", "goals"),
    [
        ([], 0),
        ([event("block"), event("onside")], 0),
        ([flick()], 1),
        ([ruling("flick")], 1),
    ],
)
def test_only_the_first_flick_after_a_corner_must_wait_for_the_ball(between, goals):
    shot = flick("goal", at=[90, 30], rolling=True)
    now = state(ruling("penalty_corner"), restart("penalty_corner"), *between, shot)
    assert now["score"]["home"]["goals"] == goals


@pytest.mark.parametrize(
    "outcome", ["hit", "miss", "intercepted", "saved", "side_line", "goal_line"]
)
def test_a_stroke_that_does_not_score_ends_in_a_central_hit_out(outcome):
    stroke = restart("penalty_stroke", outcome, to=[0, 3], last_touch="home")
    now = state(ruling("penalty_stroke", "away"), stroke)
    assert (now["due"], now["possession"], now["ball"]) == ("hit_out", "home", [16, 30])
    assert (now["box"]["away"]["shots"], now["blocks_left"]) == (1, 0)


@pytest.mark.parametrize(
    ("kind", "spot", "at", "taken_from"),
    [
        ("corner", [100, 0], [97, 5], [100, 5]),
        ("corner", None, [60, 55], [100, 55]),
        ("corner", None, None, None),
        ("penalty_corner", [70, 30], None, [100, 15.5]),
        ("penalty_corner", None, [90, 44.5], [100, 44.5]),
        ("free_hit", [10, 30], [12, 30], [10, 30]),
        ("push_in", None, [12, 3], [12, 3]),
    ],
)
def test_where_a_restart_is_taken_from(kind, spot, at, taken_from):
    assert state(ruling(kind, at=spot), restart(kind, "miss", at=at))["ball"] == taken_from


@pytest.mark.parametrize(
    ("events", "breach"),
    [
        ([ruling("free_hit"), restart("free_hit", figure=9), *[flick(figure=9)] * 2], True),
        ([bully(), *[flick(figure=9)] * 3, event("block"), event("onside", figure=2)], True),
        ([bully(), *[flick(figure=9)] * 3, flick()], False),
        ([bully(), *[flick(figure=9)] * 3, ruling("flick")], False),
        ([bully(), flick(figure=9, touched=True), *[flick(figure=9)] * 2], False),
        ([bully(), flick(figure=9, touched=True), *[flick(figure=9)] * 3], True),
        ([ruling("push_in"), restart("push_in", figure=9), event("onside")], True),
        ([ruling("push_in"), restart("push_in", figure=9, touched=True)], False),
        ([ruling("push_in"), restart("push_in", figure=9), flick()], False),
        ([bully(), event("onside", figure=9), event("block")], True),
        ([bully(), event("onside", figure=9), event("onside")], False),
        ([bully(), event("onside", figure=9), flick("miss"), flick("miss")], False),
    ],
)
def test_the_three_breaches_are_foretold_and_penalised(events, breach):
    assert (9 in [barred["figure"] for barred in state(*events)["barred"]]) == breach
    now = state(*events, flick(figure=9, at=[90, 30], shot=True, touched=True))
    assert (now["due"], now["possession"]) == (
        ("free_hit", "away") if breach else ("flick", "home")
    )
    assert (now["box"]["home"]["fouls"], now["box"]["home"]["shots"]) == (breach, not breach)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([flick()], "A bully is due"),
        ([bully(), bully()], "It is home's flick"),
        ([bully(), flick(side="away")], "not away's ball"),
        ([bully(), flick("goal")], "`at`"),
        ([bully(), event("onside", figure=9), flick("goal", figure=9)], "`at`"),
        ([bully(), event("block")], "no blocking flick left"),
        ([bully(), event("toss", winner="home")], "before the match"),
        ([ruling("corner"), restart("push_in")], "A corner is due to home"),
        ([ruling("corner"), restart("corner", at=[100, 5.1])], "within 5 yards"),
        ([ruling("penalty_corner"), restart("penalty_corner", at=[100, 15.6])], "12.5 yards"),
        ([ruling("free_hit"), event("clear", side="away")], "A free hit is due"),
        ([ruling("hit_out"), event("keeper_own_goal", by="home")], "A hit-out is due"),
        ([bully(), event("offside", at=[80, 30], defenders_back=0)], "needs a defender"),
        ([bully(), event("offside", at=[90, 30]), restart("free_hit", at=[84, 30])], "own circle"),
    ],
)
def test_an_event_out_of_turn_is_refused_in_a_players_words(events, words):
    refused = refusal(*events)
    assert refused.code == "illegal"
    assert words in refused.message


@pytest.mark.parametrize(
    "wrong",
    [
        flick("side_line"),
        restart("corner", "goal_line"),
        flick(to=[100.1, 0]),
        flick(at=[1, 2, 3]),
        flick(at=[float("nan"), 2]),
        flick(figure=12),
        event("ruling", due="corner"),
        event("result", score={"home": {"goals": 1, "points": 2}, "away": {"goals": 0}}),
    ],
)
def test_what_is_wrong_in_any_state_is_unreadable(wrong):
    assert refusal(wrong).code == "unreadable"


def test_off_side_can_be_switched_off():
    assert (
        "without off-side" in refusal(bully(), event("offside", at=[80, 3]), offside=False).message
    )
    assert "off-side" in " ".join(state(bully())["reminders"])
    assert "off-side" not in " ".join(state(bully(), offside=False)["reminders"])


def test_a_break_forgets_the_position():
    now = state(bully(), flick(figure=9, to=[60, 30]), END)
    assert (now["ball"], now["blocks_left"], now["run"], now["reminders"]) == (None, 0, None, [])
    assert refusal(bully(), flick(), END, START, foul("home", at=[1, 1], voids=True))


def test_a_score_is_read_as_goals():
    assert GAME.read_score(" 3 ") == {"goals": 3}
    assert GAME.write_score({"goals": 3}) == "3"
