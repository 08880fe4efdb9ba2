"""A footy score, such as 12.10 (82): twelve goals, ten behinds, 82 points."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from basics import limits
from basics.refusal import Unreadable
from games.events import Count, Score
from games.footy.dice import GOAL_POINTS

_WRITTEN = re.compile(
    r"(\d{1,5}) ?\. ?(\d{1,5})(?: ?\( ?(\d{1,5}) ?\)|(?: ?[.=] ?| )(\d{1,5}))?|(\d{1,5})", re.ASCII
)


class FootyScore(Score, frozen=True, kw_only=True):
    """Goals and behinds, or points alone."""

    goals: Count | None = None
    behinds: Count | None = None


def score_from(goals: int, behinds: int) -> FootyScore:
    return FootyScore(points=GOAL_POINTS * goals + behinds, goals=goals, behinds=behinds)


def complete(claimed: FootyScore) -> FootyScore:
    """Complete a score from points alone or any two of its three parts. Raises `Unreadable`."""
    points, goals, behinds = claimed.points, claimed.goals, claimed.behinds
    if points is not None:
        if goals is None and behinds is None:
            return claimed
        if goals is None:
            goals = max(0, (points - (behinds or 0)) // GOAL_POINTS)
        if behinds is None:
            behinds = max(0, points - GOAL_POINTS * goals)
    if goals is None or behinds is None:
        raise Unreadable("A score needs `goals` and `behinds`, or `points` alone.")
    total = GOAL_POINTS * goals + behinds
    if points not in (None, total):
        raise Unreadable(f"{goals} goals and {behinds} behinds make {total} points, not {points}.")
    if total > limits.SCORE:
        raise Unreadable(f"A score is at most {limits.SCORE:,} points.")
    return score_from(goals, behinds)


def write(score: Mapping[str, Any]) -> str:
    """Return a score as “12.10 (82)”, or its points alone if the rest was not recorded."""
    goals, behinds = score.get("goals"), score.get("behinds")
    if goals is None or behinds is None:
        return str(score["points"])
    return f"{goals}.{behinds} ({GOAL_POINTS * goals + behinds})"


def read(text: str) -> dict[str, int]:
    """Parse “12.10 (82)”, “12.10” or “82”. Raises `Unreadable`."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    found = _WRITTEN.fullmatch(text)
    if not found:
        raise Unreadable(f"“{text[:30]}” is not a score. Write it as 12.10 (82), 12.10 or 82.")
    if found[5]:
        if int(found[5]) > limits.SCORE:
            raise Unreadable(f"A score is at most {limits.SCORE:,} points.")
        return {"points": int(found[5])}
    goals, behinds, points = int(found[1]), int(found[2]), found[3] or found[4]
    complete(FootyScore(goals=goals, behinds=behinds, points=int(points) if points else None))
    return {"points": GOAL_POINTS * goals + behinds, "goals": goals, "behinds": behinds}
