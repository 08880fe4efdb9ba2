"""An organiser's changes to thousands of results at once, as by an import or a withdrawal.

What follows them is what `leagues.policy` has follow a single one. For use inside `changing`.
"""

from collections.abc import Sequence
from dataclasses import replace

from clubs.access import Visitor
from games.events import Event
from leagues.fixtures import State, revise_all
from leagues.models import Fixture, Night, Report, Season
from leagues.results import dating
from matches.recorders import recorder_for
from matches.recording import record_in_bulk
from matches.when import When

# A fixture, the events for its match, and when that was played, if they say.
NewResult = tuple[Fixture, Sequence[Event], When | None]


def record_results(user: Visitor, season: Season, results: Sequence[NewResult]) -> None:
    """Give, change or take back each result. None may finish a match that is cancelled."""
    if not results:
        return
    night = Night.objects.filter(season=season).first()
    seated = set(night.seats.values_list("fixture", flat=True)) if night else set()
    batches, zone = [], season.league.club.zone
    for fixture, events, played in results:
        if not (played or fixture.match.played):
            played = dating.assumed_date(fixture, night if fixture.id in seated else None)
        batches.append((fixture.match, events, played))
    postponed = [f for f, _, _ in results if f.state == State.POSTPONED and not _is_over(f)]
    record_in_bulk(recorder_for(user, batches[0][0]), batches)

    fixtures = [fixture for fixture, _, _ in results]
    revise_all((fixture, {"state": State.PLANNED}) for fixture in postponed)
    # An organiser's word settles what the players have said.
    reported = set(Report.objects.filter(fixture__season=season).values_list("fixture", flat=True))
    if settled := [each.id for each in fixtures if each.id in reported or not each.confirmed]:
        Report.objects.filter(fixture__in=settled).delete()
        Fixture.objects.filter(id__in=settled).update(confirmed=True)
    dating.tell_calendars(*(f for f in fixtures if not _is_over(f) or f.has_moved(zone)))


def correct_dates(user: Visitor, season: Season, dates: Sequence[tuple[Fixture, When]]) -> None:
    """As `dating.correct_date`, for fixtures that have a result."""
    zone = season.league.club.zone
    new = [(each, each.match.played, when) for each, when in dates if each.match.played != when]
    if not new:
        return
    recorder = recorder_for(user, new[0][0].match)
    record_in_bulk(
        replace(recorder, label=dating.DATE_MARK + recorder.label),
        [(f.match, [dating.note_of(held, when, zone)], when) for f, held, when in new if held],
    )
    dating.tell_calendars(*(fixture for fixture, _, _ in new))


def _is_over(fixture: Fixture) -> bool:
    return fixture.match.status == "finished"
