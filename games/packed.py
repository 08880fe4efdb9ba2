"""Both sides' box scores, packed into one integer with 32 bits to a counter.

Every event makes a new state, and copying every counter would cost more than the rules do.
Packed, counting is one addition, and what happened between two states is one subtraction.
"""

from collections.abc import Sequence
from struct import Struct

from basics.sides import SIDES, Pair, Side

Box = int

_BITS = 32
_MASK = (1 << _BITS) - 1


class Packing:
    """`box + one["home"]["shots"]` is that box score with one more shot by home."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._layout = Struct(f"<{len(SIDES) * len(keys)}I")
        self._shift = {
            side: {key: (half * len(keys) + index) * _BITS for index, key in enumerate(keys)}
            for half, side in enumerate(SIDES)
        }
        self.one = {side: {key: 1 << self._shift[side][key] for key in keys} for side in SIDES}

    def count(self, box: Box, side: Side, key: str) -> int:
        return box >> self._shift[side][key] & _MASK

    def unpack(self, box: Box) -> Pair[dict[str, int]]:
        keys, values = self._keys, self._layout.unpack(box.to_bytes(self._layout.size, "little"))
        home, away = values[: len(keys)], values[len(keys) :]
        return Pair(dict(zip(keys, home, strict=True)), dict(zip(keys, away, strict=True)))
