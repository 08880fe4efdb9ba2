"""What may be sent next."""

from typing import Any

from basics.sides import SIDES
from games.game import Option
from games.hockey.events import FOUL_KINDS, OVER_A_LINE, RESTARTS, HockeyRules
from games.hockey.position import Position
from games.hockey.prompts import CLEARANCE_RESTARTS

_SIDES = list(SIDES)
_IN_PLAY = ["hit", "miss", "intercepted", "saved"]
_FIXED_SPOT = ["penalty_corner", "penalty_stroke"]

BEFORE_THE_MATCH = Option({"type": "toss"}, {"winner": _SIDES})


def legal(now: Position, rules: HockeyRules) -> list[Option]:
    key = rules.detail == "key"
    found = [Option({"type": "bully"}, {"half": _SIDES})] if now.due == "bully" else []
    found += _key_moments(now, rules) if key else _on_the_ball(now, rules)
    if now.due != "bully":
        if now.blocks_left:
            found.append(Option({"type": "block"}))
        found.append(Option({"type": "onside"}))
    if now.due in CLEARANCE_RESTARTS:
        found.append(Option({"type": "clear"}, {"side": _SIDES}))
    if key or now.due == "flick":
        found.append(Option({"type": "keeper_own_goal"}, {"by": _SIDES}))
    if key or now.due != "bully":
        found += _fouls({"type": "foul"}, placed=not key and now.ball is not None)
    else:
        found.append(Option({"type": "foul", "kind": "encroachment"}, {"by": _SIDES}))
    if now.before_flick:
        placed = not key and now.before_flick.ball is not None
        found += _fouls({"type": "foul", "voids": True}, placed=placed)
    if now.if_played_on:
        found.append(Option({"type": "play_on"}))
    return [
        *found,
        Option({"type": "ruling", "due": "bully"}),
        Option({"type": "ruling"}, {"due": ["flick", *RESTARTS], "side": _SIDES}),
    ]


def _on_the_ball(now: Position, rules: HockeyRules) -> list[Option]:
    placed = now.ball is not None
    if now.due == "bully":
        return []
    if now.due != "flick":
        return _flicks({"type": "restart", "kind": now.due}, {}, placed=placed)
    found = _flicks({"type": "flick"}, {}, placed=placed)
    if rules.offside:
        found.append(Option({"type": "offside"}, needs=["at"]))
    return found


def _key_moments(now: Position, rules: HockeyRules) -> list[Option]:
    others = [kind for kind in RESTARTS if kind not in _FIXED_SPOT]
    found = [
        *_flicks({"type": "flick"}, {"side": _SIDES}, placed=False),
        *_flicks({"type": "restart"}, {"side": _SIDES, "kind": _FIXED_SPOT}, placed=True),
        *_flicks({"type": "restart"}, {"side": _SIDES, "kind": others}, placed=False),
    ]
    if rules.offside:
        found.append(Option({"type": "offside"}, {"side": _SIDES}, ["at"]))
    return found


def _flicks(event: dict[str, Any], choose: dict[str, list[Any]], *, placed: bool) -> list[Option]:
    found = [
        Option(event, {**choose, "outcome": [*_IN_PLAY, "goal"] if placed else _IN_PLAY}),
        Option(event, {**choose, "outcome": list(OVER_A_LINE)}, ["to"]),
    ]
    if not placed:
        found.append(Option(event, {**choose, "outcome": ["goal"]}, ["at"]))
    return found


def _fouls(event: dict[str, Any], *, placed: bool) -> list[Option]:
    if placed:
        return [Option(event, {"by": _SIDES, "kind": list(FOUL_KINDS)})]
    others = [kind for kind in FOUL_KINDS if kind != "hand_save"]
    return [
        Option(event, {"by": _SIDES, "kind": others}, ["at"]),
        Option(event, {"by": _SIDES, "kind": ["hand_save"]}),
    ]
