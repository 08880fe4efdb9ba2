"""Which automatic backups to keep: the older they are, the further apart."""

from collections.abc import Iterable
from datetime import datetime, timedelta

_NEWEST_KEPT = 5
# Up to each age, the last backup of each day, week, month or year.
_PERIODS = (
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=13), "%G week %V"),
    (timedelta(days=2 * 365), "%Y-%m"),
    (timedelta.max, "%Y"),
)


def to_keep(made: Iterable[datetime], now: datetime) -> set[datetime]:
    """Return those of the backups' times that are kept.

    One that seems to be from the future is kept too, as the clock may be wrong now.
    """
    times = sorted(made)
    past = [at for at in times if at <= now]
    kept = {*past[-_NEWEST_KEPT:], *times[len(past) :]}
    for age, period in _PERIODS:
        kept.update({f"{at:{period}}": at for at in past if now - at <= age}.values())
    return kept
