"""Decides whether a reported result is confirmed or disputed, and who may still change it.

Every way of recording ends in `apply_report`, so a page, the events route and a scoring link are
all held to the same rules.
"""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from basics.sides import SIDES, Side
from games.events import Event, Forfeit, Note, Result, ShootoutTaken
from leagues.models import Fixture, Report
from leagues.results.outcome import Outcome
from leagues.results.shootouts import needs_shootout
from leagues.settling import settle_result
from matches.models import Match
from matches.recorders import Recorder
from web import rows

STATUSES = ("none", "unconfirmed", "disputed", "counted", "void")
SETTLED = "This result has been settled. Ask an organiser to correct it."


def fixture_of(match: Match) -> Fixture | None:
    """Read the match's fixture afresh, with its season, league and club. A friendly has none."""
    # A result asks several times, and the ORM takes 1.5 ms to compose the join.
    fixture = rows.fetch(Fixture, "match_id = %s", match.pk)
    if not (fixture and rows.follow(fixture, "season", "league", "club")):
        return None
    fixture.match = match
    return fixture


def later_stage_has_begun(fixture: Fixture) -> bool:
    later = fixture.season.fixtures.active().filter(stage_number__gt=fixture.stage_number)
    return later.exclude(match__status="scheduled").exists()


def check_season_is_open(fixture: Fixture, recorder: Recorder) -> None:
    """Raise `PermissionDenied` if the season is closed, and `recorder` is no organiser."""
    if fixture.season.closed and not recorder.organiser:
        raise PermissionDenied(
            "This season is closed, so it takes no more results. An organiser can reopen it."
        )


def is_agreed(reports: Sequence[Report]) -> bool:
    said = [Outcome.of_report(report).key for report in reports if report.side]
    return len(said) == len(SIDES) and said[0] == said[1]


def is_disputed(reports: Sequence[Report]) -> bool:
    return not is_agreed(reports) and len({Outcome.of_report(each).key for each in reports}) > 1


def status_of(match: Match, fixture: Fixture | None) -> str:
    if fixture and not fixture.is_active:
        return "void"
    if match.status != "finished":
        return "none"
    if fixture is None or fixture.confirmed:
        return "counted"
    return "disputed" if is_disputed(list(fixture.reports.all())) else "unconfirmed"


def is_open(fixture: Fixture) -> bool:
    """Whether a finished match's players may still say how it ended."""
    reports = list(fixture.reports.all())
    if not reports or not fixture.is_active or fixture.season.closed:
        return False
    if not fixture.confirmed:
        return True
    if fixture.tie:
        return not is_agreed(reports) or needs_shootout(fixture)
    return not (is_agreed(reports) or later_stage_has_begun(fixture))


def only_reports(events: Sequence[Event]) -> bool:
    return all(isinstance(event, Result | Forfeit | ShootoutTaken | Note) for event in events)


def is_answer(fixture: Fixture, recorder: Recorder, events: Sequence[Event]) -> bool:
    """Whether `events` are a player's own report of a result that is still open."""
    finished = fixture.match.status == "finished"
    return finished and bool(recorder.side) and only_reports(events) and is_open(fixture)


def check_change(fixture: Fixture, recorder: Recorder, events: Sequence[Event]) -> None:
    """Raise `PermissionDenied` if a player would undo a result that someone else has reported."""
    sides = {report.side for report in fixture.reports.all()}
    if not sides or (sides - {recorder.side or ""} and not only_reports(events)):
        raise PermissionDenied(SETTLED)


def apply_report(fixture: Fixture, recorder: Recorder) -> None:
    """Store the match's result as `recorder`'s report, and mark it confirmed or not."""
    match = fixture.match
    if recorder.organiser or match.status != "finished":
        fixture.reports.all().delete()
        confirmed = True
    else:
        reports = _add_report(fixture, recorder, Outcome.of_match(match))
        unopposed = not fixture.season.needs_confirmation and not is_disputed(reports)
        confirmed = unopposed or is_agreed(reports)
    if confirmed != fixture.confirmed:
        fixture.confirmed = confirmed
        fixture.save(update_fields=["confirmed"])
    settle_result(fixture)


def disown_report(fixture: Fixture, side: Side) -> None:
    """Keep what a replaced player reported from passing for the word of whoever takes their side.

    It stands as a scoring link's does, for neither side. An agreed result is settled instead.
    """
    reports = list(fixture.reports.all())
    if is_agreed(reports):
        fixture.reports.all().delete()
    elif any(report.side == side for report in reports):
        # There is room for one report with no side. The latest is the result that the match holds.
        sideless = fixture.reports.filter(side__in=(side, ""))
        sideless.exclude(pk=sideless.latest("reported_at", "id").pk).delete()
        sideless.update(side="")


def _add_report(fixture: Fixture, recorder: Recorder, outcome: Outcome) -> list[Report]:
    if outcome.shootout:
        # Whoever gave this draw before there was a shoot-out has yet to speak, and is not opposed.
        for report in fixture.reports.filter(shootout__isnull=True):
            if Outcome.of_report(report).points == outcome.points:
                report.delete()
    said = vars(outcome) | {"reported_at": timezone.now()}
    fixture.reports.update_or_create(side=recorder.side or "", defaults=said)
    return list(fixture.reports.all())
