"""An answer in words."""

from collections.abc import Sequence

from dashboard.parts import figure
from games.plays import Measure
from stats.values.explore import Estimate, Group

# Below this, an interval is too rough to call a difference on.
FEW = 10


def value(measure: Measure, number: float | None) -> str:
    if measure.share:
        return figure(number and 100 * number, 1, "%")
    return figure(number, 2 if measure.mean else 0)


def sample(measure: Measure, n: int) -> str:
    return f"{n:,} {measure.sample[n != 1]}"


def interval(measure: Measure, found: Estimate) -> str:
    if found.low is None:
        return ""
    return f"{value(measure, found.low)} to {value(measure, found.high)}"


def stands_apart(group: Estimate, baseline: Estimate) -> bool:
    """Whether the group's interval misses the figure for all groups together."""
    if group.low is None or group.high is None or baseline.value is None or group.n < FEW:
        return False
    return not group.low <= baseline.value <= group.high


def verdict(groups: Sequence[Group], baseline: Estimate) -> str:
    """Whether the differences between the bars look like more than chance."""
    judged = [group for group in groups if group.low is not None and group.n >= FEW]
    if len(groups) < 2 or baseline.low is None:
        return ""
    if not judged:
        return "There are too few plays in each bar to tell a difference from chance."
    apart = [group for group in judged if stands_apart(group, baseline)]
    if not apart:
        return "No bar stands clear of the overall figure, so these differences could be chance."
    which = (
        f"Only “{apart[0].label}” stands"
        if len(apart) == 1
        else f"{len(apart)} of {len(groups)} bars stand"
    )
    return f"{which} clear of the overall figure. About 1 bar in 20 would by chance alone."
