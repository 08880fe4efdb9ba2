"""When rounds are played. Times are the club's wall clock, whatever daylight saving does."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from basics import limits
from basics.refusal import Unreadable


def instant(moment: datetime, zone: ZoneInfo) -> datetime:
    """`moment` in UTC. Without an offset of its own it is a time on the clocks of `zone`."""
    if not limits.FIRST_YEAR <= moment.year <= limits.LAST_YEAR:
        raise Unreadable(
            f"A date in the year {moment.year} is out of range: "
            f"give one from {limits.FIRST_YEAR} to {limits.LAST_YEAR}."
        )
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def round_dates(
    first: datetime, zone: ZoneInfo, every_days: int = 7, skip: Collection[date] = ()
) -> Iterator[datetime]:
    """The start of each round in turn, passing over the days in `skip`."""
    on_the_clock = instant(first, zone).astimezone(zone).replace(tzinfo=None)
    if not every_days and on_the_clock.date() in skip:
        raise Unreadable(
            f"Every round would be on {on_the_clock.date()}, which is a day to skip.", field="skip"
        )
    while True:
        if on_the_clock.date() not in skip:
            yield instant(on_the_clock, zone)
        on_the_clock += timedelta(days=every_days)
