"""The commonest typed lines, read at once. Nothing on them could be read in a second way."""

import re
from functools import cache, lru_cache

from imports.reading.dates import calendar_words, date_pattern
from imports.reading.typed.prefixes import Typed
from imports.vocabulary import all_words, fold, plain

_NAME = r"[^\W\d_]{2,20}(?: [^\W\d_]{2,20}){0,3}"
_SIDE = r"[0-9]{1,2}(?:\.[0-9]{1,2})?"
_BETWEEN = re.compile(rf"({_NAME}) ([0-9]{{1,3}} ?[-–] ?[0-9]{{1,3}}|{_SIDE} - {_SIDE}) ({_NAME})")
_AFTER = re.compile(rf"({_NAME}) vs? ({_NAME})(?: ([0-9]{{1,2}}[-–][0-9]{{1,2}}))?")
_OWN = re.compile(rf"({_NAME}) ([0-9]{{1,3}}),? ({_NAME}) ([0-9]{{1,3}})")


def read_simple(text: str) -> Typed | None:
    """“Ada 2-1 Bram”, “Ada v Bram 2-1” or “Ada 2, Bram 1”, perhaps after a date."""
    dated = date_pattern().match(fold(text[:60]))
    if dated and text[dated.end() : dated.end() + 1] != " ":
        return None
    day, rest = (text[: dated.end()], text[dated.end() + 1 :]) if dated else ("", text)
    if found := _BETWEEN.fullmatch(rest):
        match = Typed(found[1], found[3], found[2], day)
    elif found := _AFTER.fullmatch(rest):
        match = Typed(found[1], found[2], found[3] or "", day, may_turn=True)
    elif found := _OWN.fullmatch(rest):
        match = Typed(found[1], found[3], f"{found[2]}-{found[4]}", day)
    else:
        return None
    return match if _is_only_a_name(match.home) and _is_only_a_name(match.away) else None


@lru_cache(maxsize=2_000)
def _is_only_a_name(name: str) -> bool:
    return name.istitle() and _meaningful().isdisjoint(plain(name).split())


@cache
def _meaningful() -> frozenset[str]:
    return all_words().union(calendar_words("months"), calendar_words("days"))
