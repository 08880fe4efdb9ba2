"""A match's plays add up to its box score, whatever was undone, amended or voided."""

from contextlib import suppress
from itertools import chain
from random import Random

import numpy as np
import pytest

from basics.refusal import Illegal
from basics.sides import OPPONENT, SIDES, Pair
from games.codec import event_json
from games.footy.game import GAME as FOOTY
from games.hockey.game import GAME as HOCKEY
from games.registry import all_games
from games.tally import MILLION
from stats.plays.packing import pack
from stats.plays.table import PlayTable, StoredMatch, columns_of
from tests.games.hockey import table as hockey
from tests.games.pennies import Pennies
from tests.games.random_logs import offered, random_events, send, send_offered, start

THROWS, FLICKS = ("roll", "reroll"), ("flick", "restart")
STOOD = ("goal", "behind", "kept", "lost")
ZONES = ("defense", "midfield", "wing", "forward")
# For each counter, the plays that it counts.
OWN = {
    "footy": {
        "goals": {"outcome": ("goal",)},
        "behinds": {"outcome": ("behind",)},
        "shots": {"die": ("forward",)},
        "rolls": {"zone": ZONES, "outcome": STOOD},
        "turnovers": {
            "zone": ZONES,
            "outcome": ("lost",),
            "die": (*ZONES, "pass", "umpire", "contest"),
        },
        "bounces": {"face": ("run_bounce",), "outcome": STOOD},
        "handballs": {"face": ("handball_d", "handball_m", "handball_w"), "outcome": STOOD},
        "rerolls": {"type": ("reroll",)},
        "nominations": {"type": ("nominate",)},
    },
    "hockey": {
        "goals": {"points": (1,)},
        "shots": {"shot": (True,)},
        "shots_on_target": {"outcome": ("goal", "saved")},
        "shot_goals": {"outcome": ("goal",)},
        "disallowed_goals": {"outcome": ("disallowed",)},
        "flicks": {"type": FLICKS},
        "hits": {"hit": (True,)},
        "misses": {"outcome": ("miss",)},
        "losses": {"loss": (True,)},
        "blocks": {"type": ("block",)},
        "onside_flicks": {"type": ("onside",)},
        "offsides": {"type": ("offside",)},
        "own_goals": {"type": ("keeper_own_goal",)},
        "penalty_corners": {"kind": ("penalty_corner",)},
        "fouls_contact": {"kind": ("contact",)},
    },
}
OPPONENTS = {
    "footy": {
        "intercept_marks": {"face": ("def_mark",), "outcome": STOOD},
        "tackles": {"face": ("tackled", "holding_the_ball"), "outcome": STOOD},
    },
    "hockey": {"saves": {"outcome": ("saved",)}, "interceptions": {"outcome": ("intercepted",)}},
}


def table_of(replay):
    game = replay.game
    rows = pack(game, game.plays(replay, game.analyse(replay)))
    match = StoredMatch(1, None, 10, 20, replay.rules.detail, True, False, rows)
    return PlayTable(game, [match], game.learnt_values({}))


def rows_of(replay, *keys):
    table = table_of(replay)
    return list(zip(*(table.cells(key, np.arange(len(table))) for key in keys), strict=True))


def check_adds_up(replay):
    game, table, play = replay.game, table_of(replay), replay.lifecycle.play
    for side in SIDES:
        own = table.meeting({"side": [side]})
        assert table["points"][own].sum() == game.score(play)[side].points
        for by, counters in ((side, OWN), (OPPONENT[side], OPPONENTS)):
            for key, conditions in counters.get(game.key, {}).items():
                counted = table.meeting(conditions | {"side": [by]}).sum()
                assert counted == game.box(play)[side][key], key
    if game is FOOTY and "luck" in (tally := game.tally(replay).home):
        luck = [(1 if s == "home" else -1) * (n or 0) for s, n in rows_of(replay, "side", "luck")]
        assert sum(luck) == pytest.approx(tally["luck"]["dice"] / MILLION, abs=0.05)


def amended(replay, rng):
    for _ in range(30):
        step = rng.choice(replay.steps())
        with suppress(Illegal):
            events = [event_json(step.event)] * rng.randrange(3)
            replay = send(replay, {"type": "amend", "target": step.seq, "events": events})
    return replay


@pytest.mark.parametrize("detail", ["full", "key"])
@pytest.mark.parametrize("game", [FOOTY, HOCKEY], ids=["footy", "hockey"])
def test_plays_add_up_in_simulated_and_random_logs(game, detail):
    opening = start(game, detail=detail)
    for seed in range(4):
        whole = opening.then(game.simulate(opening.rules, Pair(0.7, 0.4), Random(seed)))
        *_, (_, wild) = random_events(opening, seed, 150, {"run_bounce": 6, "foul": 0.2})
        for replay in (whole, wild):
            check_adds_up(replay)
            check_adds_up(amended(replay, Random(seed)))


def test_a_game_that_describes_no_plays_still_has_them():
    replay = send(start(Pennies()), {"type": "period_start"})
    for turn in range(12):
        own = [
            each
            for each in offered(replay)
            if each[0]["type"] in columns_of(replay.game)["type"].values
        ]
        _, replay = send_offered(replay, *own[turn % len(own)])
    assert len(table_of(replay)) == 12
    check_adds_up(replay)


def test_a_reroll_leaves_the_roll_that_it_took_back_marked():
    faces = ["run_bounce", "kick_f", "def_mark"]
    replay = send(
        start(FOOTY),
        {"type": "period_start"},
        {"type": "roll", "side": "away", "face": "keep", "t": 1.5},
        *({"type": "roll", "face": face} for face in faces),
        {"type": "note", "text": "Not that."},
        {"type": "reroll", "face": "screamer"},
        {"type": "roll", "face": "goal"},
        {"type": "roll", "side": "home", "face": "turnover"},
    )
    keys = "seq", "player", "die", "zone", "stars", "outcome", "points", "score_against", "state"
    assert rows_of(replay, *keys) == [
        (2, 20, "contest", "centre", 0, "kept", 0, 0, "level"),
        (3, 20, "midfield", "midfield", 0, "kept", 0, 0, "level"),
        (4, 20, "midfield", "midfield", 1, "kept", 0, 0, "level"),
        (5, 20, "pass", "forward", 1, "rerolled", 0, 0, "level"),
        (7, 20, "pass", "forward", 1, "kept", 0, 0, "level"),
        (8, 20, "forward", "forward", 0, "goal", 6, 0, "level"),
        (9, 10, "contest", "centre", 0, "lost", 0, 6, "trailing"),
    ]
    (t, _), *_, (_, goal), _ = rows_of(replay, "t", "luck")
    assert (t, goal > 0) == (1.5, True)


GOAL = hockey.flick("goal", at=[8, 25], figure=9)
VOIDED = hockey.foul("away", voids=True, at=[8, 25])
SHOT = (3, "away", "flick", 1)


@pytest.mark.parametrize(
    ("events", "rows"),
    [
        ([GOAL], [SHOT]),
        ([GOAL, VOIDED], [(4, "away", "foul", 0)]),
        ([GOAL, VOIDED, hockey.PLAY_ON], [SHOT, (4, "away", "foul", 0)]),
        (
            [GOAL, hockey.foul("home", "hand_save", deliberate=True, voids=True)],
            [(4, "home", "foul", 0), (4, "away", "awarded_goal", 1)],
        ),
        (
            [hockey.event("keeper_own_goal", by="home")],
            [(3, "home", "keeper_own_goal", 0), (3, "away", "awarded_goal", 1)],
        ),
    ],
)
def test_a_hockey_goal_goes_to_its_scorer_unless_it_is_voided(events, rows):
    replay = hockey.replay(hockey.bully("away"), *events)
    assert rows_of(replay, "seq", "side", "type", "points")[1:] == rows
    check_adds_up(replay)


def test_a_place_is_as_its_player_sees_it():
    replay = hockey.replay(hockey.bully("away"), GOAL)
    found = rows_of(replay, "x", "y", "zone", "square", "figure", "shot_bin")[1]
    assert found == (92, 35, "their_circle", "J4", 9, "open_play:8-12:30-60")


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_measures_and_questions_name_only_what_the_plays_have(game):
    table, measures = table_of(start(game)), {each.key: each for each in game.measures}
    for measure in measures.values():
        table.meeting({**measure.among, **measure.share})
    for question in game.questions:
        assert question.measure in measures
        assert set(chain([question.split], question.filters)) <= set(table.columns)
    assert all(len(column.values) <= 127 for column in table.columns.values())
