"""A flick at the ball, in open play or as a restart, and what follows from it."""

from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT, SIDES, Side
from games.hockey import pitch
from games.hockey.box import ONE, count
from games.hockey.events import CORNERS, AtTheBall, Flick, HockeyRules, Offside, Restart
from games.hockey.pitch import Point
from games.hockey.position import Position, award, breach_by, goal, without_takebacks
from games.hockey.prompts import out_of_turn
from games.packed import Box

_HIT = {side: ONE[side]["flicks"] + ONE[side]["touches"] + ONE[side]["hits"] for side in SIDES}


def side_on_the_ball(now: Position, event: AtTheBall | Offside, due: str, key: bool) -> Side:
    """The side that plays `event`, which at full detail needs `due` to be due."""
    if key:
        if event.side is None:
            raise Illegal("This match records key moments only, so say which `side` it was.")
        return event.side
    side = now.possession
    if now.due != due or side is None:
        raise out_of_turn(now, "That is not due.")
    if event.side is not None and event.side != side:
        raise out_of_turn(now, f"It is not {event.side}'s ball.")
    return side


def flick(now: Position, event: Flick, rules: HockeyRules) -> Position:
    key = rules.detail == "key"
    side = now.possession
    # The common case, which `side_on_the_ball` would only confirm.
    if key or side is None or event.side or now.due != "flick":
        side = side_on_the_ball(now, event, "flick", key)
    before = without_takebacks(now)
    if key and (now.due != "flick" or now.possession != side):
        now = Position(box=now.box)
    at = event.at or now.ball
    if at is None:
        _check_needs_no_place(event)
    if not key and event.figure and (breach := breach_by(now, event.figure)):
        return _penalise(now, before, breach, side, at)
    return _play(now, before, event, side, at, None, key)


def restart(now: Position, event: Restart, rules: HockeyRules) -> Position:
    key, kind = rules.detail == "key", event.kind
    side = side_on_the_ball(now, event, kind, key)
    before = without_takebacks(now)
    if now.due != kind or now.possession != side:
        now = award(kind, side, None, now.box)
    at = _taken_from(now, event, side)
    if at is None:
        _check_needs_no_place(event)
    if not key and event.figure and (breach := breach_by(now, event.figure)):
        return _penalise(now, before, breach, side, at)
    start = Position(box=now.box + ONE[side][f"{kind}s"], origin=kind)
    return _play(start, before, event, side, at, kind, key)


def _penalise(
    now: Position, before: Position, breach: str, side: Side, at: Point | None
) -> Position:
    """Return the free hit that follows when a figure was not allowed to play the ball."""
    one = ONE[side]
    box = now.box + one["flicks"] + one["fouls"] + one[f"fouls_{breach}"]
    return replace(award("free_hit", OPPONENT[side], at, box), place=at, before_flick=before)


def _check_needs_no_place(event: AtTheBall) -> None:
    if event.outcome == "goal":
        raise Illegal("A goal counts only from inside the circle, so say where it was hit (`at`).")


def _taken_from(now: Position, event: Restart, side: Side) -> Point | None:
    spot, at = now.ball, event.at
    if at is None:
        return spot
    y = at[1]
    if event.kind == "corner":
        flag = pitch.nearer_side_line(spot or at)
        if abs(y - flag) > pitch.CORNER_REACH:
            which = f"the flag at y = {flag:g}" if spot else "a corner flag"
            raise Illegal(f"The corner has to be taken within 5 yards (6 cm) of {which}.")
    elif event.kind == "penalty_corner":
        reach = pitch.PENALTY_CORNER_REACH
        if pitch.POSTS[0] - reach < y < pitch.POSTS[1] + reach:
            raise Illegal("A penalty corner is taken at least 12.5 yards (15 cm) from the post.")
    elif now.anywhere_in_circle:
        if not pitch.in_circle(at, side):
            raise Illegal(f"This free hit has to be taken inside {side}'s own circle.")
        return at
    else:
        return spot or at
    return (pitch.OWN_LINE[OPPONENT[side]], y)


def _play(
    now: Position,
    before: Position,
    event: AtTheBall,
    side: Side,
    at: Point | None,
    kind: str | None,
    key: bool,
) -> Position:
    """Follow a fair flick from `at`. `kind` is the restart, if it is one."""
    if event.outcome != "hit" or kind == "penalty_stroke":
        return replace(_end_move(now, event, side, at, kind), place=at, before_flick=before)

    other, to = OPPONENT[side], event.to
    box = _with_hit(now, side)
    if event.shot:
        box += ONE[side]["shots"]
    if to and at and pitch.in_circle(to, other) and not pitch.in_circle(at, other):
        box += ONE[side]["circle_entries"]
    runner = None if key or event.touched else event.figure
    return Position(
        due="flick",
        possession=side,
        ball=to,
        box=box,
        place=at,
        move=now.move + 1,
        # With flicks left out, only the next one recorded can be credited to a restart.
        origin=kind if key else now.origin,
        blocks_left=1,
        after_corner=kind in CORNERS,
        runner=runner,
        run=0 if runner is None else now.run + 1 if runner == now.runner else 1,
        push_in_taker=runner if kind == "push_in" else None,
        before_flick=before,
    )


def _with_hit(now: Position, side: Side) -> Box:
    box = now.box + _HIT[side]
    if now.move == count(box, side, "longest_move"):
        box += ONE[side]["longest_move"]
    return box


def _end_move(
    now: Position, event: AtTheBall, side: Side, at: Point | None, kind: str | None
) -> Position:
    one, other, outcome = ONE[side], OPPONENT[side], event.outcome
    if outcome == "goal" and _goal_stands(now, event, side, at, kind):
        box = _with_hit(now, side) + one["shots"] + one["shots_on_target"] + one["shot_goals"]
        return goal(side, box + one[f"{now.origin}_goals"] if now.origin else box)

    stroke = kind == "penalty_stroke"
    box = now.box + one["flicks"] + one["misses" if outcome == "miss" else "touches"]
    if stroke or event.shot or outcome in ("goal", "saved"):
        box += one["shots"]
    if outcome == "goal":
        box += one["disallowed_goals"]
    elif outcome == "saved":
        box += one["shots_on_target"] + ONE[other]["saves"]
    elif outcome == "intercepted":
        box += ONE[other]["interceptions"]

    due, taker, spot = _hit_out(other, None) if stroke else _next_up(event, side, at)
    return award(due, taker, spot, box if taker == side else box + one["losses"])


def _goal_stands(
    now: Position, event: AtTheBall, side: Side, at: Point | None, kind: str | None
) -> bool:
    other = OPPONENT[side]
    return (
        at is not None
        and pitch.in_circle(at, other)
        and (event.figure_at is None or pitch.in_half(event.figure_at, other))
        and kind not in CORNERS
        and not (event.rolling and now.after_corner)
    )


_Next = tuple[str, Side, Point | None]


def _next_up(event: AtTheBall, side: Side, at: Point | None) -> _Next:
    """What is due, to whom and where, after a flick that neither kept the ball nor scored."""
    outcome, to = event.outcome, event.to
    if outcome == "miss":
        return "flick", OPPONENT[side], at
    if outcome == "goal":
        return _hit_out(OPPONENT[side], to)
    if to is None or outcome in ("intercepted", "saved"):
        return "flick", OPPONENT[side], to

    last_touch = event.last_touch or side
    if outcome == "side_line":
        return "push_in", OPPONENT[last_touch], (to[0], pitch.nearer_side_line(to))
    defender = pitch.defender_of_nearer_end(to)
    if last_touch != defender:
        return _hit_out(defender, to)
    if event.deliberate:
        return "penalty_corner", OPPONENT[defender], None
    touch = event.touch_at or (at if side == defender else None)
    if touch is None or pitch.in_25(touch, defender):
        return "corner", OPPONENT[defender], (pitch.OWN_LINE[defender], pitch.nearer_side_line(to))
    return _hit_out(defender, to)


def _hit_out(taker: Side, to: Point | None) -> _Next:
    return "hit_out", taker, pitch.out_from_goal(taker, pitch.CIRCLE, (to or pitch.CENTRE)[1])
