"""Dates as people and spreadsheets write them. Nothing missing is ever filled in."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone
from typing import Literal

from basics import limits
from basics.refusal import Unreadable
from imports.sheet import quote

Order = Literal["day_first", "month_first"]

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?day)?\b\.?,? ?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:\d{4}|'?\d\d)"
_CLOCK = (
    r"(?P<hour>\d{1,2})(?=[:.h]\d\d| ?[ap]\.?m\b)(?:[:.h](?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?: ?(?P<zone>z\b|utc\b|gmt\b|[+-]\d\d:?\d\d))?"
)
DATE = re.compile(
    rf"(?:{_WEEKDAY})?(?:"
    r"(?P<iso>\d{4}[-/.]\d{1,2}[-/.]\d{1,2})"
    rf"|(?P<numeric>\d{{1,2}}(?:[-/]|\. ?)\d{{1,2}}(?:[-/]|\. ?){_YEAR})"
    rf"|(?P<worded>(?:{_DAY}[-/ ]?(?:of )?{_MONTH}|{_MONTH}[-/ ]?{_DAY})(?:, ?|[-/ ]){_YEAR})"
    rf")(?!\d)(?:(?:t|,? (?:at |@ ?)?){_CLOCK})?",
    re.I | re.A,
)
_TIME = re.compile(_CLOCK, re.I | re.A)
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.A)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.A)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(limits.FIRST_YEAR, limits.LAST_YEAR + 1)


def is_date(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (DATE, _SERIAL, _COMPACT))


def find_order(texts: Iterable[str]) -> tuple[Order | None, bool]:
    """The order that most of a file's dates prove, and whether any date depends on the order."""
    day_first = month_first = 0
    matters = False
    for text in texts:
        if (found := DATE.fullmatch(text)) and found["numeric"]:
            first, second, year = _numbers(found["numeric"])
            forwards, backwards = _exists(year, second, first), _exists(year, first, second)
            day_first += forwards and not backwards
            month_first += backwards and not forwards
            matters = True
    if not (day_first or month_first):
        return None, matters
    return "day_first" if day_first >= month_first else "month_first", matters


def read_date(text: str, order: Order) -> tuple[date, time | None]:
    """The day, and the time of day if one is given. A time has a zone only if the text has."""
    if _SERIAL.fullmatch(text):
        days, minutes = divmod(round(float(text.replace(",", ".")) * 1440), 1440)
        clock = time(*divmod(minutes, 60)) if minutes else None
        return _SPREADSHEET_EPOCH + timedelta(days), clock
    if compact := _COMPACT.fullmatch(text):
        return _day(text, *map(int, compact.groups())), None
    found = DATE.fullmatch(text)
    if not found:
        raise Unreadable(
            f"{quote(text)} is not a date. Give the day, month and year, such as 2027-03-23."
        )
    if found["iso"]:
        year, month, day = _numbers(found["iso"])
    elif found["worded"]:
        day, year = _numbers(found["worded"])
        month = _month(text, found["worded"])
    else:
        day, month, year = _numbers(found["numeric"])
        if order == "month_first":
            day, month = month, day
        if _exists(year, day, month) and not _exists(year, month, day):
            used = order.replace("_", " ")
            raise Unreadable(f"{quote(text)} is not a date in a file whose dates are {used}.")
    return _day(text, year, month, day), _clock(found) if found["hour"] else None


def read_time(text: str) -> time | None:
    """A time column also holds words such as “Completed” or “TBC”, which are no time."""
    found = _TIME.fullmatch(text)
    return _clock(found) if found else None


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def _month(text: str, worded: str) -> int:
    (word,) = re.findall(_MONTH, worded.lower())
    for number, name in enumerate(_MONTHS, 1):
        if name.startswith(word.rstrip(".")):
            return number
    raise Unreadable(f"{quote(text)} is not a date: {quote(word)} is not a month in English.")


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= 70 else 2000)


def _exists(year: int, month: int, day: int) -> bool:
    try:
        date(_full_year(year), month, day)
    except ValueError:
        return False
    return True


def _day(text: str, year: int, month: int, day: int) -> date:
    if _full_year(year) not in _YEARS or re.search(r"(?<![\d+:])00\d\d(?!\d)", text[:20]):
        raise Unreadable(f"{quote(text)} is not between the years {_YEARS[0]} and {_YEARS[-1]}.")
    if not _exists(year, month, day):
        raise Unreadable(f"{quote(text)} is not a day in the calendar.")
    return date(_full_year(year), month, day)


def _clock(found: re.Match[str]) -> time | None:
    hour, minute, zone = int(found["hour"]), int(found["minute"] or 0), found["zone"]
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    try:
        if zone:
            offset = datetime.strptime(zone if zone[0] in "+-" else "Z", "%z").utcoffset()
            return time(hour, minute, tzinfo=timezone(offset or timedelta()))
        # Midnight is how programs write a date that has no time.
        return time(hour, minute) if hour or minute else None
    except ValueError:
        raise Unreadable(f"{quote(found[0])} has a time of day that does not exist.") from None
