"""How results, finals and club nights hear of what happens elsewhere, in its transaction."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from basics.refusal import Conflict
from clubs.models import Player
from clubs.signals import merging
from games.events import Event, Note
from leagues.finals.advancing import advance
from leagues.models import FinalsSeed, Night, NightSeat, Season
from leagues.results import agreement
from leagues.signals import season_changed
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import Summary
from matches.signals import answering, appended


@receiver(answering)
def allow_answer(match: Match, recorder: Recorder, events: Sequence[Event], **_: Any) -> bool:
    if not (recorder.side and agreement.only_reports(events)):
        return False
    fixture = agreement.fixture_of(match)
    return fixture is not None and agreement.is_open(fixture)


@receiver(appended)
def follow_result(
    match: Match, recorder: Recorder, events: Sequence[Event], was: Summary, **_: Any
) -> None:
    if "finished" not in (match.status, was.status) or all(isinstance(e, Note) for e in events):
        return
    if fixture := agreement.fixture_of(match):
        if was.status == "finished" and not recorder.organiser:
            agreement.check_change(fixture, recorder, events)
        agreement.heard(fixture, recorder)


@receiver(season_changed)
def follow_season(season: Season, **_: Any) -> None:
    advance(season)


@receiver(merging)
def merge_seeds_and_nights(duplicate: Player, kept: Player, **_: Any) -> None:
    seeds = FinalsSeed.objects.filter(player=duplicate)
    if both := seeds.filter(plan__seeds__player=kept).first():
        raise Conflict(f"Both are seeded in the finals of {both.plan.season}. Change those first.")
    seeds.update(player=kept)
    NightSeat.objects.filter(scorer=duplicate).update(scorer=kept)
    for night in Night.objects.filter(present=duplicate):
        night.present.remove(duplicate)
        night.present.add(kept)
