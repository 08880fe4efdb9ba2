"""What decides whether events may be recorded, beyond the game's rules, and what follows them."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.module_loading import import_string

from events import store
from games.events import Event, Note, Undo
from matches.models import Match
from matches.recorders import Recorder
from matches.summary import Summary
from matches.when import When

# Long enough to take back a slip at the final whistle. After it, correcting is an organiser's job.
SECOND_THOUGHTS = timedelta(minutes=10)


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


@cache
def policy() -> Policy:
    """The one that the setting `RECORDING_POLICY` names."""
    return import_string(settings.RECORDING_POLICY)()


def _check_second_thoughts(match: Match, recorder: Recorder, events: Sequence[Event]) -> None:
    first = next((event for event in events if not isinstance(event, Note)), None)
    if first is None and not recorder.by_link:
        return
    # A link is spent with its match, and is good only for taking the final whistle back.
    allowed = not recorder.by_link or isinstance(first, Undo | None)
    for row in reversed(store.rows(match.id, up_to=match.version)):
        if not row.body.startswith('{"type":"note"'):
            fresh = timezone.now() - store.recorded_at(row) < SECOND_THOUGHTS
            if allowed and fresh and row.recorded_by == recorder.label:
                return
            break
    raise PermissionDenied("This match has finished. Ask an organiser to correct it.")
