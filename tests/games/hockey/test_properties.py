"""What holds for any log: the simulator's, and wild ones of whatever the rules accept."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from msgspec import to_builtins

from basics.refusal import Refusal
from basics.sides import SIDES, Pair
from games.codec import codec_for
from games.events import type_of
from games.hockey.counters import FOULS, RESTART_NAMES
from games.hockey.events import FOUL_KINDS, RESTARTS, HockeyRules, Outcome
from games.hockey.game import GAME
from games.hockey.tally import FIGURE_LINE, MAPS
from games.replay import Replay
from games.tally import add_up
from tests.games.hockey.table import END, NOTE, PLAY_ON, START, event, replay

POINTS = [[x, y] for x in (0, 7, 16, 25, 50, 75, 84, 93, 100) for y in (0, 15.5, 30, 40, 60)]


def wild_event(rng):
    def maybe(choices, chance=0.5):
        return rng.choice(choices) if rng.random() < chance else None

    side, figure, at = rng.choice(SIDES), maybe([9, 9, 9, 4], 0.8), maybe(POINTS)
    flick = {
        "outcome": rng.choice([*get_args(Outcome), *["hit"] * 6]),
        "side": maybe(SIDES, 0.7),
        "figure": figure,
        "at": at,
        "to": maybe(POINTS, 0.8),
        "last_touch": maybe(SIDES),
        **{flag: maybe([True], 0.15) for flag in ("shot", "rolling", "touched", "deliberate")},
    }
    flags = {"voids": maybe([True]), "deliberate": maybe([True], 0.2)}
    return rng.choice(
        [
            *[event("flick", **flick)] * 8,
            *(event("restart", kind=kind, **flick) for kind in RESTARTS),
            *[event("foul", by=side, kind=rng.choice(FOUL_KINDS), at=at, figure=figure, **flags)]
            * 2,
            *[PLAY_ON] * 4,
            event("bully", half=side, to=at),
            event("block", figure=figure),
            event("onside", figure=figure),
            event("clear", side=side),
            event("offside", side=side, at=at),
            event("keeper_own_goal", by=side),
            event("ruling", due=rng.choice(["bully", "flick", *RESTARTS]), side=side, at=at),
            rng.choice([NOTE, NOTE, START, END, event("undo")]),
        ]
    )


def wild_match(seed, detail):
    rng, match = Random(seed), replay(detail=detail, periods=20)
    for _ in range(500):
        with suppress(Refusal):
            match = match.then([codec_for(GAME).read_event(wild_event(rng))])
    return match


def simulated(seed, skill=(0.5, 0.5), **options):
    rules = HockeyRules(**options)
    return Replay.start(GAME, rules).then(GAME.simulate(rules, Pair(*skill), Random(seed)))


def totals(tally, prefix):
    return add_up({"box": cells} for name, cells in tally.items() if name.startswith(prefix))["box"]


@pytest.mark.parametrize("detail", ["full", "key"])
@pytest.mark.parametrize("seed", range(15))
def test_maps_figures_periods_and_shots_add_up_to_the_box_score(seed, detail):
    for match in (wild_match(seed, detail), simulated(seed, detail=detail)):
        tallies, shots = GAME.tally(match), to_builtins(GAME.analyse(match))["shots"]
        for side in SIDES:
            tally, box = tallies[side], tallies[side]["box"]
            assert box.items() <= match.state()["box"][side].items()
            periods = [{"box": tally[f"period.{n + 1}"]} for n in range(match.lifecycle.period)]
            assert add_up(periods, ["longest_move"])["box"] == box
            for kind in set(MAPS) & set(box):
                assert sum(tally[f"map.{kind}"].values()) == box[kind]
            line = {key: box[key] for key in FIGURE_LINE if key in box}
            assert totals(tally, "figure.") == {**line, "goals": box["shot_goals"]}
            assert sum(box[f"fouls_{kind}"] for kind in FOULS) == box["fouls"]
            assert sum(shot["side"] == side for shot in shots) == box["shots"]
            assert sum(tally.get("xg.goals", {}).values()) == box["shot_goals"]
            assert "cannot_score" not in tally.get("xg.goals", {})


@pytest.mark.parametrize("detail", ["full", "key"])
def test_every_event_has_its_commentary(detail):
    for seed in range(10):
        for step in wild_match(seed, detail).steps():
            if type(step.event) in GAME.event_types:
                line = GAME.commentary(step, Pair("Ada", "Bo"))
                assert line[0].isupper() and line.endswith(".") and "None" not in line


def test_the_simulator_is_seeded_and_uses_the_whole_game():
    matches = [simulated(seed, (0.8, 0.2)) for seed in range(40)]
    assert simulated(0, (0.8, 0.2)).state() == matches[0].state()
    used = {type(step.event) for match in matches for step in match.steps()}
    assert {type_of(kind) for kind in set(GAME.event_types) - used} == {"ruling"}
    box = add_up(GAME.tally(match)[side] for match in matches for side in SIDES)["box"]
    assert all(box[f"{kind}s"] for kind in RESTART_NAMES)
    assert 2 < box["goals"] / len(matches) < 8
    assert sum(match.state()["winner"] == "home" for match in matches) > 28


@pytest.mark.parametrize("seed", range(10))
def test_a_simulated_match_finishes_with_the_same_score_at_either_detail(seed):
    options = {"extra_time": True, "period_minutes": 0.1 + seed, "offside": seed % 2 == 0}
    full, key = (simulated(seed, detail=detail, **options).state() for detail in ("full", "key"))
    assert full["winner"] in SIDES
    assert (key["status"], key["score"]) == ("finished", full["score"])
