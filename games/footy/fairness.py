"""Are these dice fair? Pearson's chi-square test of each die, corrected for testing seven."""

from collections.abc import Mapping
from math import erfc, exp, gamma, sqrt
from typing import Literal

from msgspec import Struct

from games.footy.dice import DICE, FACES, SIDES_OF_A_DIE

FALSE_ALARMS = 0.05
# The usual condition for the test to hold.
_LEAST_EXPECTED = 5

Verdict = Literal["fair", "suspect", "too_few", "other_die"]


class FaceCount(Struct):
    face: str
    seen: int
    expected: float


class DieCheck(Struct):
    """One die's test. `p_value` is corrected, and is null where no test could be made."""

    die: str
    throws: int
    verdict: Verdict
    p_value: int | float | None
    faces: list[FaceCount]


def check_dice(throws: Mapping[str, int], sides: Mapping[str, int]) -> list[DieCheck]:
    """A verdict on each die, from a tally's `throws` and `throws.sides`."""
    return [_check_die(die, throws, sides) for die in DICE]


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large, by the closed form for whole degrees."""
    half, odd = statistic / 2, freedom % 2
    terms = sum(half ** (n + odd / 2) / gamma(n + odd / 2 + 1) for n in range(freedom // 2))
    return min(1, (erfc(sqrt(half)) if odd else 0) + exp(-half) * terms)


def _check_die(die: str, throws: Mapping[str, int], sides: Mapping[str, int]) -> DieCheck:
    seen = {face: throws.get(f"{die}.{face}", 0) for face in FACES[die]}
    expected = {face: sides.get(f"{die}.{face}", 0) / SIDES_OF_A_DIE for face in FACES[die]}
    possible = [face for face in seen if expected[face]]
    p_value = None
    verdict: Verdict
    if any(seen[face] and not expected[face] for face in seen):
        verdict = "other_die"
    elif not possible or min(expected[face] for face in possible) < _LEAST_EXPECTED:
        verdict = "too_few"
    else:
        statistic = sum((seen[face] - expected[face]) ** 2 / expected[face] for face in possible)
        tail = chi_square_tail(statistic, len(possible) - 1) if len(possible) > 1 else 1
        p_value = min(1, tail * len(DICE))
        verdict = "suspect" if p_value < FALSE_ALARMS else "fair"
    return DieCheck(
        die=die,
        throws=sum(seen.values()),
        verdict=verdict,
        p_value=p_value,
        faces=[
            FaceCount(face=face, seen=seen[face], expected=round(expected[face], 1))
            for face in seen
            if seen[face] or expected[face]
        ],
    )
