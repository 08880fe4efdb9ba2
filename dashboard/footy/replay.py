"""One moment of a match on the oval: who has the ball, where, and what was just rolled."""

from collections.abc import Sequence
from typing import Any

from basics.sides import SIDES, Pair, Side
from dashboard.footy import oval
from dashboard.footy.oval import Point, label
from dashboard.svg import Svg, shape, together
from games.footy.dice import DICE, GOAL_POINTS, LABELS, MIRROR
from games.footy.events import Nominate, Reroll, Roll
from games.footy.play import FootyPlay
from games.replay import Step

_STARS_DRAWN = 5
_INJURY_X = {"home": 72, "away": 108}


def ground(rules: Any) -> Svg:
    zones = (shape("path", d=outline, id=f"ft-{zone}") for zone, outline in oval.OUTLINE.items())
    return together(
        [
            shape("defs", *zones),
            oval.grass(),
            oval.arrow((4, 5), (28, 5), 1.4, "ft-direction ft-home", gap=0),
            oval.arrow((176, 5), (152, 5), 1.4, "ft-direction ft-away", gap=0),
        ]
    )


def caption(names: Pair[str]) -> str:
    return (
        f"{names.home} (blue) attacks to the right and {names.away} (orange) to the left, all"
        " match. The lit zone has the ball, with its stars beneath it; the tile is the face just"
        " rolled, and a cross is an injured player."
    )


def position(steps: Sequence[Step], rules: Any) -> Svg:
    step = steps[-1]
    if not step.after.running:
        return Svg("")
    now: FootyPlay = step.after.play
    before = step.before.play.rerollable if isinstance(step.event, Reroll) else step.before.play
    for side in SIDES:
        if points := now.points(side) - before.points(side):
            return together([_score(side, points), _tile(step, before)])
    return together([_ball(before, now), *_injuries(now), _tile(step, before)])


def _zone(play: FootyPlay) -> str:
    """Where the ball is, as home sees it."""
    zone = play.zone or "centre"
    return MIRROR[zone] if play.possession == "away" else zone


def _ball(before: FootyPlay, now: FootyPlay) -> Svg | None:
    if now.zone is None:
        return None
    start, (x, y) = oval.SPOT[_zone(before)], oval.SPOT[_zone(now)]
    ball = shape("ellipse", cx=x, cy=y, rx=3.6, ry=2.3, class_="ft-ball")
    if now.possession is None:
        return ball
    stars = "★" * now.stars if now.stars <= _STARS_DRAWN else f"★ × {now.stars}"
    return shape(
        "g",
        shape("use", href=f"#ft-{_zone(now)}", class_="ft-lit"),
        oval.arrow(start, (x, y), 1.3, "ft-trail", gap=8) if start != (x, y) else None,
        shape("circle", cx=x, cy=y, r=6.2, class_="ft-holder"),
        ball,
        label(stars, (x, y + 11.5), "ft-stars") if stars else None,
        class_=f"ft-{now.possession}",
    )


def _score(side: Side, points: int) -> Svg:
    goal, across = points == GOAL_POINTS, 1 if side == "home" else -1
    x, y = oval.CENTRE
    posts: Point = (x + across * 88, y if goal else y - 7.6)
    return shape(
        "g",
        oval.arrow((x + across * 52, y), posts, 1.6, "ft-trail", gap=0),
        label("GOAL" if goal else "Behind", oval.CENTRE, "ft-goal" if goal else "ft-behind"),
        class_=f"ft-{side}",
    )


def _injuries(now: FootyPlay) -> list[Svg]:
    shapes = []
    for side in SIDES:
        crosses = (
            f"M{_INJURY_X[side] - 2} {oval.SPOT[z][1] - 12:g}h4m-2-2v4" for z in now.injured[side]
        )
        if drawn := "".join(crosses):
            shapes.append(shape("path", d=drawn, class_=f"ft-injury ft-{side}"))
    return shapes


def _tile(step: Step, before: FootyPlay) -> Svg | None:
    event = step.event
    if not isinstance(event, Roll | Reroll | Nominate):
        return None
    die, text = DICE[before.due or ""], LABELS[event.face]
    if isinstance(event, Nominate):
        text = f"★★★ {text}"
    elif isinstance(event, Reroll):
        text = f"★ {text}"
    (x, y), width = oval.OTHER_WING, 12 + 3.5 * len(text)
    tile = shape(
        "rect", x=x - width / 2, y=y - 6, width=width, height=12, fill=die.fill, class_="ft-tile"
    )
    return together([tile, label(text, (x, y), "ft-face", die.ink)])
