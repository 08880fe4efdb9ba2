import pytest
from msgspec import to_builtins

from basics.sides import Pair
from games.hockey.expected_goals import bin_of, chances, prior
from games.hockey.game import GAME
from games.log import read_log
from games.tally import add_up
from tests.games.hockey.table import (
    END,
    PLAY_ON,
    START,
    bully,
    event,
    flick,
    foul,
    replay,
    restart,
)

ON_PAPER = (
    bully(to=[45, 30]),
    flick(figure=5, to=[70, 30]),
    event("block", figure=2),
    flick(figure=9, to=[90, 30]),
    flick("saved", figure=9, to=[96, 20]),
    flick("goal_line", figure=2, to=[100, 10], deliberate=True),
    restart("penalty_corner", figure=7, to=[87, 30]),
    flick("goal", figure=9, t=61),
    END,
    START,
    bully("away"),
    flick(to=[10, 31]),
    flick("goal", figure=8),
    foul("away", "illegal_flick", figure=8, voids=True),
    restart("free_hit", "miss", figure=3),
)


def recorded(cells):
    return {key: value for key, value in cells.items() if value}


def test_the_box_score_matches_a_log_worked_out_on_paper():
    tally = GAME.tally(replay(*ON_PAPER))
    assert recorded(tally.home["box"]) == {
        "goals": 1,
        "shots": 2,
        "shots_on_target": 2,
        "shot_goals": 1,
        "circle_entries": 1,
        "flicks": 6,
        "match_flicks": 8,
        "touches": 5,
        "hits": 4,
        "longest_move": 2,
        "misses": 1,
        "losses": 2,
        "penalty_corners": 1,
        "penalty_corner_goals": 1,
        "free_hits": 1,
    }
    assert recorded(tally.away["period.2"]) == {
        "flicks": 1,
        "match_flicks": 2,
        "touches": 1,
        "hits": 1,
        "longest_move": 1,
        "fouls": 1,
        "fouls_illegal_flick": 1,
    }
    assert (tally.away["period.1"]["saves"], tally.away["period.1"]["blocks"]) == (1, 1)


def test_figures_and_maps_match_the_same_log():
    home, away = (GAME.tally(replay(*ON_PAPER))[side] for side in ("home", "away"))
    assert recorded(home["figure.9"]) == {
        "flicks": 3,
        "hits": 2,
        "losses": 1,
        "shots": 2,
        "goals": 1,
    }
    assert recorded(away["figure.8"]) == {"fouls": 1}
    assert home["map.shots"] == home["map.shots.9"] == {"18,6": 1, "17,6": 1}
    assert away["map.touches"] == {"0,8": 1, "unknown": 1}
    assert (away["map.fouls"], away["map.shots"]) == ({"18,5": 1}, {})


def test_a_flick_that_stands_after_all_is_counted_again():
    match = replay(*ON_PAPER[:-1], PLAY_ON)
    assert GAME.tally(match).away["map.shots.8"] == {"18,5": 1}
    assert [shot["seq"] for shot in to_builtins(GAME.analyse(match))["shots"]] == [6, 9, 14]


def test_the_shot_list_leaves_out_a_voided_shot():
    saved, scored = to_builtins(GAME.analyse(replay(*ON_PAPER)))["shots"]
    assert (saved["result"], saved["bin"]) == ("saved", "open_play:8-12:0-30")
    assert scored == {
        "seq": 9,
        "period": 1,
        "t": 61,
        "side": "home",
        "figure": 9,
        "at": [87, 30],
        "result": "goal",
        "origin": "penalty_corner",
        "bin": "penalty_corner:12-16:0-30",
    }


def test_what_a_match_did_not_record_is_left_out():
    key = GAME.tally(replay(flick("goal", side="home", at=[90, 30]), detail="key")).home
    assert (key["box"]["shots"], key["box"]["fouls"]) == (1, 0)
    assert not {"flicks", "hits", "match_flicks", "longest_move", "push_ins"} & set(key["box"])
    assert "map.touches" not in key
    assert "circle_entries" not in GAME.tally(replay(bully(), flick())).home["box"]

    result = event("result", score={"home": {"goals": 2}, "away": {"goals": 0}})
    score_only = read_log({"game": "hockey", "events": [result]}).replay()
    assert (GAME.tally(score_only), to_builtins(GAME.analyse(score_only))) == (Pair({}, {}), None)
    assert to_builtins(GAME.insights({}, {})) == {"expected_goals": None}


def test_the_prior_falls_with_distance_angle_and_a_packed_defence():
    def chance(point, origin=None):
        return prior(bin_of(point, origin, from_the_spot=False))

    # Log-odds 0.6 - 0.13 * 10 - 0.012 * 15 = -0.88.
    assert chance((90, 30)) == pytest.approx(0.2932, abs=1e-4)
    assert chance((97, 30)) > chance((90, 30)) > chance((85, 30)) > chance((84, 30)) == 0
    assert chance((90, 30)) > chance((100, 42)) > chance((100, 42), "corner")
    assert prior(bin_of((100, 17), "penalty_corner", from_the_spot=True)) == 0


def test_the_clubs_shots_update_their_own_bin_and_the_level_of_the_rest():
    club = {"xg.shots": {"penalty_stroke": 20}, "xg.goals": {"penalty_stroke": 4}}
    found = chances({"penalty_stroke", "open_play:8-12:0-30", "cannot_score"}, club)
    assert found["penalty_stroke"] == (20 * 0.7 + 4) / 40
    # The odds of 0.4148 are scaled by (4 + 5) / (14 + 5).
    assert found["open_play:8-12:0-30"] == pytest.approx(0.1642, abs=1e-4)
    assert found["cannot_score"] == 0


def test_one_sides_expected_goals_are_the_others_against():
    tally = GAME.tally(replay(*ON_PAPER))
    club = add_up([tally.home, tally.away])
    home, away = (
        to_builtins(GAME.insights(tally[side], club))["expected_goals"] for side in ("home", "away")
    )
    assert home["for"] == away["against"] == round(sum(home["bins"].values()), 2)
    assert (home["shots"], home["goals"], home["club_shots"], away["for"]) == (2, 1, 2, 0)


def test_commentary_tells_the_story():
    names = Pair("Ada", "{Bo}")
    lines = {step.seq: GAME.commentary(step, names) for step in replay(*ON_PAPER).steps()}
    assert lines[6] == "Ada's number 9 shoots, but {Bo}'s keeper saves."
    assert lines[9] == (
        "Goal! Ada's number 9 scores from 13 yards out after the penalty corner. Ada 1, {Bo} 0."
    )
    assert lines[15] == "{Bo} makes an illegal flick. The flick does not stand. Free hit to Ada."
