"""The pitch as Explore draws it, with a dot for each ten-yard square."""

from math import cos, radians, sin

from dashboard.drawings import PlayMap
from games.hockey.pitch import CIRCLE, LENGTH, POSTS, QUARTER, WIDTH
from games.hockey.plays import SQUARES

_CIRCLE = [
    (CIRCLE * cos(radians(angle)), POSTS[angle > 0] + CIRCLE * sin(radians(angle)))
    for angle in range(-90, 91, 4)
]

PLAY_MAP = PlayMap(
    column="square",
    size=(LENGTH, WIDTH),
    spots={name: [middle] for name, middle in SQUARES.items()},
    lines=[
        [(0, 0), (LENGTH, 0), (LENGTH, WIDTH), (0, WIDTH), (0, 0)],
        *([(x, 0), (x, WIDTH)] for x in (QUARTER, LENGTH / 2, LENGTH - QUARTER)),
        _CIRCLE,
        [(LENGTH - x, y) for x, y in _CIRCLE],
    ],
    dot_sizes=(5, 30),
    labelled=False,
)
