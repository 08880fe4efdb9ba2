"""When a match is played: on a day, or at a time. A day is the same day in every time zone."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone

from basics import limits
from basics.refusal import Unreadable


@dataclass(frozen=True)
class When:
    """An instant if `timed`, else a whole day.

    `at` is the value that is stored and sorted by. For a day it is noon in UTC, so that neither
    the day nor its order among other results depends on a club's time zone.
    """

    at: datetime
    timed: bool = True
    # Nobody said so: it is taken from a schedule.
    assumed: bool = field(default=False, compare=False)

    @classmethod
    def now(cls) -> "When":
        return cls(timezone.now())

    @classmethod
    def on(cls, day: date) -> "When":
        return cls(datetime.combine(day, time(12), UTC), timed=False)

    @classmethod
    def of(cls, given: date | datetime, zone: ZoneInfo) -> "When":
        """Read a day, or a time, which without an offset is on the clocks of `zone`.

        Midnight in `zone` means the day, as that is how the API and spreadsheets write one.
        Raises `Unreadable` for a year that is out of range.
        """
        if not limits.FIRST_YEAR <= given.year <= limits.LAST_YEAR:
            raise Unreadable(
                f"A date in the year {given.year} is out of range: "
                f"give one from {limits.FIRST_YEAR} to {limits.LAST_YEAR}."
            )
        if not isinstance(given, datetime):
            return cls.on(given)
        moment = cls((given if given.tzinfo else given.replace(tzinfo=zone)).astimezone(UTC))
        day = cls.on(moment.day(zone))
        return day if day.instant(zone) == moment.at else moment

    @classmethod
    def stored(cls, at: datetime | None, timed: bool) -> "When | None":
        """From a row's two columns."""
        return cls(at, timed) if at else None

    def day(self, zone: ZoneInfo) -> date:
        return self.at.astimezone(zone if self.timed else UTC).date()

    def clock(self, zone: ZoneInfo) -> time | None:
        """The time on the clocks of `zone`, or None for a day."""
        return self.at.astimezone(zone).time() if self.timed else None

    def instant(self, zone: ZoneInfo) -> datetime:
        """When it begins, in UTC: for a day, at midnight in `zone`."""
        if self.timed:
            return self.at
        return datetime.combine(self.day(zone), time(), zone).astimezone(UTC)

    def has_begun(self, zone: ZoneInfo) -> bool:
        return self.instant(zone) <= timezone.now()

    def written(self, zone: ZoneInfo) -> str:
        """Such as “Tue 3 Nov 2026” or “Tue 3 Nov 2026, 19:30”."""
        day = dateformat.format(self.day(zone), "D j M Y")
        return f"{day}, {self.clock(zone):%H:%M}" if self.timed else day
