"""What holds for any legal log of any game."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.sides import SIDES, Pair
from games.codec import codec_for, write_event
from games.registry import all_games
from games.replay import Replay
from tests.games import pennies
from tests.games.random_logs import offered, random_events, send, send_offered, start

GAMES = {**all_games(), "pennies": pennies.GAME}
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
any_log = given(seed=st.integers(0, 10**6), detail=st.sampled_from(["full", "full", "key"]))
few = settings(max_examples=10)


def without_version(match):
    return {**match.state(), "version": None}


@each_game
@few
@any_log
def test_everything_in_legal_is_accepted(game, seed, detail):
    for _, match in random_events(start(game, detail=detail), seed, 40):
        for event, needs in offered(match):
            assert send_offered(match, event, needs)[1].version == match.version + 1


@each_game
@few
@any_log
def test_an_undo_restores_the_state_before(game, seed, detail):
    opening = before = start(game, detail=detail)
    for event, match in random_events(opening, seed, 60):
        if event["type"] != "undo":
            for undo in ({"type": "undo"}, {"type": "undo", "back_to": before.version}):
                assert without_version(send(match, undo)) == without_version(before)
        before = match


@each_game
@few
@any_log
def test_one_by_one_equals_the_lot_and_what_is_stored(game, seed, detail):
    opening, codec = start(game, detail=detail), codec_for(game)
    events, matches = zip(*random_events(opening, seed, 80), strict=True)
    stored = codec.read_stored([write_event(event) for event in codec.read_events(list(events))])
    assert matches[-1].state() == send(opening, *events).state() == opening.then(stored).state()


@each_game
@few
@any_log
def test_amending_an_event_to_itself_changes_nothing(game, seed, detail):
    events, matches = zip(*random_events(start(game, detail=detail), seed, 60), strict=True)
    match = send(matches[-1], {"type": "note", "text": "So that something stands"})
    target = min(match.in_force(), key=lambda seq: abs(seq - 30))
    same = events[target - 1] if target <= len(events) else {"type": "note", "text": "Again"}
    amended = send(match, {"type": "amend", "target": target, "events": [same]})
    assert without_version(amended) == without_version(match)
    assert game.tally(amended) == game.tally(match)


@pytest.mark.parametrize("game", [GAMES["footy"], GAMES["hockey"]], ids=["footy", "hockey"])
@pytest.mark.parametrize("detail", ["full", "key"])
def test_a_simulated_match_is_seeded_finishes_and_survives_storage(game, detail):
    codec = codec_for(game)
    rules = codec.read_rules({"detail": detail, "extra_time": True})
    events = game.simulate(rules, Pair(0.7, 0.3), Random(1))
    assert events == game.simulate(rules, Pair(0.7, 0.3), Random(1))
    stored = codec.read_stored([write_event(event) for event in events])
    assert Replay.start(game, rules).then(stored).state()["winner"] in SIDES
