"""What a foul earns, voiding a flick, and playing on."""

from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT
from games.hockey import pitch
from games.hockey.box import ONE
from games.hockey.events import RESTARTS, Foul, HockeyRules, PlayOn
from games.hockey.pitch import Point
from games.hockey.position import Position, award, goal, without_takebacks
from games.hockey.prompts import out_of_turn

_ALWAYS_A_FREE_HIT = ("obstruction", "both_hands", "fourth_flick")
_WORTH: dict[str | None, int] = {"penalty_stroke": 2, "penalty_corner": 1}


def foul(now: Position, event: Foul, rules: HockeyRules) -> Position:
    """Return the position after a foul. Raises `Illegal` if it is out of turn or needs a place."""
    key = rules.detail == "key"
    judged_from = now
    if event.voids:
        if now.before_flick is None:
            raise out_of_turn(now, "A foul can only void the flick recorded just before it.")
        judged_from = now.before_flick
    elif now.due == "bully" and not key and event.kind != "encroachment":
        raise out_of_turn(
            now, "Until the ball is in play, the only foul is `encroachment`: a wrong line-up."
        )

    ball = None if key else judged_from.ball
    place = (ball or event.at) if event.kind == "obstruction" else (event.at or ball)
    counted = ONE[event.by]["fouls"] + ONE[event.by][f"fouls_{event.kind}"]
    if event.kind == "hand_save" and event.deliberate:
        return replace(goal(OPPONENT[event.by], judged_from.box + counted), place=place)

    played_on = replace(without_takebacks(now), box=now.box + counted)
    if now.due == "flick" and now.possession == event.by:
        played_on = award("flick", OPPONENT[event.by], now.ball, played_on.box)
    return replace(
        _penalty(without_takebacks(judged_from), event, place),
        box=judged_from.box + counted,
        place=place,
        if_played_on=played_on,
    )


def play_on(now: Position, event: PlayOn, rules: HockeyRules) -> Position:
    """Return the position after the fouled side declines its award. Raises `Illegal`."""
    if now.if_played_on is None:
        raise out_of_turn(now, "Playing on comes straight after a foul that gave no goal.")
    return now.if_played_on


def _penalty(now: Position, event: Foul, place: Point | None) -> Position:
    fouled = OPPONENT[event.by]
    if event.kind == "hand_save":
        return award("penalty_stroke", fouled, None, now.box)
    restart_due = now.due in RESTARTS
    if restart_due and now.possession == fouled:
        if event.at and _WORTH.get(earned := _earns(event, event.at), 0) > _WORTH.get(now.due, 0):
            return award(earned, fouled, None, now.box)
        return now
    if place is None:
        raise Illegal("What this foul earns depends on where it was, so say where (`at`).")
    return award("free_hit" if restart_due else _earns(event, place), fouled, place, now.box)


def _earns(event: Foul, place: Point) -> str:
    """Return the kind of restart that a foul at `place` earns."""
    if event.kind in _ALWAYS_A_FREE_HIT:
        return "free_hit"
    if pitch.in_circle(place, event.by):
        return "penalty_stroke" if event.deliberate else "penalty_corner"
    if event.deliberate and event.kind != "handling" and pitch.in_25(place, event.by):
        return "penalty_corner"
    return "free_hit"
