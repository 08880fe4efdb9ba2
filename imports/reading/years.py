"""What is settled once for all of a file's dates: day or month first, and any missing year."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from itertools import pairwise

from basics.refusal import Unreadable
from imports.files.sheet import quote
from imports.reading.dates import Order, Written, find_order, read_date
from imports.reading.ledger import Ledger

_YEARS = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})(?: ?[-–/] ?([0-9]{4}|[0-9]{2}))?(?![0-9])")
_JULY = 7


@dataclass(frozen=True)
class SeasonDates:
    """What the season knows of when it is: its name, the first of its dates, and today."""

    name: str = ""
    first_day: date | None = None
    today: date | None = None


@dataclass(frozen=True)
class Calendar:
    """A date with no year falls in the twelve months that begin with `month` of `year`."""

    order: Order
    year: int | None = None
    month: int = 1

    def read(self, text: str) -> tuple[date, time | None]:
        """The day, and the time of day if one is given. Raises `Unreadable`."""
        written = read_date(text, self.order)
        if written.year:
            return date(written.year, written.month, written.day), written.clock
        if day := self.place(written):
            return day, written.clock
        why = f"it does not fit {self.year + (written.month < self.month)}" if self.year else ""
        raise Unreadable(f"{quote(text)} has no year{why and ', and '}{why}. Give the year.")

    def place(self, written: Written) -> date | None:
        """`None` if that year has no such day, or has it on another weekday."""
        with suppress(ValueError):
            day = date((self.year or 0) + (written.month < self.month), written.month, written.day)
            if self.year and (not written.weekdays or day.weekday() in written.weekdays):
                return day
        return None


def years_in(text: str) -> list[int]:
    """The first year or span that a text names: both years of “2026-27”."""
    found = _YEARS.search(text)
    return [int(found[1]), *[int(found[1]) + 1] * bool(found[2])] if found else []


def settle_order(
    texts: Sequence[str], club_order: Order, chosen: Order | None, ledger: Ledger
) -> tuple[Order, bool]:
    """The order, and whether any date depends on it."""
    proved, matters = find_order(texts)
    order = chosen or proved or club_order
    if matters:
        why = (
            "as you chose" if chosen else "as the file shows" if proved else "by the club's setting"
        )
        example = "3 April" if order == "day_first" else "4 March"
        ledger.note(f"Dates were read {order.replace('_', ' ')}, {why}: 03/04 is {example}.")
    return order, matters


def settle_year(
    texts: Sequence[str], order: Order, season: SeasonDates, title: str, ledger: Ledger
) -> Calendar:
    """Takes the first source of a year that fits any weekdays, and says which it was."""
    dates = []
    for text in texts:
        with suppress(Unreadable):
            dates.append(read_date(text, order))
    bare = [each for each in dates if each.year is None]
    if not bare:
        return Calendar(order)
    start = _first_month([each.month for each in dates])
    sources: list[tuple[int, int, str]] = []
    if full := next((each for each in dates if each.year), None):
        sources.append(((full.year or 0) - (full.month < start), start, "the file's other dates"))
    else:
        for text, what in ((season.name, "the season's name"), (title, "the file's title")):
            if found := _YEARS.search(text):
                over_new_year = start if start > 1 else _JULY
                sources.append((int(found[1]), over_new_year if found[2] else start, what))
        if first := season.first_day:
            year = _nearest_year(bare, start, first)
            sources.append((year, start, "the season's other dates"))
        if season.today and not sources:
            year = _nearest_year(bare, start, season.today)
            sources += [(year + step, start, "today's date") for step in (0, -1, 1, -2)]
    calendars = [(Calendar(order, year, month), what) for year, month, what in sources]
    if not calendars:
        return Calendar(order)
    calendar, what = max(calendars, key=lambda each: all(map(each[0].place, bare)))
    if days := sorted(filter(None, map(calendar.place, bare))):
        years = " and ".join(dict.fromkeys(str(day.year) for day in days))
        ledger.note(f"Dates with no year were put in {years}, going by {what}.")
    return calendar


def _first_month(months: list[int]) -> int:
    """January, unless the file runs over a new year: then the month after its longest break."""
    distinct = sorted(set(months))
    breaks = [(12 - distinct[-1] + distinct[0], 1)]
    breaks += [(later - earlier, later) for earlier, later in pairwise(distinct)]
    for _, start in sorted(breaks, key=lambda each: -each[0]):
        steps = [(month - start) % 12 for month in months]
        if sorted(steps) in (steps, steps[::-1]):
            return start
    return max(breaks, key=lambda each: each[0])[1]


def _nearest_year(dates: list[Written], start: int, near: date) -> int:
    """The year that puts the file's first date nearest to this one, leaning to the past."""
    first = min(dates, key=lambda each: (each.month - start) % 12)
    months_ahead = first.month - near.month
    year = near.year - (months_ahead > 3) + (months_ahead < -8)
    return year - (first.month < start)
