"""The pitch, drawn in the log's own yards. Its colours are in `hockey.css`."""

from collections.abc import Iterable

from dashboard.svg import Svg, shape, together
from games.hockey.pitch import CENTRE, CIRCLE, LENGTH, POSTS, QUARTER, STROKE_SPOT, WIDTH, Point

WHOLE = "-4 -3 108 66"
# The end that is attacked, turned by `upright` so that its goal is at the top.
END = "7 -3.5 46 27"
CIRCLE_ONLY = "11 -2.5 38 19.5"
_UPRIGHT = f"matrix(0 -1 1 0 0 {LENGTH:g})"
_STRIPE = 5


def upright(point: Point) -> Point:
    return point[1], LENGTH - point[0]


def turned_upright(*shapes: Svg) -> Svg:
    return shape("g", *shapes, transform=_UPRIGHT)


def path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.4g} {y:.4g}" for x, y in points)


def green_pitch() -> Svg:
    """The green pitch, with its markings."""
    stripes = "".join(
        f"M{x} 0h{_STRIPE}v{WIDTH:g}h-{_STRIPE}z" for x in range(0, int(LENGTH), 2 * _STRIPE)
    )
    return together(
        [
            shape("rect", x=-4, y=-3, width=108, height=66, rx=2, class_="hk-cloth"),
            shape("path", d=stripes, class_="hk-stripes"),
            markings("hk-chalk"),
        ]
    )


def markings(style: str) -> Svg:
    near, far = POSTS
    end = together(
        [
            shape(
                "path",
                d=f"M0 {near - CIRCLE:g}a{CIRCLE:g} {CIRCLE:g} 0 0 1 {CIRCLE:g} {CIRCLE:g}"
                f"V{far:g}a{CIRCLE:g} {CIRCLE:g} 0 0 1 -{CIRCLE:g} {CIRCLE:g}",
                class_="hk-circle",
            ),
            shape("path", d=f"M{QUARTER:g} 0V{WIDTH:g}", stroke_dasharray="1.5 1"),
            # The marks for penalty corners and corners, just outside the goal line.
            shape("path", d="".join(f"M0 {y}h-.8" for y in (5, 15.5, 44.5, 55))),
            shape("rect", x=-1.8, y=near, width=1.8, height=far - near, class_="hk-net"),
            shape("circle", cx=STROKE_SPOT, cy=CENTRE[1], r=0.2),
        ]
    )
    return shape(
        "g",
        shape("path", d=f"M0 0H{LENGTH:g}V{WIDTH:g}H0zM{CENTRE[0]:g} 0V{WIDTH:g}"),
        shape("circle", cx=CENTRE[0], cy=CENTRE[1], r=0.3),
        end,
        shape("g", end, transform=f"rotate(180 {CENTRE[0]:g} {CENTRE[1]:g})"),
        class_=f"hk-markings {style}",
    )


def label(
    text: str, at: Point, style: str, fill: str | None = None, halo: str | None = None
) -> Svg:
    return shape("text", text, x=at[0], y=at[1], class_=f"hk-label {style}", fill=fill, stroke=halo)
