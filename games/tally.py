"""Statistics that add up: from a match to a season, a career or a whole club."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from msgspec import Struct

# Section, then cell, then a whole number: {"box": {"kicks": 31}, "map.turnovers": {"wing": 4}}.
# Whole numbers add up the same in any order, so fractions are kept in millionths. A section or a
# `box` cell that a match could not record is left out, which is not the same as zero.
Tally = dict[str, dict[str, int]]
MILLION = 1_000_000


class Counter(Struct, frozen=True):
    """One line of a box score."""

    key: str
    label: str
    meaning: str
    group: str = ""
    # Over many matches a `sum` is added, a `max` keeps the largest, and a `ratio` is the sum of
    # the counter `of` over the sum of the counter `per`, as a percentage.
    kind: Literal["sum", "max", "ratio"] = "sum"
    of: str = ""
    per: str = ""
    better: Literal["more", "fewer", "neither"] = "more"
    # Shown in leaderboards and wherever there is room for only a few lines.
    headline: bool = False


def add_up(tallies: Iterable[Tally], maxima: Collection[str] = ()) -> Tally:
    """The sum of `tallies`, cell by cell. The `box` cells named in `maxima` keep their largest."""
    total: Tally = {}
    for tally in tallies:
        for name, cells in tally.items():
            section = total.setdefault(name, {})
            for cell, value in cells.items():
                if name == "box" and cell in maxima:
                    section[cell] = max(section.get(cell, value), value)
                else:
                    section[cell] = section.get(cell, 0) + value
    return total


def counter_value(counter: Counter, box: Mapping[str, int]) -> float | None:
    """A counter's value in a box score, or `None` where it was not recorded."""
    if counter.kind != "ratio":
        return box.get(counter.key)
    if counter.of not in box or not box.get(counter.per):
        return None
    return 100 * box[counter.of] / box[counter.per]
