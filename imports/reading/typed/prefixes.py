"""What may stand before the first name on a line: a number, a date, a time or a label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from basics.sides import Side
from imports.reading.dates import (
    CLOCK,
    TIME,
    calendar_pattern,
    date_pattern,
    find_date,
    looks_like_time,
)
from imports.reading.labels import read_label
from imports.reading.remarks import is_understood
from imports.reading.scores import PAIR
from imports.vocabulary import fold, says

_LISTED = re.compile(r"(?:[-–*•·▪»>]+|\(?#?[0-9]{1,4}[.)]|#[0-9]+|[^\w\s(\[=+@]{1,4})\s+|[0-9]+\t")
_LABELLED = re.compile(r"([^\t:|,]{1,40}?)(?::\s*(?![0-9]{2}\b)|\s[-–|]\s|,\s|\t)")
BRACKET = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Typed:
    """`cuts` are other ways to part the names, when only the rest of the file can tell.

    `doubt` is set when the line is a match only if the file bears it out: `dash` for “Ada - Bram”,
    `space` for “Ada Bram 2-1”, and `numbers` for “Ada 2 v Bram 1”.
    """

    home: str
    away: str
    score: str = ""
    date: str = ""
    time: str = ""
    remarks: tuple[str, ...] = ()
    winner: Side | Literal["draw"] | None = None
    may_turn: bool = False
    cuts: tuple[tuple[str, str], ...] = field(default=())
    doubt: Literal["dash", "space", "numbers"] | None = None


@cache
def _weekday() -> re.Pattern[str]:
    return re.compile(rf"{calendar_pattern('days')}(?:[,:]\s*|\s(?={CLOCK})|\t)")


def without_prefixes(text: str, *, listed: bool) -> Iterator[tuple[Typed, str]]:
    """The line, and then what is left as each thing that may stand before a name is taken off."""
    front = Typed("", "")
    for _ in range(7):
        yield front, text
        folded = fold(text)
        dated = None if front.date else date_pattern().match(folded)
        numbered = _LISTED.match(text)
        clock = None if front.time else TIME.match(folded)
        if dated and not (listed and numbered):
            front, end = replace(front, date=text[: dated.end()]), dated.end()
        elif numbered:
            end = numbered.end()
        elif clock and not re.match(r"\w", text[clock.end() :]):
            front, end = replace(front, time=text[: clock.end()]), clock.end()
        elif weekday := _weekday().match(folded):
            end = weekday.end()
        elif end := _label_length(text):
            front = with_remark(front, text[:end].strip(":|,-– \t"))
        else:
            return
        text = text[end:].lstrip(",;:|-– \t")


def _label_length(text: str) -> int:
    """How much of the start is a bracket, or a label such as “R1”, “Table 2” or “Anyone:”."""
    if bracket := BRACKET.match(text):
        return bracket.end()
    words = text.split(" ", 4)
    for count in range(min(4, len(words) - 1), 0, -1):
        start = " ".join(words[:count])
        first = re.sub(r"[ .#]*[0-9]+\W*$", "", start)
        counted = first != start and (says(first, "aside", "match") or first in ("T", "M", "G"))
        label = read_label(start)
        named = label.understood and (label.round or label.group or label.finals)
        if (
            "\t" not in start
            and (counted or (named and len(words[count - 1]) > 0))
            and (counted or read_label(" ".join(words[: count - 1])) != label or count == 1)
        ):
            return len(start)
    labelled = _LABELLED.match(text)
    if labelled and (":" in labelled[0] or is_understood(labelled[1]) or labelled[1] == "F"):
        return labelled.end()
    return 0


def with_remark(match: Typed, text: str) -> Typed:
    """Adds a remark, or takes it as the date or the time if that is all that it is."""
    inner = text.strip("()[] ")
    dated = find_date(inner)
    if dated and dated.span() == (0, len(inner)) and not match.date:
        return replace(match, date=inner)
    if TIME.fullmatch(fold(inner)) and (looks_like_time(inner) or not PAIR.fullmatch(inner)):
        return replace(match, time=inner)
    return replace(match, remarks=(*match.remarks, "Final" if text == "F" else text))
