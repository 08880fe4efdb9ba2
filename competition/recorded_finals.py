"""Who won finals that were only written down, with no bracket to say which match led to which."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

Decides = Literal["title", "third", ""]

_THIRD = re.compile(r"\b(?:third|3rd|bronze|3 4|small final)")
_TITLE = re.compile(
    r"(?:the )?(?:(?:grand|cup|championship|league|main|play ?offs?) )?(?:final|gf|f)"
    r"(?: (?:replay|(?:leg|game|match) \d|(?:1st|2nd|first|second) leg))?"
)
_NOT_THE_FINAL = re.compile(
    r"semi|quarter|prelim|qualif|elimin|round of|last \d|plate|consol|shield|spoon|\b[sqep]f\b"
)
_DEPTHS = {"plate": 0, "prelim": 4, "semi": 3, "quarter": 2, "elim": 1, "qualif": 1}


class Recorded(NamedTuple):
    """One match of the finals. `day` orders them. `winner` counts a shoot-out and a forfeit."""

    label: str
    decides: str
    day: int
    home: int
    away: int
    counted: bool
    points: tuple[int, int] | None = None
    winner: int | None = None


class Title(NamedTuple):
    """The `champion`, or else what is missing: the final's `result`, or `which` match it was."""

    champion: int | None
    missing: Literal["result", "which"] | None = None


def decided_by_label(label: str) -> Decides:
    """What a match of this English name decides: "Grand Final" the title, "Semi-final" nothing."""
    words = _words(label)
    return "third" if _THIRD.search(words) else "title" if _TITLE.fullmatch(words) else ""


def depth_of(label: str, decides: str) -> int:
    """How late in the finals a match is: more is later, and 0 is not known."""
    words = _words(label)
    named = (depth for word, depth in _DEPTHS.items() if word in words)
    return {"title": 6, "third": 5}.get(decides) or next(named, 0)


def title_of(matches: Sequence[Recorded]) -> Title:
    """The winner of the final. The order of `matches` does not matter, and nothing is guessed."""
    finals = sorted((each for each in matches if each.decides == "title"), key=lambda m: m.day)
    if len({frozenset((each.home, each.away)) for each in finals}) > 1:
        return Title(None, "which")
    if finals:
        champion = _winner_over(finals) if all(each.counted for each in finals) else None
        return Title(champion, None if champion else "result")
    return _title_without_labels([each for each in matches if each.decides != "third"])


def _winner_over(finals: Sequence[Recorded]) -> int | None:
    """A replay or a second leg goes by the aggregate, and a longer series by matches won."""
    totals: Counter[int | None] = Counter({finals[0].home: 0, finals[0].away: 0})
    by_aggregate = len(finals) == 2 and all(each.points for each in finals)
    for each in finals:
        if by_aggregate and each.points:
            totals.update(dict(zip((each.home, each.away), each.points, strict=True)))
        elif each.winner:
            totals[each.winner] += 1
    (first, most), (_, fewer) = totals.most_common(2)
    if most > fewer:
        return first
    shootouts = {m.winner for m in finals if m.winner and m.points and len(set(m.points)) == 1}
    return shootouts.pop() if len(shootouts) == 1 else None


def _title_without_labels(matches: Sequence[Recorded]) -> Title:
    unnamed = [each for each in matches if not _NOT_THE_FINAL.search(_words(each.label))]
    if not unnamed or not all(each.counted for each in matches):
        return Title(None, "result")
    players = {player for each in matches for player in (each.home, each.away)}
    beaten = {m.home if m.winner == m.away else m.away for m in matches if m.winner}
    unbeaten = players - beaten
    if len(unbeaten) == 1:
        return Title(unbeaten.pop())
    # With a second chance everybody may have lost once, and only the dates can tell.
    last_day = max(each.day for each in matches)
    last = [each for each in matches if each.day == last_day]
    if not unbeaten and len(last) == 1 and last[0] in unnamed and last[0].winner:
        return Title(last[0].winner)
    return Title(None, "result" if len(matches) == 1 else "which")


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label.casefold()))
