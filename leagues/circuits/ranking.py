"""A circuit's ranking as people read it, with how each total is made up."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from clubs.names import name_key
from competition import circuits
from competition.circuits import Finish, Scoring
from leagues.circuits.models import Circuit, CircuitEvent


class ShownEvent(Struct, frozen=True):
    """It gives nothing until it has `ended`. `percent` is what its age has left of its worth."""

    season: int
    name: str
    weight: float
    ended: bool
    day: date | None
    percent: int


class ShownPart(Struct, frozen=True):
    """`points` is `base`, from the scale, times its event's weight and percent."""

    season: int
    place: int
    base: int
    points: float
    counted: bool


class CircuitRow(Struct, frozen=True):
    """`position` is null for someone with too few events."""

    position: int | None
    player: int
    name: str
    total: float
    events: int
    titles: int
    podiums: int
    parts: list[ShownPart]


class Ranking(Struct, kw_only=True):
    """As it stands `on` a day. `method` is the circuit's settings in words."""

    circuit: int
    name: str
    method: str
    on: date
    of_teams: bool
    events: list[ShownEvent]
    rows: list[CircuitRow]
    # False while a worker still owes one of its seasons something.
    up_to_date: bool = True


def events_of(*circuit_ids: int) -> QuerySet[CircuitEvent]:
    """In the order of the club's seasons, earliest first."""
    events = CircuitEvent.objects.filter(circuit__in=circuit_ids)
    return events.select_related("season__league__club").order_by("season__position", "season")


def ranking_of(
    circuit: Circuit,
    events: Sequence[CircuitEvent],
    finishes: Mapping[int, Finish | None],
    names: Mapping[int, str],
    on: date | None = None,
) -> Ranking:
    """`finishes` is by season. Given a day to rank `on`, an event that ended later is left out."""
    day, scoring = on or timezone.localdate(None, circuit.club.zone), circuit.scoring
    shown, counted = [], []
    for event in events:
        season, finish = event.season, finishes.get(event.season_id)
        ended_on = date.fromisoformat(finish.day) if finish and finish.day else None
        if on and ended_on and ended_on > on:
            finish = ended_on = None
        percent = scoring.percent_left(months_between(ended_on or day, day))
        name, weight = f"{season.league}, {season}", event.weight
        shown.append(ShownEvent(season.id, name, float(weight), bool(finish), ended_on, percent))
        if finish:
            places = {player: place for place, player in finish.places}
            counted.append(circuits.Event(season.id, places, finish.champion, weight, percent))
    ranked = circuits.rank(counted, scoring)
    ranked.sort(key=lambda r: (not r.position, r.position, -r.total, name_key(names[r.player])))
    rows = [
        CircuitRow(
            *(row.position, row.player, names[row.player], float(row.total)),
            *(len(row.parts), row.titles, row.podiums),
            [ShownPart(p.event, p.place, p.base, float(p.points), p.counted) for p in row.parts],
        )
        for row in ranked
    ]
    return Ranking(
        circuit=circuit.id,
        name=circuit.name,
        method=in_words(scoring),
        on=day,
        of_teams=any(each.season.team_games for each in events),
        events=shown,
        rows=rows,
    )


def months_between(earlier: date, later: date) -> int:
    """Whole months."""
    months = 12 * (later.year - earlier.year) + later.month - earlier.month
    return months - (later.day < earlier.day)


def in_words(scoring: Scoring) -> str:
    said = [
        f"From first down, the places are worth {', '.join(map(str, scoring.scale))}, times the "
        "event’s weight. Players who share a place each get its points."
    ]
    if scoring.best:
        best = f"{scoring.best} events count" if scoring.best > 1 else "event counts"
        said.append(f"Only a player’s best {best}.")
    if scoring.least_events > 1:
        said.append(f"It takes {scoring.least_events} events to be ranked.")
    if months := scoring.decay_months:
        age = f"every {months} months" if months > 1 else "every month"
        said.append(f"An event loses {scoring.decay_percent}% of its full worth {age}.")
    return " ".join([*said, "Ties go to titles, then podiums."])
