"""Drawing a season's round robin, and giving its rounds their dates."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from datetime import date, datetime
from math import comb
from statistics import median_low, mode

from django.utils import timezone

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from competition.round_robin import Pairing, round_robin
from leagues import limits
from leagues.changing import changing
from leagues.dates import round_dates
from leagues.fixtures import new_fixture, revise, save_fixtures
from leagues.models import Fixture, Season
from matches.models import Match


def schedule(
    user: Visitor,
    season: Season,
    legs: int | None = None,
    starts_at: datetime | None = None,
    every_days: int = 7,
    skip: Collection[date] = (),
    redraw: bool = False,
) -> list[Fixture]:
    """Add whatever is missing for everyone to meet `legs` times, and return what was added.

    `starts_at` dates every round still to be played, beginning with the first of them. `redraw`
    packs the unplayed matches into as few rounds as it can; they keep their ids.
    """
    with changing(user, season):
        if season.entries.filter(withdrawn=None).count() < 2:
            raise Illegal("A schedule needs at least two players. Enter them first.")
        legs = legs or season.legs or 1
        if season.legs and legs < season.legs:
            raise Conflict(
                f"The schedule has everyone meeting {season.legs} times. "
                "For fewer, delete its unplayed matches and draw it again.",
                field="legs",
            )
        season.legs = legs
        season.save(update_fields=["legs"])
        zone = season.league.club.zone
        dates = round_dates(starts_at, zone, every_days, skip) if starts_at else None
        return _Draw(season, legs).complete(dates, redraw=redraw)


def catch_up(season: Season) -> None:
    """Give late joiners their fixtures. For use inside `changing`."""
    if season.legs:
        draw = _Draw(season, season.legs)
        # Until there are dates or results, nobody has made plans round the old draw.
        untouched = not any(f.starts_at or f.match.version for f in draw.fixtures)
        draw.complete(None, redraw=untouched)


def clear_schedule(user: Visitor, season: Season) -> None:
    """Delete every regular-season match in which nothing has been recorded."""
    with changing(user, season):
        unplayed = Fixture.objects.regular().filter(season=season, match__version=0)
        Match.objects.filter(id__in=list(unplayed.values_list("match", flat=True))).delete()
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
                f"{len(self.entries)} players meeting {legs} times is more than the "
                f"{limits.FIXTURES:,} matches that a season holds."
            )
        regular = Fixture.objects.regular().filter(season=season)
        self.fixtures = list(regular.select_related("match").order_by("round", "id"))

    def complete(self, dates: Iterator[datetime] | None, *, redraw: bool) -> list[Fixture]:
        waiting = [fixture for fixture in self.fixtures if _is_waiting(fixture)]
        last_round = max((fixture.round or 0 for fixture in self.fixtures), default=0)
        first_round = min((f.round for f in waiting if f.round), default=last_round + 1)
        added = [
            new_fixture(self.season, self.entries[home], self.entries[away], round=round_)
            for round_, home, away in self._missing(self.fixtures, first_round)
        ]
        movable = waiting + added
        rounds = self._redrawn(movable, first_round) if redraw else [f.round for f in movable]

        if dates:
            starts = dict(zip(sorted({r for r in rounds if r}), dates, strict=False))
        else:
            starts = self._dates_to_come(max((r or 0 for r in rounds), default=0))
        for fixture, round_ in zip(movable, rounds, strict=True):
            if fixture.pk is None:
                fixture.round, fixture.starts_at = round_, starts.get(round_ or 0)
            elif round_ is None:
                revise(fixture, round=None)
            elif dates or round_ != fixture.round:
                revise(fixture, round=round_, starts_at=starts.get(round_))
        save_fixtures(self.season, added)
        return added

    def _dates_to_come(self, up_to: int) -> dict[int, datetime]:
        """Each round's usual start, if it is still ahead. New rounds keep up the rhythm."""
        by_round: defaultdict[int, list[datetime | None]] = defaultdict(list)
        for fixture in self.fixtures:
            by_round[fixture.round or 0].append(fixture.starts_at)
        starts = {r: usual for r, all_ in by_round.items() if r and (usual := mode(all_))}
        last, zone = max(by_round, default=0), self.season.league.club.zone
        days = {r: start.astimezone(zone).date() for r, start in starts.items()}
        gaps = [(days[r] - days[r - 1]).days for r in days if r - 1 in days]
        if last in starts and gaps and (every_days := median_low(gaps)) > 0:
            following = round_dates(starts[last], zone, every_days)
            starts |= dict(zip(range(last, up_to + 1), following, strict=False))
        now = timezone.now()
        return {round_: start for round_, start in starts.items() if start > now}

    def _missing(self, fixtures: list[Fixture], first_round: int) -> list[Pairing]:
        existing = (Pairing(f.round, f.match.home_id, f.match.away_id) for f in fixtures)
        return round_robin(list(self.entries), self.legs, existing, first_round)

    def _redrawn(self, movable: list[Fixture], first_round: int) -> list[int | None]:
        """A round for each of `movable`, as if only the others had been drawn."""
        fixed = [fixture for fixture in self.fixtures if not _is_waiting(fixture)]
        free: defaultdict[frozenset[int], deque[int | None]] = defaultdict(deque)
        for round_, home, away in self._missing(fixed, first_round):
            free[frozenset((home, away))].append(round_)
        queues = (free[frozenset((f.match.home_id, f.match.away_id))] for f in movable)
        # A match beyond the legs that were asked for is an extra, outside the rounds.
        return [queue.popleft() if queue else None for queue in queues]


def _is_waiting(fixture: Fixture) -> bool:
    return fixture.state == Fixture.State.PLANNED and fixture.match.status == "scheduled"
