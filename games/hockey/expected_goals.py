"""Expected goals: the chance that a shot scores, from its distance, its angle and its restart.

Shots are counted in bins, so that matches add up. Each bin starts from a stated prior, which the
club's own shots then pull towards what really happens on its tables.
"""

from bisect import bisect
from collections.abc import Mapping
from itertools import pairwise
from math import atan2, degrees, exp, hypot

from msgspec import Struct, field

from games.hockey import pitch
from games.hockey.pitch import Point
from games.stat_types import Insights
from games.tally import Tally

STROKE = "penalty_stroke"
# A shot from outside the circle, or straight from a corner, cannot score by the rules.
CANNOT_SCORE = "cannot_score"

# The prior is an assumption, not a measurement. These are its terms, in log-odds.
_AT_THE_GOAL_MOUTH = 0.6
_PER_YARD = -0.13
_PER_DEGREE = -0.012
_BY_ORIGIN = {"open_play": 0.0, "free_hit": -0.1, "penalty_corner": -0.2, "corner": -0.3}
_STROKE_PRIOR = 0.7
_UNKNOWN_PLACE = (10.0, 30.0)

YARDS = (0, 4, 8, 12, 16)
DEGREES = (0, 30, 60, 90)
_PARTS = [f"{a}-{b}:{c}-{d}" for a, b in pairwise(YARDS) for c, d in pairwise(DEGREES)]
# Every name that `bin_of` can give.
BINS = (
    *(f"{origin}:{part}" for origin in _BY_ORIGIN for part in (*_PARTS, "unknown")),
    STROKE,
    CANNOT_SCORE,
)

# How much evidence the prior is worth: in goals for the club's level, in shots for one bin.
_LEVEL_WEIGHT = 5
_BIN_WEIGHT = 20


class ExpectedGoals(Struct, kw_only=True):
    """Expected goals for and against, and the chance of a goal in each bin that they use."""

    created: int | float = field(name="for")
    allowed: int | float = field(name="against")
    shots: int
    goals: int
    club_shots: int
    bins: dict[str, float]


class HockeyInsights(Insights):
    expected_goals: ExpectedGoals | None = None


def _band(edges: tuple[int, ...], value: float) -> str:
    top = min(bisect(edges, value), len(edges) - 1)
    return f"{edges[top - 1]}-{edges[top]}"


def bin_of(seen: Point | None, origin: str | None, *, from_the_spot: bool) -> str:
    """The bin of a shot at x = 100, such as `corner:8-12:0-30` (yards, then degrees)."""
    if from_the_spot and origin == STROKE:
        return STROKE
    if from_the_spot and origin in ("corner", "penalty_corner"):
        return CANNOT_SCORE
    kind = origin if origin in _BY_ORIGIN else "open_play"
    if seen is None:
        return f"{kind}:unknown"
    if not pitch.in_circle(seen, "away"):
        return CANNOT_SCORE
    along, across = pitch.LENGTH - seen[0], abs(seen[1] - pitch.CENTRE[1])
    yards = hypot(along, max(0.0, across - (pitch.POSTS[1] - pitch.CENTRE[1])))
    return f"{kind}:{_band(YARDS, yards)}:{_band(DEGREES, degrees(atan2(across, along)))}"


def bin_in_words(name: str) -> str:
    """A bin's name for people, such as "Corner, 8–12 yd, 0–30°"."""
    kind, *bands = name.replace("_", " ").replace("-", "–").capitalize().split(":")
    if len(bands) == 2:
        return f"{kind}, {bands[0]} yd, {bands[1]}°"
    return f"{kind}, place not recorded" if bands else kind


def zone_of(name: str) -> tuple[int, int] | None:
    """The yards and degrees at which a bin begins, if it is a part of the circle."""
    bands = name.split(":")[1:]
    if len(bands) != 2:
        return None
    return int(bands[0].split("-")[0]), int(bands[1].split("-")[0])


def prior(name: str) -> float:
    """A bin's chance before the club has taken a shot: that of the bin's middle."""
    if name in (STROKE, CANNOT_SCORE):
        return _STROKE_PRIOR if name == STROKE else 0.0
    kind, *bands = name.split(":")
    yards, angle = (
        _UNKNOWN_PLACE
        if bands == ["unknown"]
        else [sum(map(int, band.split("-"))) / 2 for band in bands]
    )
    odds = exp(_AT_THE_GOAL_MOUTH + _PER_YARD * yards + _PER_DEGREE * angle + _BY_ORIGIN[kind])
    return odds / (1 + odds)


def chances(names: set[str], club: Tally) -> dict[str, float]:
    """The chance of a goal in each of these bins, given all of the club's shots."""
    shots, goals = club.get("xg.shots", {}), club.get("xg.goals", {})
    expected = {name: prior(name) * taken for name, taken in sorted(shots.items())}
    all_expected, all_goals = sum(expected.values()), sum(goals.values())
    found = {}
    for name in sorted(names):
        scored, start = goals.get(name, 0), prior(name)
        # The club's level comes from the other bins, so that no shot is used twice.
        level = (all_goals - scored + _LEVEL_WEIGHT) / (
            all_expected - expected.get(name, 0) + _LEVEL_WEIGHT
        )
        start = start * level / (1 - start + start * level)
        found[name] = round((_BIN_WEIGHT * start + scored) / (_BIN_WEIGHT + shots.get(name, 0)), 4)
    return found


def insights(tally: Tally, club: Tally) -> HockeyInsights:
    """The expected goals of `tally`, with each shot's chance learnt from `club`."""
    if "box" not in tally:
        return HockeyInsights()
    taken, faced = tally.get("xg.shots", {}), tally.get("xg.faced", {})
    bins = chances({*taken, *faced}, club)

    def worth(shots: Mapping[str, int]) -> float:
        return round(sum(bins[name] * count for name, count in sorted(shots.items())), 2)

    return HockeyInsights(
        expected_goals=ExpectedGoals(
            created=worth(taken),
            allowed=worth(faced),
            shots=sum(taken.values()),
            goals=sum(tally.get("xg.goals", {}).values()),
            club_shots=sum(club.get("xg.shots", {}).values()),
            bins=bins,
        )
    )
