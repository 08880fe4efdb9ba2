"""What decides whether events may be recorded, beyond the game's rules, and what follows them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from events import store
from games.events import Event, Note, ShootoutTaken, Undo
from matches.models import Match
from matches.recorders import Recorder
from matches.summary import Summary
from matches.when import When

# Long enough to take back a slip at the final whistle. After it, correcting is an organiser's job.
SECOND_THOUGHTS = timedelta(minutes=10)


class ResultFate(NamedTuple):
    """Whether a match's result counts, or will."""

    # Why it will not count, or not yet, as a sentence.
    caveat: str | None = None
    called_off: bool = False
    in_season: bool = False
    needs_shootout: bool = False


class WaitingFixture(NamedTuple):
    """A season's match that is yet to be played. `place` is such as "Winter 2027, round 3"."""

    match: Match
    place: str


class Policy:
    """The policy for a match on its own. `leagues.policy.SeasonPolicy` adds a season's rules."""

    def check(
        self, match: Match, recorder: Recorder, events: Sequence[Event], after: Summary
    ) -> None:
        """Raise unless `recorder` may append `events`, which would leave the match as `after`."""
        if match.status == "finished" and not recorder.organiser:
            _check_second_thoughts(match, recorder, events)

    def default_played(self, match: Match) -> When:
        """When `match` was played, if it is entered afterwards and nobody says."""
        return When.now()

    def follow(
        self, match: Match, recorder: Recorder, events: Sequence[Event], before: Summary
    ) -> None:
        """Carry out what follows from `events`, now stored, in the same transaction."""

    def fate_of(self, match: Match) -> ResultFate:
        """Return whether the result of `match` counts. A live match costs one query at most."""
        return ResultFate()

    def waiting_fixtures(self, matches: QuerySet[Match], most: int) -> list[WaitingFixture]:
        """Return those of `matches` that a season waits for, the most overdue first."""
        return []


@cache
def policy() -> Policy:
    """The one that the setting `RECORDING_POLICY` names."""
    return import_string(settings.RECORDING_POLICY)()


def second_thoughts_until(match: Match, recorder: Recorder) -> datetime | None:
    """Return when `recorder` stops being able to change a finish. `None` if it was not theirs."""
    for row in reversed(store.rows(match.id, up_to=match.version)):
        if not row.body.startswith('{"type":"note"'):
            theirs = row.recorded_by == recorder.label
            return store.recorded_at(row) + SECOND_THOUGHTS if theirs else None
    return None


def _check_second_thoughts(match: Match, recorder: Recorder, events: Sequence[Event]) -> None:
    first = next((event for event in events if not isinstance(event, Note)), None)
    if first is None and not recorder.by_link:
        return
    # A link is spent with its match, and is good only for taking the whistle back, or a shoot-out.
    allowed = not recorder.by_link or isinstance(first, Undo | ShootoutTaken | None)
    until = second_thoughts_until(match, recorder)
    if allowed and until and timezone.now() < until:
        return
    raise PermissionDenied("This match has finished. Ask an organiser to correct it.")
