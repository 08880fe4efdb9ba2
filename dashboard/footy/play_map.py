"""The oval as Explore draws it, with a dot or two for each zone."""

from math import cos, radians, sin

from dashboard.drawings import PlayMap


def _arc(x: float, radii: tuple[float, float], start: int, end: int) -> list[tuple[float, float]]:
    angles = map(radians, range(start, end + 1, 2))
    return [(x + radii[0] * cos(angle), 67 + radii[1] * sin(angle)) for angle in angles]


PLAY_MAP = PlayMap(
    column="zone",
    size=(180, 134),
    spots={
        "defense": [(24, 67)],
        "midfield": [(62, 67), (118, 67)],
        "centre": [(90, 67)],
        "wing": [(90, 108), (90, 20)],
        "forward": [(156, 67)],
    },
    lines=[_arc(90, (89, 66), 0, 360), _arc(1, (45, 45), -66, 66), _arc(179, (45, 45), 114, 246)],
    dot_sizes=(34, 46),
    labelled=True,
)
