"""The oval, in metres from its top left. A side's own picture attacks to the right."""

from math import hypot, sqrt

from dashboard.svg import Svg, shape, together

Point = tuple[float, float]

VIEW_BOX = "0 0 180 134"
CENTRE = (90.0, 67.0)
_RADII = (82, 63)
_ARC = 46
_CORRIDOR = 23
_LEFT, _RIGHT = CENTRE[0] - _RADII[0], CENTRE[0] + _RADII[0]

# Where a zone's label, or the ball, goes.
SPOT: dict[str, Point] = {
    "centre": CENTRE,
    "defense": (31, 67),
    "midfield": CENTRE,
    "wing": (90, 24),
    "forward": (149, 67),
}
OTHER_WING = (90, 110)


def _outlines() -> dict[str, str]:
    (x, y), (long, short) = CENTRE, _RADII
    # How far from the goal the 50-metre arc meets the boundary, by the quadratic formula.
    a, b = 1 - (short / long) ** 2, 2 * short**2 / long
    out = (sqrt(b * b + 4 * a * _ARC**2) - b) / (2 * a)
    high, near = sqrt(_ARC**2 - out**2), sqrt(_ARC**2 - _CORRIDOR**2)
    arc, boundary = f"A{_ARC} {_ARC} 0 0", f"A{long} {short} 0 0"

    def edge(end: int, flank: int) -> str:
        return f"{x + end * (long - out):.1f} {y + flank * high:.1f}"

    def corner(end: int, flank: int) -> str:
        return f"{x + end * (long - near):.1f} {y + flank * _CORRIDOR:.1f}"

    def goal_end(end: int) -> str:
        return f"M{edge(end, end)}{arc} 1 {edge(end, -end)}{boundary} 1 {edge(end, end)}Z"

    def wing(flank: int) -> str:
        start, far = edge(flank, flank), -flank
        return (
            f"M{start}{boundary} 1 {edge(far, flank)}{arc} 0 {corner(far, flank)}"
            f"L{corner(flank, flank)}{arc} 0 {start}Z"
        )

    corridor = f"M{corner(-1, -1)}L{corner(1, -1)}{arc} 0 {corner(1, 1)}L{corner(-1, 1)}"
    return {
        "defense": goal_end(-1),
        "midfield": f"{corridor}{arc} 0 {corner(-1, -1)}Z",
        "wing": wing(-1) + wing(1),
        "forward": goal_end(1),
    }


OUTLINE = _outlines()


def turf(style: str, inset: float = 0) -> Svg:
    return shape(
        "ellipse",
        cx=CENTRE[0],
        cy=CENTRE[1],
        rx=_RADII[0] - inset,
        ry=_RADII[1] - inset,
        class_=style,
    )


def markings(style: str) -> Svg:
    """The boundary, both 50-metre arcs, the centre square and circles, and the goal squares."""
    x, y = CENTRE
    squares = (
        f"M{x - _CORRIDOR} {y - _CORRIDOR}h{2 * _CORRIDOR}v{2 * _CORRIDOR}h{-2 * _CORRIDOR}Z"
        f"M{_LEFT} {y - 3.5}h9v7h-9M{_RIGHT} {y - 3.5}h-9v7h9"
    )
    return shape(
        "g",
        turf(""),
        shape("path", d=OUTLINE["defense"] + OUTLINE["forward"] + squares),
        *(shape("circle", cx=x, cy=y, r=radius) for radius in (2, 6)),
        class_=f"ft-markings {style}",
    )


def posts() -> Svg:
    lengths = {-10.5: 3, -3.5: 6, 3.5: 6, 10.5: 3}
    lines = (
        f"M{goal + inward * (abs(offset) > 4):g} {CENTRE[1] + offset:g}h{-inward * length}"
        for goal, inward in ((_LEFT, 1), (_RIGHT, -1))
        for offset, length in lengths.items()
    )
    return shape("path", d="".join(lines), class_="ft-posts")


def label(text: str, at: Point, style: str, fill: str | None = None) -> Svg:
    return shape("text", text, x=at[0], y=at[1], fill=fill, class_=f"ft-label {style}")


def arrow(start: Point, end: Point, width: float, style: str, *, gap: float) -> Svg:
    """A straight arrow that stops `gap` short of both points."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    head, barb = 2.5 + width * 0.7, 1.4 + width * 0.8
    neck = length - gap - head
    half = [(gap, width / 2), (neck, width / 2), (neck, barb)]
    outline = [*half, (length - gap, 0), *((along, -side) for along, side in reversed(half))]
    points = " ".join(
        f"{start[0] + along * dx - side * dy:.1f},{start[1] + along * dy + side * dx:.1f}"
        for along, side in outline
    )
    return shape("polygon", points=points, class_=style)


def grass() -> Svg:
    """The ground as it is mown: in rings."""
    rings = (turf("ft-mown", inset) for inset in (10.5, 31.5, 52.5))
    return together([turf("ft-grass"), *rings, markings("ft-chalk"), posts()])
