"""When a result was played: what is assumed if nobody says, and correcting it afterwards."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied

from basics.refusal import Conflict, Illegal
from games.events import Note
from leagues.fixtures import State, revise_all
from leagues.models import Fixture, Night, Season
from leagues.results import agreement
from leagues.settling import settle_at_end
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import record
from matches.when import When

# Goes before the `recorded_by` of the note that keeps a correction. Anyone could type its words.
DATE_MARK = "date:"
# A club that has not set its time zone may be up to a day ahead of UTC.
_SLACK = timedelta(days=1)


def default_played(fixture: Fixture) -> When:
    """When a fixture was played, if its result comes with no date."""
    return (
        assumed_date(fixture, Night.objects.filter(seats__fixture=fixture.pk).first()) or When.now()
    )


def assumed_date(fixture: Fixture, night: Night | None) -> When | None:
    """Its date if that has passed and it was not postponed, or None, which stands for now.

    `night` is the club night that has it at a table. While that goes on the answer is now, and a
    card that is typed in afterwards gets the night's day.
    """
    zone, starts = fixture.season.league.club.zone, fixture.starts
    if starts and (fixture.state == State.POSTPONED or not starts.has_begun(zone)):
        starts = None
    if night is None:
        return starts and replace(starts, assumed=True)
    if not night.is_over:
        return None
    planned_on = When(night.started_at).day(zone)
    later = starts if starts and starts.day(zone) >= planned_on else When.on(planned_on)
    return replace(later, assumed=True)


def due_on(season: Season, given: date | None, fixtures: Iterable[Fixture]) -> Fixture | None:
    """The first of `fixtures` that was due on the day of `given`, or else the first of all."""
    zone = season.league.club.zone
    day = When.of(given, zone).day(zone) if given else None
    return min(fixtures, key=lambda f: not (f.starts and f.starts.day(zone) == day), default=None)


def is_ahead(when: When, match: Match) -> bool:
    zone = match.club.zone
    return when.day(zone) > When.now().day(zone) + _SLACK


def read_played(match: Match, given: date | None) -> When | None:
    """Read the day or time that came with a result. Raises a `Refusal` if it cannot be right."""
    if given is None:
        return None
    zone = match.club.zone
    when = When.of(given, zone)
    if is_ahead(when, match):
        raise Illegal(
            f"{when.written(zone)} is still to come, so the match cannot have been played then.",
            field="played_at",
        )
    return when


def is_new_date(match: Match, recorder: Recorder, when: When | None) -> bool:
    """Whether `when` would change the date of a result that is held."""
    held, zone = match.played, match.club.zone
    if when is None or held is None or match.status != "finished":
        return False
    # A player who names the same day agrees with the time that was given.
    return when != held and (recorder.organiser or when != When.on(held.day(zone)))


def correct_date(match: Match, recorder: Recorder, when: When) -> None:
    """Give a result another date, and note that in its history. For use inside a write.

    A player may only while they could still report the score: otherwise `PermissionDenied`.
    """
    if match.played is None or match.status != "finished":
        raise Conflict("This match has no result yet. Give a score or a forfeit with the date.")
    if not is_new_date(match, recorder, when):
        return
    if match.is_team_match and not match.forfeit and (games := list(match.games.all())):
        for game in games:  # it takes its date from theirs
            correct_date(game, recorder, when)
        return
    fixture, zone = agreement.fixture_of(match), match.club.zone
    if not (recorder.organiser or (fixture and agreement.is_open(fixture))):
        raise PermissionDenied(agreement.SETTLED)
    marked = replace(recorder, label=DATE_MARK + recorder.label)
    record(match, marked, [note_of(match.played, when, zone)], played=when)
    if fixture:
        tell_calendars(fixture)
        settle_at_end(fixture.season)


def note_of(held: When, corrected: When, zone: ZoneInfo) -> Note:
    return Note(text=f"Date corrected from {held.written(zone)} to {corrected.written(zone)}.")


def tell_calendars(*fixtures: Fixture) -> None:
    """Raise each fixture's SEQUENCE, as the date of its event may have changed with its result."""
    dated = (each for each in fixtures if each.starts_at)
    revise_all((each, {"sequence": each.sequence + 1, "dated_when_typed": False}) for each in dated)
