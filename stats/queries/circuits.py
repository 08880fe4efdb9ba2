"""Circuits' rankings, from the placings that are stored with each season's table."""

from collections.abc import Sequence
from datetime import date

from django.utils import timezone
from msgspec import convert

from clubs.access import Visitor, get_visible
from competition.circuits import Finish
from leagues.circuits.models import Circuit
from leagues.circuits.ranking import Ranking, events_of, ranking_of
from stats import jobs
from stats.models import Job, SeasonStats
from stats.queries.clubs import club_info
from stats.queries.names import names_in
from stats.values.info import ClubInfo


def find_ranking(user: Visitor, pk: int, on: date | None = None) -> tuple[Ranking, ClubInfo]:
    circuit = _visible(user, pk)
    return _rankings([circuit], on)[0], club_info(circuit.club)


def rankings_in(club_id: int) -> list[Ranking]:
    """The latest circuit first."""
    circuits = Circuit.objects.filter(club=club_id).select_related("club").order_by("-id")
    return _rankings(list(circuits), None)


def club_of(user: Visitor, pk: int) -> int:
    return _visible(user, pk).club_id


def changes_in(club_id: int) -> object:
    """Changes with any of the club's circuits, and with the day, as their events age."""
    circuits = Circuit.objects.filter(club=club_id).select_related("club")
    return [(each.id, each.revision, timezone.localdate(None, each.club.zone)) for each in circuits]


def _visible(user: Visitor, pk: int) -> Circuit:
    return get_visible(Circuit.objects.select_related("club"), user, pk)


def _rankings(circuits: Sequence[Circuit], on: date | None) -> list[Ranking]:
    if not circuits:
        return []
    events = list(events_of(*(each.id for each in circuits)))
    seasons = {event.season_id for event in events}
    # Asked before the rows are read: the other way round, old rows could pass for new.
    pending = jobs.pending().filter(kind=Job.Kind.TABLE, key__in=seasons)
    owed = set(pending.values_list("key", flat=True))
    stored = SeasonStats.current("table").filter(season__in=seasons)
    finishes: dict[int, Finish | None] = {
        season: convert(finish, Finish) if finish else None
        for season, finish in stored.values_list("season", "table__finish")
    }
    names, current, found = names_in(circuits[0].club_id), finishes.keys() - owed, []
    for circuit in circuits:
        own = [event for event in events if event.circuit_id == circuit.id]
        found.append(ranking_of(circuit, own, finishes, names, on))
        found[-1].up_to_date = all(event.season_id in current for event in own)
    return found
