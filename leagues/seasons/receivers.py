"""What play does to a fixture that was called off, and a club's clocks to its seasons."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from basics.refusal import Illegal
from clubs.models import Club
from games.events import Event
from leagues.models import Fixture, Season
from leagues.seasons.fixtures import State, revise
from leagues.signals import season_changed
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


@receiver(post_save, sender=Club)
def follow_time_zone(instance: Club, update_fields: frozenset[str] | None, **_: Any) -> None:
    """The day on which each match was played may have changed."""
    if update_fields and "time_zone" in update_fields:
        for season in Season.objects.filter(league__club=instance).select_related("league"):
            season_changed.send(Season, season=season)
