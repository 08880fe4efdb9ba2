"""A match's one clock, which every phone and the big screen draw.

It is kept beside the events and is not one of them, so setting it leaves the version alone. Moments
are the server's, in seconds since 1970.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils import timezone
from msgspec.structs import asdict, replace

from basics import limits
from games.events import Event, PeriodEnd, PeriodStart
from games.replay import Replay
from matches.models import Match


class Clock(msgspec.Struct, frozen=True):
    """`elapsed` seconds of `period` had been played at `since`, which is `None` while stopped."""

    period: int
    elapsed: float
    since: float | None
    # False from the end of the period.
    in_play: bool = True
    # When a scorer last started, paused or set it in this period.
    set_at: float | None = None

    def elapsed_at(self, moment: float) -> float:
        run = 0 if self.since is None else max(0, moment - self.since)
        return min(limits.SECONDS, self.elapsed + run)


def now() -> float:
    return timezone.now().timestamp()


def clock_of(match: Match) -> Clock | None:
    return msgspec.convert(match.clock, Clock | None)


def moved_on(match: Match, events: Sequence[Event], replay: Replay) -> dict[str, Any] | None:
    """Return `match.clock` once `events` are stored, which leaves the match as `replay`.

    The clock starts and stops with the period.
    """
    clock, lifecycle, moment = clock_of(match), replay.lifecycle, now()
    if not lifecycle.running:
        if clock and clock.in_play:
            elapsed = clock.elapsed_at(moment)
            # A phone that was offline tells of the end after it happened.
            ends = [event.t for event in events if isinstance(event, PeriodEnd)]
            if ends and ends[-1] is not None and clock.period == lifecycle.period:
                elapsed = min(elapsed, ends[-1])
            clock = replace(clock, elapsed=elapsed, since=None, in_play=False)
    elif not clock or clock.period != lifecycle.period:
        clock = Clock(lifecycle.period, _last_time(replay), moment)
    elif not clock.in_play:
        restarted = any(isinstance(event, PeriodStart) for event in events)
        clock = Clock(clock.period, _last_time(replay) if restarted else clock.elapsed, moment)
    elif clock.set_at is None and (events[-1].t or 0) > clock.elapsed_at(moment) + 1:
        # A program that sends `t` keeps the time itself.
        clock = Clock(clock.period, events[-1].t or 0, moment)
    return asdict(clock) if clock else None


def _last_time(replay: Replay) -> float:
    """Return how far the running period has gone, by its events alone."""
    for step in reversed(replay.steps()):
        if isinstance(step.event, PeriodStart):
            break
        if step.event.t is not None:
            return step.event.t
    return 0
