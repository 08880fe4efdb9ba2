"""Dates as people and spreadsheets write them, with months in any of the languages."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from basics import limits
from basics.refusal import Unreadable
from imports.files.sheet import quote
from imports.vocabulary import LANGUAGES, fold

Order = Literal["day_first", "month_first"]

CLOCK = (
    r"(?P<hour>[0-9]{1,2})(?=[:.hu][0-9]{2}| ?[ap]\.?m\b|h\b| uhr\b)"
    r"(?:[:.hu](?P<minute>[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?| ?(?:h|hrs?|uhr|uur)\b)?"
    r"(?: ?(?P<zone>z\b|utc\b|gmt\b|[+-][0-9]{2}:?[0-9]{2}))?"
)
TIME = re.compile(CLOCK)
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.A)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.A)
# Only where a date is expected: elsewhere 3-1 is a score and 12.10 a footy score or a time.
_SHORT = re.compile(r"(\d{1,2})[-./] ?(\d{1,2})\.?", re.A)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(limits.FIRST_YEAR, limits.LAST_YEAR + 1)
_LEAP_YEAR = 2000


class Written(NamedTuple):
    """A date before its year is settled. `weekdays` are those its first word may mean."""

    year: int | None
    month: int
    day: int
    clock: time | None = None
    weekdays: frozenset[int] = frozenset()


@cache
def calendar_words(unit: Literal["months", "days"]) -> dict[str, frozenset[int]]:
    """Each folded name and abbreviation, with its months (from 1) or weekdays (from 0)."""
    # Imported here so that a process which reads no file does not load the locales.
    from babel import Locale

    found: dict[str, frozenset[int]] = {"mrz": frozenset({3})} if unit == "months" else {}
    for language in LANGUAGES:
        for widths in getattr(Locale(language), unit).values():
            for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
                word = fold(name).rstrip(".")
                for form in (word, word[:3], word[:4], word[:5] if language == "en" else word):
                    found[form] = found.get(form, frozenset()) | {number}
    return found


@cache
def calendar_pattern(unit: Literal["months", "days"]) -> str:
    words = [
        w for w, numbers in calendar_words(unit).items() if unit == "days" or len(numbers) == 1
    ]
    return rf"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})(?![^\W\d])\.?"


@cache
def date_pattern() -> re.Pattern[str]:
    """For folded text. A date with no year is matched too, if it cannot be a score."""
    month, weekday = calendar_pattern("months"), calendar_pattern("days")
    day = r"[0-9]{1,2}(?:st|nd|rd|th|er|η|o|°|\.)?"
    year = r"(?:[0-9]{4}|'?[0-9]{2}(?![:.h][0-9]))"
    return re.compile(
        rf"(?<!\w)(?=[\w(])(?:\(?(?P<weekday>{weekday})\)?,? ?(?:the |den |le )?)?(?:"
        r"(?P<iso>[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2})"
        rf"|(?P<numeric>[0-9]{{1,2}}(?:[-/]|\. ?)[0-9]{{1,2}}(?:[-/]|\. ?){year})"
        r"|(?P<short>[0-9]{1,2}(?:/[0-9]{1,2}(?!/)|\.[0-9]{1,2}\.))"
        rf"|(?P<worded>(?:{day}[-/ ]?(?:of |de )?(?P<after>{month})"
        rf"|(?P<before>{month})[-/ ]?{day})(?:(?:, ?|[-/ ]| del? ){year})?)"
        rf")(?![0-9])(?:(?:t|,? (?:(?:at|um|a|om|ore|alle|a las|-) |@ ?)?){CLOCK})?"
    )


def find_date(text: str) -> re.Match[str] | None:
    return date_pattern().search(fold(text[:300])) if re.search("[0-9]", text) else None


@lru_cache(maxsize=10_000)
def is_date(text: str) -> bool:
    if _SERIAL.fullmatch(text) or _COMPACT.fullmatch(text):
        return True
    found = find_date(text)
    return bool(found and found.span() == (0, len(text)))


@lru_cache(maxsize=10_000)
def split_date(text: str) -> tuple[str, str]:
    """A date cell's date, and whatever else it holds."""
    if found := find_date(text):
        rest = f"{text[: found.start()]} {text[found.end() :]}"
        return text[found.start() : found.end()], rest.strip()
    return text, ""


def find_order(texts: Iterable[str]) -> tuple[Order | None, bool]:
    """The order that most of a file's dates prove, and whether any date depends on the order."""
    day_first = month_first = 0
    matters = False
    for text in texts:
        if numbers := _in_figures(text):
            first, second, year = (*numbers, _LEAP_YEAR)[:3]
            forwards, backwards = _exists(year, second, first), _exists(year, first, second)
            day_first += forwards and not backwards
            month_first += backwards and not forwards
            matters = True
    if not (day_first or month_first):
        return None, matters
    return "day_first" if day_first >= month_first else "month_first", matters


@lru_cache(maxsize=10_000)
def read_date(text: str, order: Order) -> Written:
    """Raises `Unreadable`. A time has a zone only if the text has."""
    if _SERIAL.fullmatch(text):
        days, minutes = divmod(round(float(text.replace(",", ".")) * 1440), 1440)
        serial = _SPREADSHEET_EPOCH + timedelta(days)
        clock = time(*divmod(minutes, 60)) if minutes else None
        return Written(serial.year, serial.month, serial.day, clock)
    found = date_pattern().fullmatch(fold(text))
    years: list[int]
    if numbers := _in_figures(text):
        day, month, *years = numbers
        if order == "month_first":
            day, month = month, day
        year = (*years, _LEAP_YEAR)[0]
        if _exists(year, day, month) and not _exists(year, month, day):
            used = order.replace("_", " ")
            raise Unreadable(f"{quote(text)} is not a date in a file whose dates are {used}.")
    elif compact := _COMPACT.fullmatch(text):
        *years, month, day = map(int, compact.groups())
    elif found and found["iso"]:
        *years, month, day = _numbers(found["iso"])
    elif found:
        day, *years = _numbers(found["worded"])
        (month,) = calendar_words("months")[(found["after"] or found["before"]).rstrip(".")]
    else:
        raise Unreadable(
            f"{quote(text)} is not a date. Give the day, month and year, such as 2027-03-23."
        )
    _check_day(text, (*years, _LEAP_YEAR)[0], month, day)
    named = found["weekday"].rstrip(".") if found and found["weekday"] else ""
    return Written(
        _full_year(years[0]) if years else None,
        month,
        day,
        _clock(found) if found and found["hour"] else None,
        calendar_words("days").get(named, frozenset()),
    )


def read_time(text: str) -> time | None:
    """A time column also holds words such as “Completed” or “TBC”, which are no time."""
    if re.fullmatch(r"0[.,]\d+", text, re.A):
        minutes = round(float(text.replace(",", ".")) * 1440) % 1440
        return time(*divmod(minutes, 60)) if minutes else None
    found = TIME.fullmatch(fold(text))
    return _clock(found) if found else None


def looks_like_time(text: str) -> bool:
    """Whether it is more likely a time of day than a score with a colon."""
    return bool(re.fullmatch(r"(1\d|2[0-3]|0\d):[0-5][05](:00)?", text, re.A))


@lru_cache(maxsize=10_000)
def _in_figures(text: str) -> tuple[int, ...]:
    """The numbers of a date whose day and month could be either way round."""
    if _SHORT.fullmatch(text):
        return tuple(_numbers(text))
    found = date_pattern().fullmatch(fold(text))
    return tuple(_numbers(found["numeric"] or found["short"] or "")) if found else ()


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", text)]


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= 70 else 2000)


def _exists(year: int, month: int, day: int) -> bool:
    try:
        date(_full_year(year), month, day)
    except ValueError:
        return False
    return True


def _check_day(text: str, year: int, month: int, day: int) -> None:
    if _full_year(year) not in _YEARS or re.search(r"(?<![\d+:])00\d\d(?!\d)", text[:20]):
        raise Unreadable(f"{quote(text)} is not between the years {_YEARS[0]} and {_YEARS[-1]}.")
    if not _exists(year, month, day):
        raise Unreadable(f"{quote(text)} is not a day in the calendar.")


def _clock(found: re.Match[str]) -> time | None:
    hour, minute, zone = int(found["hour"]), int(found["minute"] or 0), found["zone"]
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    try:
        if zone:
            offset = datetime.strptime(zone if zone[0] in "+-" else "Z", "%z").utcoffset()
            return time(hour, minute, tzinfo=timezone(offset or timedelta()))
        # Midnight is how programs write a date that has no time.
        return time(hour, minute) if hour or minute else None
    except ValueError:
        raise Unreadable(f"{quote(found[0])} has a time of day that does not exist.") from None
