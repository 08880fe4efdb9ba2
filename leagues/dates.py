"""When rounds are played. Times are the club's wall clock, whatever daylight saving does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import median_low, mode
from typing import Protocol
from zoneinfo import ZoneInfo

from basics.refusal import Unreadable
from leagues import limits
from leagues.models import Season
from matches.when import When

RHYTHM_COLUMNS = ("rhythm_at", "rhythm_timed", "every_days", "holidays")


@dataclass(frozen=True)
class Rhythm:
    """A round every `every_days`, in step with `start` and at its time, but not on `holidays`."""

    start: When
    zone: ZoneInfo
    every_days: int = 7
    holidays: frozenset[date] = frozenset()

    def dates(self, first: date) -> Iterator[When]:
        """The start of each round in turn, from the day `first`.

        Raises `Unreadable` if there can be none, or one is past the last year that is allowed.
        """
        if not self.every_days and first in self.holidays:
            raise Unreadable(
                f"Every round would be on {first}, which is a day to skip.", field="skip"
            )
        day, clock = first, self.start.clock(self.zone)
        while True:
            if day not in self.holidays:
                yield When.of(day if clock is None else datetime.combine(day, clock), self.zone)
            day += timedelta(days=self.every_days)

    def usual_day(self, near: When) -> date:
        """The day that a round at `near` would have had, if it had not been moved a little."""
        day = near.day(self.zone)
        if not self.every_days:
            return day
        start = self.start.day(self.zone)
        return start + timedelta(self.every_days * round((day - start).days / self.every_days))

    def after(self, last: When) -> Iterator[When]:
        """The starts of the rounds that follow one at `last`, leaving out any that are past."""
        first = self.usual_day(last) + timedelta(self.every_days)
        if not self.every_days and (first in self.holidays or last.has_begun(self.zone)):
            return iter(())
        return (start for start in self.dates(first) if not start.has_begun(self.zone))


class Dated(Protocol):
    """A fixture, or as much of one as says when it is."""

    @property
    def round(self) -> int | None: ...

    @property
    def starts(self) -> When | None: ...


def round_starts(fixtures: Iterable[Dated]) -> dict[int, When]:
    """For each round that has a date, the start that most of its fixtures have."""
    by_round: defaultdict[int, list[When | None]] = defaultdict(list)
    for fixture in fixtures:
        if fixture.round:
            by_round[fixture.round].append(fixture.starts)
    return {number: usual for number, starts in by_round.items() if (usual := mode(starts))}


def rhythm_of(season: Season, starts: Mapping[int, When]) -> Rhythm | None:
    """The season's own rhythm; if it was never given one, that of its `round_starts`, if any."""
    zone = season.league.club.zone
    holidays = frozenset(map(date.fromisoformat, season.holidays))
    if start := When.stored(season.rhythm_at, season.rhythm_timed):
        return Rhythm(start, zone, season.every_days, holidays)
    days = {number: start.day(zone) for number, start in sorted(starts.items())}
    steps = [(days[a], (days[b] - days[a]).days) for a, b in pairwise(days) if b == a + 1]
    every_days = median_low(gap for _, gap in steps) if steps else 0
    if not 0 < every_days <= limits.DAYS_BETWEEN_ROUNDS:
        return None
    passed_over = sorted(
        day + timedelta(ahead)
        for day, gap in steps
        if gap % every_days == 0 and gap <= limits.DAYS_BETWEEN_ROUNDS
        for ahead in range(every_days, gap, every_days)
    )
    latest = sorted({*holidays, *passed_over})[-limits.SKIPPED_DATES :]
    return Rhythm(starts[max(starts)], zone, every_days, frozenset(latest))


def set_rhythm(
    season: Season, start: When | None, every_days: int, holidays: Iterable[date]
) -> None:
    """Set the `RHYTHM_COLUMNS`, without saving. With no `start` the others wait for one."""
    season.rhythm_at, season.rhythm_timed = (start.at, start.timed) if start else (None, True)
    season.every_days = every_days
    season.holidays = sorted({day.isoformat() for day in holidays})
