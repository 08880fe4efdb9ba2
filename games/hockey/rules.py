"""From one position to the next, for each of hockey's own events."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT, Side
from games.events import Event
from games.hockey import events, flicks, fouls, pitch
from games.hockey.box import ONE
from games.hockey.events import HockeyRules
from games.hockey.position import Position, award, bully, goal
from games.hockey.prompts import CLEARANCE_RESTARTS, out_of_turn


def apply(now: Position, event: Event, rules: HockeyRules) -> Position:
    if rules.detail == "key" and now.due == "flick":
        # Flicks that nobody recorded may have moved the ball since.
        now = replace(now, ball=None)
    return HANDLERS[type(event)](now, event, rules)


def _on_the_ball(now: Position, what: str) -> Side:
    """Return the side that has the ball, in open play or waiting to take a restart."""
    if now.possession is None:
        raise out_of_turn(now, f"{what} comes only once a side has the ball.")
    return now.possession


def _toss(now: Position, event: events.Toss, rules: HockeyRules) -> Position:
    return now


def _bully(now: Position, event: events.Bully, rules: HockeyRules) -> Position:
    if now.due != "bully":
        raise out_of_turn(now, "A bully comes only at the start of a period and after a goal.")
    return award("flick", event.half, event.to, now.box)


def _block(now: Position, event: events.Block, rules: HockeyRules) -> Position:
    blocker = OPPONENT[_on_the_ball(now, "A blocking flick")]
    if not now.blocks_left:
        raise out_of_turn(now, f"{blocker.title()} has no blocking flick left.")
    return replace(
        now,
        box=now.box + ONE[blocker]["blocks"],
        blocks_left=now.blocks_left - 1,
        before_flick=None,
        if_played_on=None,
    )


def _onside(now: Position, event: events.Onside, rules: HockeyRules) -> Position:
    side = _on_the_ball(now, "An on-side flick")
    return replace(
        now,
        box=now.box + ONE[side]["onside_flicks"],
        blocks_left=now.blocks_left + 1,
        onside_figure=None if rules.detail == "key" else event.figure,
        before_flick=None,
        if_played_on=None,
    )


def _clear(now: Position, event: events.Clear, rules: HockeyRules) -> Position:
    if now.due not in CLEARANCE_RESTARTS:
        raise out_of_turn(now, "Figures are flicked clear only at a push-in or a corner.")
    return replace(now, before_flick=None, if_played_on=None)


def _offside(now: Position, event: events.Offside, rules: HockeyRules) -> Position:
    if not rules.offside:
        raise out_of_turn(now, "This match is played without off-side.")
    side = flicks.side_on_the_ball(now, event, "flick", rules.detail == "key")
    other = OPPONENT[side]
    if not pitch.in_half(event.at, other):
        raise Illegal(f"A figure of {side}'s can be off-side only in {other}'s half.")
    if event.defenders_back == 0:
        raise Illegal("Off-side needs a defender besides the keeper back in the 25.")
    free_hit = award("free_hit", other, event.at, now.box + ONE[side]["offsides"])
    return replace(free_hit, anywhere_in_circle=pitch.in_circle(event.at, other))


def _keeper_own_goal(now: Position, event: events.KeeperOwnGoal, rules: HockeyRules) -> Position:
    if rules.detail != "key" and now.due != "flick":
        raise out_of_turn(now, "A keeper's own goal comes only in open play.")
    return goal(OPPONENT[event.by], now.box + ONE[event.by]["own_goals"])


def _ruling(now: Position, event: events.HockeyRuling, rules: HockeyRules) -> Position:
    if event.due == "bully" or event.side is None:
        return bully(now.box)
    return award(event.due, event.side, event.at, now.box)


HANDLERS: dict[type[Event], Callable[[Position, Any, HockeyRules], Position]] = {
    events.Toss: _toss,
    events.Bully: _bully,
    events.Flick: flicks.flick,
    events.Restart: flicks.restart,
    events.Block: _block,
    events.Onside: _onside,
    events.Clear: _clear,
    events.Offside: _offside,
    events.Foul: fouls.foul,
    events.PlayOn: fouls.play_on,
    events.KeeperOwnGoal: _keeper_own_goal,
    events.HockeyRuling: _ruling,
}
