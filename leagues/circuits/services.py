"""Making, changing and deleting a circuit, and seeding a draw by it."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import Any

from basics.refusal import Illegal, TooLarge, Unreadable
from basics.words import ordinal
from clubs.access import Visitor, require_organiser
from clubs.models import Club
from clubs.names import clean_name
from clubs.writing import writing
from competition.circuits import USUAL_SCALE, Scoring
from leagues.changing import changing, reread
from leagues.circuits.finishes import finish_of
from leagues.circuits.models import Circuit, CircuitEvent
from leagues.circuits.ranking import events_of, ranking_of
from leagues.models import Season
from leagues.stages.loading import Stages
from leagues.tournaments.starting import seed

MOST_EVENTS = 200
MOST_POINTS = 100_000
MOST_MONTHS = 120
WEIGHT: dict[str, Any] = {
    "min_value": Decimal("0.01"),
    "max_value": Decimal(100),
    "max_digits": 5,
    "decimal_places": 2,
}


def create_circuit(user: Visitor, club: Club, name: str, **settings: Any) -> Circuit:
    """`settings` are as for `update_circuit`."""
    require_organiser(user, club.id)
    with writing(club.id):
        circuit = Circuit(club=club, scale=list(USUAL_SCALE))
        _save(circuit, {"name": name, **settings})
    return circuit


def update_circuit(user: Visitor, circuit: Circuit, **changes: Any) -> None:
    """Change its `name`, any field of `Scoring`, or its `events`: each weight, by season id."""
    require_organiser(user, circuit.club_id)
    with writing(circuit.club_id):
        reread(circuit)
        _save(circuit, changes)


def delete_circuit(user: Visitor, circuit: Circuit) -> None:
    """Its seasons stay as they are."""
    require_organiser(user, circuit.club_id)
    with writing(circuit.club_id):
        circuit.delete()


def season_in(circuit: Circuit, pk: int) -> Season:
    """One of its club's seasons."""
    own = Season.objects.filter(league__club=circuit.club_id).select_related("league__club")
    if season := own.filter(pk=pk).first():
        return season
    raise Illegal(f"Season {pk} is not in this club.", field="season")


def seed_by_circuit(user: Visitor, circuit: Circuit, season: Season) -> None:
    """In today's order. Whoever is not in the ranking follows, in the order that they had."""
    require_organiser(user, circuit.club_id)
    # From the results themselves, as the stored tables may be a moment behind a correction.
    events = list(events_of(circuit.id))
    finishes = {event.season_id: finish_of(Stages(event.season)) for event in events}
    ranking = ranking_of(circuit, events, finishes, defaultdict(str))
    with changing(user, season):
        held = {player: index for index, player in enumerate(Stages(season).entries)}
        rows = [row for row in ranking.rows if row.player in held]
        if not rows:
            raise Illegal(f"None of these players is in the ranking of {circuit} yet.")
        rows.sort(key=lambda r: (not r.position, -r.total, -r.titles, -r.podiums, held[r.player]))
        seed(user, season, [row.player for row in rows])


def _save(circuit: Circuit, given: Mapping[str, Any]) -> None:
    if "name" in given:
        circuit.name = clean_name(given["name"], "A circuit's name")
    for name in given.keys() & set(Scoring._fields):
        setattr(circuit, name, given[name])
    for place, (better, worse) in enumerate(pairwise(circuit.scale), start=1):
        if worse > better:
            message = f"{ordinal(place + 1)} place cannot be worth more than {ordinal(place)}."
            raise Unreadable(message, field="scale")
    circuit.revision += 1
    circuit.save()
    if "events" in given:
        _set_events(circuit, given["events"])


def _set_events(circuit: Circuit, weights: Mapping[int, Decimal]) -> None:
    if len(weights) > MOST_EVENTS:
        raise TooLarge(f"A circuit has at most {MOST_EVENTS} events.")
    own = Season.objects.filter(league__club=circuit.club_id, id__in=weights)
    if strangers := weights.keys() - set(own.values_list("id", flat=True)):
        raise Illegal(f"Season {min(strangers)} is not in this club.", field="events")
    if 0 < own.filter(team_games=None).count() < len(weights):
        raise Illegal("A circuit ranks players or teams, and these events have both.")
    CircuitEvent.objects.filter(circuit=circuit).delete()
    CircuitEvent.objects.bulk_create(
        CircuitEvent(circuit=circuit, season_id=season, weight=weight)
        for season, weight in weights.items()
    )
