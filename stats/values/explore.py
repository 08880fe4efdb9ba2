"""An answer in Explore: a measure over some plays, and over each group of them."""

from msgspec import Struct


class Estimate(Struct):
    """A measure over `n` plays, with its 95% interval. A share is from 0 to 1.

    A count has no interval, nor has a mean of under five plays or of plays that are all alike.
    """

    n: int
    value: float | None
    low: float | None
    high: float | None


class Group(Estimate):
    """The plays with one value of a column. `key` is that value as a filter takes it."""

    key: str
    label: str
    chosen: bool


class PlayLine(Struct):
    """Enough of a play to list it. `what` is its own columns, in words."""

    match: int
    seq: int
    period: int
    t: float | None
    name: str
    opponent_name: str
    score_for: int
    score_against: int
    points: int
    what: list[str]


class Exploration(Struct):
    """`total` meets every filter. `groups`, and their `baseline`, ignore the split's own."""

    up_to_date: bool
    measure: str
    split: str
    total: Estimate
    baseline: Estimate
    groups: list[Group]
