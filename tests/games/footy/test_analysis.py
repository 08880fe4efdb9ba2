from collections import Counter
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from basics.refusal import Refusal
from benchmarks import calibration
from games.footy import throw
from games.footy.analysis.guide import star_guide
from games.footy.analysis.solver import solve
from games.footy.events import FootyRules, Nominate
from games.footy.fairness import check_dice, chi_square_tail
from games.footy.game import GAME
from games.footy.rules import apply
from games.footy.simulator import play_match
from games.replay import Replay
from games.tally import MILLION
from tests.games.footy.table import RICH, replay, simulated, wild

RULES = FootyRules()
STARRY = {"midfield": {"run_bounce": 3, "whistle": 2, "kick_f": 1}, "pass": {"screamer": 6}}


def equity(words, **rules):
    return GAME.evaluate(replay(words, **rules))["equity"]


@pytest.mark.parametrize(
    ("reach", "published"),
    [
        ("home@defense {}", [-0.0507, 0.2384, 1.1007, 2.3117]),
        ("home@midfield {}", [0.8445, 0.8876, 1.5968, 2.6680]),
        ("home@wing {} long_range", [2.5777, 2.3938, 2.5134, 3.4335]),
    ],
)
def test_equity_matches_the_table_in_the_rules(reach, published):
    basic = equity("start " + reach.format(""), advanced=False)
    starred = [equity("start " + reach.format("bounce " * stars)) for stars in (0, 1, 3)]
    assert [basic, *starred] == pytest.approx(published, abs=0.0005)


def test_equity_at_the_centre_in_a_break_and_with_a_nomination_waiting():
    assert (equity("start"), equity("start end"), equity("start", detail="key")) == (0, None, None)
    assert equity(f"{RICH} nominate:out_of_bounds") == equity(RICH)
    assert equity(f"{RICH} nominate:behind") == pytest.approx(equity(RICH) - 1 / 6, abs=1e-5)
    assert equity("start home:keep " + "bounce " * 50) == pytest.approx(3.905, abs=0.001)


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("start home:keep bounce bounce", {}),
        ("start home:keep whistle player_injured", {"dice": STARRY}),
        ("start home@defense", {"advanced": False}),
    ],
)
def test_equity_matches_playing_on_to_the_next_goal_by_the_rules(words, rules):
    match, rng, margins = replay(words, "note", **rules), Random(1), []
    solution, rules = solve(match.rules), match.rules
    for _ in range(3000):
        play = apply(match.lifecycle.play, throw.roll(match.lifecycle.play, rules, rng), rules)
        while play.possession:
            if (choice := solution.best_choice(play)) in (None, "reroll"):
                event = (throw.reroll if choice else throw.roll)(play, rules, rng)
            else:
                event = Nominate(face=choice)
            play = apply(play, event, rules)
        margins.append(play.points("home") - play.points("away"))
    error = stdev(margins) / len(margins) ** 0.5
    assert GAME.evaluate(match)["equity"] == pytest.approx(fmean(margins), abs=3 * error)


@pytest.mark.parametrize(
    "rules",
    [
        {"advanced": False, "dice": {"forward": {"behind": 6}}},
        {"dice": {"midfield": {"handball_w": 6}, "wing": {"fumble": 6}}},
    ],
)
def test_dice_with_no_goal_are_recorded_but_not_analysed(rules):
    match = replay("start home:keep", **rules)
    with pytest.raises(Refusal, match="No goal can come"):
        GAME.evaluate(match)
    assert "No goal can come" in to_builtins(GAME.analyse(match))["unavailable"]
    tally = GAME.tally(match).home
    assert tally["matches"]["unsolvable"] == 1 and "luck" not in tally


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([{}, {}, {"advanced": False}, {"dice": STARRY}]))
def test_the_parts_add_up_to_the_margin_exactly(seed, rules):
    for match in (*wild(seed, **rules)[9::22], simulated(seed, **rules)):
        if found := to_builtins(GAME.analyse(match)):
            score = match.state()["score"]
            margin = score["home"]["points"] - score["away"]["points"]
            assert (
                sum(round(part * MILLION) for part in found["parts"].values()) == margin * MILLION
            )
            assert all(0 <= chance <= 1 for chance in found["win_probability"]["home"])


def test_each_part_of_the_margin_has_its_own_cause():
    parts = to_builtins(GAME.analyse(replay("start home:keep end")))["parts"]
    assert (parts["dice"], parts["cut_short"]) == pytest.approx((0.8876, -0.8876), abs=0.0005)
    parts = to_builtins(GAME.analyse(replay("start home@forward goal away:keep")))["parts"]
    assert (parts["cut_short"], parts["in_play"]) == pytest.approx((2.3938, 0.8876), abs=0.0005)
    assert (
        to_builtins(GAME.analyse(replay("start home@forward goal result")))["parts"]["official"]
        == 11
    )


@pytest.mark.parametrize(
    ("words", "seq", "kind", "best"),
    [
        ("start home@wing bounce fumble note bounce", 4, "missed_reroll", "reroll"),
        ("start home@wing bounce long_range reroll:fumble", 5, "wasted_reroll", "play_on"),
        (f"{RICH} goal", 8, "missed_nomination", "out_of_bounds"),
        (f"{RICH} nominate:behind", 8, "wrong_nomination", "out_of_bounds"),
    ],
)
def test_a_mistake_is_named_and_placed(words, seq, kind, best):
    match = replay(words)
    (mistake,) = to_builtins(GAME.analyse(match))["mistakes"]
    assert [mistake[key] for key in ("seq", "side", "mistake", "best")] == [seq, "home", kind, best]
    assert (
        to_builtins(GAME.insights(GAME.tally(match).home, {}))["decisions"]["usual_mistake"] == kind
    )


def test_a_reroll_that_the_siren_prevents_is_no_mistake():
    assert to_builtins(GAME.analyse(replay("start home@wing bounce fumble end")))["mistakes"] == []


@pytest.mark.parametrize("habit", ["never", "always"])
def test_the_solver_makes_no_error_and_beats_a_habit(habit):
    choose, rng = calibration.solver_against(habit), Random(1)
    matches = [Replay.start(GAME, RULES).then(play_match(RULES, choose, rng)) for _ in range(120)]
    wins = Counter(match.state()["winner"] for match in matches)
    assert wins["home"] > 1.2 * wins["away"]
    for match in matches[:20]:
        sides = to_builtins(GAME.analyse(match))["sides"]
        assert sides["home"]["cost"] == 0 < sides["away"]["cost"]


def test_win_probability_is_calibrated():
    # Short matches, as it is their number that narrows the error. benchmarks/ plays whole ones.
    tenths = calibration.win_probability(1000, FootyRules(periods=2, period_minutes=2))
    assert max(abs(said - won) for said, won, _ in tenths) < 0.05


def test_win_probability_knows_what_the_last_roll_can_do():
    def chance(words):
        last = {"type": "ruling", "side": "home", "zone": "forward", "t": 299}
        return to_builtins(GAME.analyse(replay(words, last, periods=1)))["win_probability"]["home"][
            -1
        ]

    assert chance("start away@forward behind") == 0.5
    assert chance("start away@forward goal") == 0.167
    assert chance("start away@forward goal away@forward behind") == 0


def test_win_probability_at_key_detail_runs_from_even_to_the_result():
    chances = to_builtins(GAME.analyse(replay("start away+goal end", detail="key", periods=1)))
    first, behind, last = chances["win_probability"]["home"]
    assert first == 0.5 > behind > last == 0


def test_the_guide_says_to_reroll_a_lost_ball_and_keep_a_mark():
    guide = to_builtins(star_guide(RULES))
    gains = {(row["zone"], row["face"]): row["gain"][0] for row in guide["rerolls"]}
    assert gains["wing", "fumble"] == pytest.approx(2 * guide["equity"]["wing"][0], abs=1e-5)
    assert gains["forward", "good_mark"] < 0


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (7.815, 3), (9.488, 4), (11.07, 5)])
def test_the_chi_square_tail_matches_the_printed_tables(statistic, freedom):
    assert chi_square_tail(statistic, freedom) == pytest.approx(0.05, abs=0.0001)


def test_the_dice_test_flags_a_loaded_die_and_seldom_a_fair_set():
    assert calibration.flagged_sets(1000, 120) <= 0.06
    assert calibration.flagged_sets(100, 600, loaded=True) > 0.95


def test_the_dice_test_says_when_it_cannot_tell():
    tally = GAME.tally(replay("start home:keep handball_w torpedo_f")).home
    verdicts = {
        d["die"]: d["verdict"]
        for d in to_builtins(check_dice(tally["throws"], tally["throws.sides"]))
    }
    assert verdicts.pop("wing") == "other_die"
    assert set(verdicts.values()) == {"too_few"}
