"""The two sides of a match."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")
OPPONENT: dict[Side, Side] = {"home": "away", "away": "home"}

T = TypeVar("T")


class Pair(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    """One value for each side."""

    home: T
    away: T

    def __getitem__(self, side: Side) -> T:
        return self.home if side == "home" else self.away

    def having(self, side: Side, value: T) -> "Pair[T]":
        """Return a copy with `value` for `side`."""
        return Pair(value, self.away) if side == "home" else Pair(self.home, value)
