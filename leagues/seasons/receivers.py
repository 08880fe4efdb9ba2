"""What play does to a fixture that was called off."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.events import Event
from games.refusal import Illegal
from leagues.models import Fixture
from leagues.seasons.fixtures import State, revise
from matches.models import Match
from matches.recording import Summary
from matches.signals import appended


@receiver(appended)
def follow_play(match: Match, events: Sequence[Event], was: Summary, **_: Any) -> None:
    # Only a start or a finish is looked at, so that each roll and flick costs no query.
    if match.status == was.status or match.status not in ("live", "finished"):
        return
    called_off = Fixture.objects.filter(match=match, state__in=(State.POSTPONED, State.CANCELLED))
    if fixture := called_off.first():
        if fixture.state == State.CANCELLED:
            raise Illegal(
                "This match is cancelled, so its result would not count. "
                "An organiser can put it back on, under Schedule.",
                seq=match.version - len(events) + 1,
            )
        revise(fixture, state=State.PLANNED)
