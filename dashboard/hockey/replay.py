"""One moment of a match on the pitch: the ball, who played it, and where it came from."""

from collections.abc import Sequence
from typing import Any

from basics.sides import OPPONENT, SIDES, Pair, Side
from dashboard.hockey.pitch import green_pitch, label, path
from dashboard.svg import Svg, shape, together
from games.hockey import pitch
from games.hockey.actions import Action, action_of
from games.hockey.box import count
from games.hockey.counters import RESTART_NAMES
from games.hockey.events import AtTheBall, Foul, Offside
from games.hockey.pitch import Point
from games.hockey.position import Position
from games.replay import Step

_TRAIL = 4


def ground(rules: Any) -> Svg:
    ends = [
        shape("path", d="M2 -1.5h14m-1.4 -.8l1.4 .8l-1.4 .8", class_="hk-direction hk-home"),
        shape("path", d="M98 -1.5h-14m1.4 -.8l-1.4 .8l1.4 .8", class_="hk-direction hk-away"),
    ]
    return together([green_pitch(), *ends])


def caption(names: Pair[str]) -> str:
    return (
        f"{names.home} (blue) attacks to the right and {names.away} (orange) to the left, all"
        " match. Lines are the latest flicks, a disc is the figure that played, and a cross is a"
        " foul or an off-side."
    )


def position(steps: Sequence[Step], rules: Any) -> Svg:
    step = steps[-1]
    now: Position = step.after.play
    if not step.after.running:
        return Svg("")
    flicks = _latest_flicks(steps)
    shapes = [_stroke(flick, latest=flick is flicks[-1]) for flick in flicks]
    if flicks and flicks[-1].place:
        shapes.append(_figure(flicks[-1].side, flicks[-1].figure, flicks[-1].place))
    if isinstance(step.event, Foul | Offside) and (place := now.place or step.event.at):
        cross = f"M{place[0] - 2:g} {place[1] - 2:g}l4 4m0 -4l-4 4"
        shapes.append(shape("path", d=cross, class_="hk-foul"))

    scorer = _scorer(step)
    if scorer:
        in_the_net = pitch.out_from_goal(OPPONENT[scorer], -0.9)
        shapes += [_ball(in_the_net, None), label("GOAL", pitch.CENTRE, f"hk-goal hk-{scorer}")]
    elif now.ball:
        shapes.append(_ball(now.ball, now.possession))
    if not scorer and (words := _what_is_due(now)):
        shapes.append(label(words, (pitch.CENTRE[0], 56), "hk-due"))
    return together(shapes)


def _latest_flicks(steps: Sequence[Step]) -> list[Action]:
    """The flicks since play last stopped, and the one that stopped it."""
    found: list[Action] = []
    for step in steps:
        if step.before.play.due != "flick" or isinstance(step.event, Foul | Offside):
            found = []
        if isinstance(step.event, AtTheBall):
            found.append(action_of(step, step.event))
    return found[-_TRAIL:]


def _stroke(flick: Action, *, latest: bool) -> Svg | None:
    event = flick.step.event
    assert isinstance(event, AtTheBall)
    to = pitch.out_from_goal(OPPONENT[flick.side], 0) if "goals" in flick.counts else event.to
    if not (flick.place and to and "touches" in flick.counts):
        return None
    age = "" if latest else " hk-earlier"
    return shape("path", d=path([flick.place, to]), class_=f"hk-trail hk-{flick.side}{age}")


def _figure(side: Side, number: int | None, at: Point) -> Svg:
    disc = shape("circle", cx=at[0], cy=at[1], r=2.2, class_=f"hk-figure hk-{side}")
    return together([disc, label(str(number), at, "hk-number") if number else None])


def _ball(at: Point, held_by: Side | None) -> Svg:
    ring = held_by and shape("circle", cx=at[0], cy=at[1], r=2.6, class_=f"hk-holder hk-{held_by}")
    return together([ring, shape("circle", cx=at[0], cy=at[1], r=1.1, class_="hk-ball")])


def _scorer(step: Step) -> Side | None:
    before, after = step.before.play.box, step.after.play.box
    return next((s for s in SIDES if count(after, s, "goals") > count(before, s, "goals")), None)


def _what_is_due(now: Position) -> str:
    if now.due == "flick":
        return "" if now.ball else "Place not recorded"
    return RESTART_NAMES.get(str(now.due), "bully").capitalize()
