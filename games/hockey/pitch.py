"""The pitch, in a real one's yards: x from 0 to 100, y from 0 to 60. Home attacks x = 100."""

from basics.sides import OPPONENT, Side

Point = tuple[float, float]

LENGTH = 100.0
WIDTH = 60.0
CENTRE: Point = (50.0, 30.0)
POSTS = (28.0, 32.0)
CIRCLE = 16.0
QUARTER = 25.0
STROKE_SPOT = 7.0
CORNER_REACH = 5.0
PENALTY_CORNER_REACH = 12.5

OWN_LINE: dict[Side, float] = {"home": 0.0, "away": LENGTH}

# A point on the circle, such as (90.4, 44.8), is outside it however its decimals round in binary.
_CIRCLE_SQUARED = CIRCLE**2 - 1e-9


def in_circle(point: Point, owner: Side) -> bool:
    """Whether `point` is inside the circle that `owner` defends."""
    along = point[0] - OWN_LINE[owner]
    if not -CIRCLE < along < CIRCLE:
        return False
    across = max(POSTS[0] - point[1], point[1] - POSTS[1], 0.0)
    return along * along + across * across < _CIRCLE_SQUARED


def in_25(point: Point, owner: Side) -> bool:
    return abs(point[0] - OWN_LINE[owner]) < QUARTER


def in_half(point: Point, owner: Side) -> bool:
    return point[0] < CENTRE[0] if owner == "home" else point[0] > CENTRE[0]


def nearer_side_line(point: Point) -> float:
    return WIDTH if point[1] >= CENTRE[1] else 0.0


def defender_of_nearer_end(point: Point) -> Side:
    return "away" if point[0] >= CENTRE[0] else "home"


def out_from_goal(owner: Side, yards: float, y: float = CENTRE[1]) -> Point:
    """Return the point `yards` out from the goal line that `owner` defends."""
    return (yards if owner == "home" else LENGTH - yards, y)


def own_spot(due: str, taker: Side) -> Point | None:
    """Where a stroke or a penalty corner is taken. Other restarts have no fixed spot."""
    if due == "penalty_stroke":
        return out_from_goal(OPPONENT[taker], STROKE_SPOT)
    if due == "penalty_corner":
        return (OWN_LINE[OPPONENT[taker]], POSTS[0] - PENALTY_CORNER_REACH)
    return None


def as_seen_by(side: Side, point: Point) -> Point:
    """`point` with the pitch turned so that `side` attacks x = 100. Twice gives it back."""
    return point if side == "home" else (LENGTH - point[0], WIDTH - point[1])
