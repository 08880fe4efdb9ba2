"""Both sides' box scores, packed into one integer with 32 bits to a counter.

Every event makes a new state, and copying a hundred counters would cost more than the rules do.
Packed, counting is one addition, and what happened between two states is one subtraction.
"""

from struct import Struct

from games.hockey.counters import COUNTERS
from games.sides import SIDES, Pair, Side

Box = int

_KEYS = tuple(line.key for line in COUNTERS if line.kind != "ratio")
_BITS = 32
_MASK = (1 << _BITS) - 1
_LAYOUT = Struct(f"<{len(SIDES) * len(_KEYS)}I")
_SHIFT = {
    side: {key: (half * len(_KEYS) + index) * _BITS for index, key in enumerate(_KEYS)}
    for half, side in enumerate(SIDES)
}

# `box + ONE["home"]["shots"]` is that box score with one more shot by home.
ONE = {side: {key: 1 << shift for key, shift in _SHIFT[side].items()} for side in SIDES}


def count(box: Box, side: Side, key: str) -> int:
    return box >> _SHIFT[side][key] & _MASK


def unpack(box: Box) -> Pair[dict[str, int]]:
    values = _LAYOUT.unpack(box.to_bytes(_LAYOUT.size, "little"))
    home = dict(zip(_KEYS, values[: len(_KEYS)], strict=True))
    away = dict(zip(_KEYS, values[len(_KEYS) :], strict=True))
    home["match_flicks"] = away["match_flicks"] = home["flicks"] + away["flicks"]
    return Pair(home, away)
