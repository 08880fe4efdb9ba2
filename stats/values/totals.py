"""Matches added up, for a player or for everybody."""

from typing import Annotated

from msgspec import Meta, Struct

from games.stat_types import Insights
from games.tally import Tally

# A whole number stays whole, in JSON and in CSV.
Number = int | float
Cells = Annotated[Tally, Meta(description="Section, then cell, then a whole number.")]
# The key of `Sums.rests_on` for `Sums.scores`.
SCORES = "scores"


class Best(Struct):
    """The most of one counter by a player in one match."""

    value: int
    match: int
    player: int
    name: str = ""


class Sums(Struct):
    """`rests_on` counts the matches that recorded each of the `sections` and `box` counters.

    `matches` and `tally` are of logged play. `scores` has the counters that results give by
    themselves, logged or not, and `rests_on` counts their matches too.
    """

    matches: int
    tally: Cells
    rests_on: Cells
    bests: dict[str, Best]
    scores: dict[str, int]


class BoxLine(Struct):
    """One counter over the `matches` that recorded it. Null is "not recorded"."""

    total: Number | None
    per_match: float | None
    matches: int


class Leader(Struct):
    """A player's line for one counter. `value` is the figure that leaders are ranked by."""

    player: int
    total: Number | None
    per_match: float | None
    matches: int
    value: Number
    name: str = ""


class Totals(Sums, kw_only=True):
    """Sums, with a line for each counter. For everybody, a match counts once for each side."""

    box: dict[str, BoxLine]
    insights: Insights


class PlayerTotals(Totals, kw_only=True):
    player: int
    name: str
