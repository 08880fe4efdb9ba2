"""A match's shots, for the shot map and for expected goals."""

from typing import Any

from games.game import PlayedMatch
from games.hockey import pitch
from games.hockey.actions import Action, actions, origin_of
from games.hockey.events import AtTheBall, Restart
from games.hockey.expected_goals import bin_of

_RESULTS = {"goal": "disallowed", "saved": "saved", "intercepted": "blocked"}


def analyse(replay: PlayedMatch) -> dict[str, Any] | None:
    if not replay.lifecycle.period:
        return None
    return {"shots": [_as_json(one) for one in actions(replay.steps()) if "shots" in one.counts]}


def shot_bin(shot: Action) -> str:
    seen = pitch.as_seen_by(shot.side, shot.place) if shot.place else None
    return bin_of(seen, origin_of(shot), from_the_spot=isinstance(shot.step.event, Restart))


def _as_json(shot: Action) -> dict[str, Any]:
    step, event = shot.step, shot.step.event
    assert isinstance(event, AtTheBall)
    return {
        "seq": step.seq,
        "period": step.after.period,
        "t": event.t,
        "side": shot.side,
        "figure": shot.figure,
        "at": list(shot.place) if shot.place else None,
        "result": "goal" if "goals" in shot.counts else _RESULTS.get(event.outcome, "missed"),
        "origin": origin_of(shot),
        "bin": shot_bin(shot),
    }
