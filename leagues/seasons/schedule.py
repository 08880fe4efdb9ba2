"""Drawing a season's round robin, and giving its rounds their dates."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from datetime import date
from functools import partial
from math import comb
from typing import NamedTuple

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from competition.round_robin import Pairing, next_round, round_robin
from leagues import limits
from leagues.changing import changing, changing_by_plan
from leagues.dates import RHYTHM_COLUMNS, Rhythm, rhythm_of, round_starts, set_rhythm
from leagues.fixtures import Revision, State, new_fixture, revise_all, save_fixtures
from leagues.models import Fixture, Season, Stage
from leagues.stages.loading import legs_of
from matches.models import Match
from matches.when import When
from web.bulk import delete_all, partly_read

_DRAWN_BY = (
    *("id", "round", "state", "sequence", "settled_by"),
    *("match__home", "match__away", "match__status", "match__version"),
)


class _Drawn(NamedTuple):
    """All that a draw reads of a fixture. Models take several times as long to load."""

    id: int
    round: int | None
    state: str
    sequence: int
    settled_by: int | None
    home: int
    away: int
    status: str
    version: int
    starts: When | None

    @property
    def is_waiting(self) -> bool:
        return self.state == State.PLANNED and self.status == "scheduled"

    def revision(self, **changes: object) -> Revision:
        """Of its round or its start."""
        held = self.id, self.round, self.sequence
        fixture = partly_read(Fixture, ("id", "round", "sequence"), held)
        fixture.starts = self.starts
        return fixture, changes


class Upcoming(NamedTuple):
    """The number and start of a season's next round, and the rhythm that its rounds keep."""

    round: int
    starts: When | None
    rhythm: Rhythm | None


class _Changes(NamedTuple):
    """What a draw does to a season's fixtures."""

    added: list[Fixture]
    revisions: list[Revision]

    def save(self, season: Season) -> None:
        revise_all(self.revisions)
        save_fixtures(season, self.added)


def upcoming(season: Season) -> Upcoming:
    fixtures = _regular_fixtures(season)
    number, starts = _next_round(fixtures), round_starts(fixtures)
    return Upcoming(number, starts.get(number), rhythm_of(season, starts))


def schedule(
    user: Visitor,
    season: Season,
    legs: int | None = None,
    starts_at: date | None = None,
    every_days: int | None = None,
    skip: Collection[date] | None = None,
    redraw: bool = False,
) -> list[Fixture]:
    """Add whatever is missing for everyone to meet `legs` times, and return what was added.

    `starts_at`, a day or a time, dates the next round, and those after it follow `every_days` but
    for the days to `skip`. The season remembers all three. `redraw` packs the unplayed matches into
    as few rounds as it can; they keep their ids.
    """
    plan = partial(plan_schedule, season, legs, starts_at, every_days, skip, redraw)
    with changing_by_plan(user, season, plan) as save:
        return save()


def plan_schedule(
    season: Season,
    legs: int | None,
    starts_at: date | None = None,
    every_days: int | None = None,
    skip: Collection[date] | None = None,
    redraw: bool = False,
) -> Callable[[], list[Fixture]]:
    """As `schedule`, but it only reads, and gives the function that saves it all."""
    if season.entries.filter(withdrawn=None).count() < 2:
        raise Illegal(f"A schedule needs at least two {season.entrant}s. Enter them first.")
    first = Stage.objects.get(season=season, number=1)
    if not first.is_whole_table and not (first.is_table and first.drawn):
        raise Conflict("This season's first stage makes its matches by a draw, not a schedule.")
    legs = legs or legs_of(season, first)
    if not first.is_whole_table and (redraw or legs != legs_of(season, first)):
        raise Conflict("This season's draw has made its matches. They can only be given dates.")
    if season.legs and legs < season.legs:
        raise Conflict(
            f"The schedule has everyone meeting {season.legs} times. "
            "For fewer, delete its unplayed matches and draw it again.",
            field="legs",
        )
    if first.is_whole_table:
        season.legs = legs
    draw, zone = _Draw(season, season.legs or 0), season.league.club.zone
    start = When.of(starts_at, zone) if starts_at else None
    if start or every_days is not None or skip is not None:
        _change_rhythm(season, draw.rhythm(), start, every_days, skip)
    dates = rhythm.dates(start.day(zone)) if start and (rhythm := draw.rhythm()) else None
    changes = draw.complete(dates, redraw=redraw)

    def save() -> list[Fixture]:
        season.save(update_fields=["legs", *RHYTHM_COLUMNS])
        changes.save(season)
        return changes.added

    return save


def _change_rhythm(
    season: Season,
    held: Rhythm | None,
    start: When | None,
    every_days: int | None,
    holidays: Collection[date] | None,
) -> None:
    """Whatever is None stays as it was."""
    if every_days is None:
        every_days = held.every_days if held else season.every_days
    if holidays is None:
        holidays = held.holidays if held else list(map(date.fromisoformat, season.holidays))
    set_rhythm(season, start or (held.start if held else None), every_days, holidays)


def catch_up(season: Season) -> None:
    """Give late joiners their fixtures. For use inside `changing`."""
    if season.legs:
        draw = _Draw(season, season.legs)
        # Until there are dates or results, nobody has made plans round the old draw.
        untouched = not any(f.starts or f.version for f in draw.fixtures)
        draw.complete(None, redraw=untouched).save(season)


def clear_schedule(user: Visitor, season: Season) -> None:
    """Delete every regular-season match in which nothing has been recorded."""
    with changing(user, season):
        unplayed = Fixture.objects.regular().filter(season=season, group="", match__version=0)
        delete_all(Match.objects.filter(fixture__in=unplayed))
        season.legs = None
        season.save(update_fields=["legs"])


class _Draw:
    """A cancelled match counts as a meeting, or the next draw would bring it back."""

    def __init__(self, season: Season, legs: int) -> None:
        self.season = season
        self.legs = legs
        active = season.entries.filter(withdrawn=None).select_related("player")
        self.entries = {entry.player_id: entry for entry in active}
        if legs * comb(len(self.entries), 2) > limits.FIXTURES:
            raise TooLarge(
                f"{len(self.entries)} {season.entrant}s meeting {legs} times is more than the "
                f"{limits.FIXTURES:,} matches that a season holds."
            )
        self.fixtures = _regular_fixtures(season)

    def rhythm(self) -> Rhythm | None:
        return rhythm_of(self.season, round_starts(self.fixtures))

    def complete(self, dates: Iterator[When] | None, *, redraw: bool) -> _Changes:
        waiting = [fixture for fixture in self.fixtures if fixture.is_waiting]
        first_round = _next_round(self.fixtures)
        missing = self._missing(self.fixtures, first_round)
        movable: list[_Drawn | Pairing] = [*waiting, *missing]
        rounds = self._redrawn(movable, first_round) if redraw else [f.round for f in movable]

        numbers = sorted({round_ for round_ in rounds if round_})
        if dates:
            # A match left over from a round that has been played keeps its date, unless such
            # matches are all that there is to date.
            to_come = [number for number in numbers if number >= first_round] or numbers
            starts = dict(zip(to_come, dates, strict=False))
        else:
            starts = self._dates_to_come(max(numbers, default=0))
        added, revisions = list[Fixture](), list[Revision]()
        for fixture, round_ in zip(movable, rounds, strict=True):
            if isinstance(fixture, Pairing):
                sides = self.entries[fixture.home], self.entries[fixture.away]
                start = starts.get(round_ or 0)
                added.append(new_fixture(self.season, *sides, round=round_, starts=start))
            elif round_ is None:
                revisions.append(fixture.revision(round=None))
            elif (dates and round_ in starts) or round_ != fixture.round:
                revisions.append(fixture.revision(round=round_, starts=starts.get(round_)))
        return _Changes(added, revisions)

    def _dates_to_come(self, up_to: int) -> dict[int, When]:
        """Each round's usual start, if it is still ahead. New rounds keep up the rhythm."""
        starts, zone = round_starts(self.fixtures), self.season.league.club.zone
        last = max((fixture.round or 0 for fixture in self.fixtures), default=0)
        if last in starts and (rhythm := self.rhythm()):
            following = rhythm.after(starts[last])
            starts |= dict(zip(range(last + 1, up_to + 1), following, strict=False))
        return {round_: start for round_, start in starts.items() if not start.has_begun(zone)}

    def _missing(self, fixtures: list[_Drawn], first_round: int) -> list[Pairing]:
        existing = (Pairing(f.round, f.home, f.away) for f in fixtures)
        return round_robin(list(self.entries), self.legs, existing, first_round)

    def _redrawn(self, movable: list[_Drawn | Pairing], first_round: int) -> list[int | None]:
        """A round for each of `movable`, as if only the others had been drawn."""
        fixed = [fixture for fixture in self.fixtures if not fixture.is_waiting]
        free: defaultdict[frozenset[int], deque[int | None]] = defaultdict(deque)
        for round_, home, away in self._missing(fixed, first_round):
            free[frozenset((home, away))].append(round_)
        queues = (free[frozenset((f.home, f.away))] for f in movable)
        # A match beyond the legs that were asked for is an extra, outside the rounds.
        return [queue.popleft() if queue else None for queue in queues]


def _regular_fixtures(season: Season) -> list[_Drawn]:
    regular = Fixture.objects.regular().filter(season=season).order_by("round", "id")
    rows = regular.values_list(*_DRAWN_BY, "starts_at", "starts_timed")
    return [_Drawn._make((*row, When.stored(at, timed))) for *row, at, timed in rows]


def _next_round(fixtures: list[_Drawn]) -> int:
    """A forfeit that a withdrawal awarded in advance is no sign that its round has come."""
    waiting = [f.round for f in fixtures if f.round and f.is_waiting]
    begun = (f for f in fixtures if f.status != "scheduled" and not f.settled_by)
    last = max((fixture.round or 0 for fixture in fixtures), default=0)
    return next_round([f.round for f in begun if f.round], waiting) or last + 1
