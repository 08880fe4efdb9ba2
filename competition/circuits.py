"""A ranking over several events, by where each player was placed in them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

USUAL_SCALE = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)
_PODIUM = 3
_HUNDREDTH = Decimal("0.01")


class Scoring(NamedTuple):
    """For each full `decay_months` of its age, an event loses `decay_percent` of its full worth."""

    scale: Sequence[int] = USUAL_SCALE
    best: int | None = None
    least_events: int = 1
    decay_months: int | None = None
    decay_percent: int = 50

    def percent_left(self, months_old: int) -> int:
        steps = max(months_old, 0) // self.decay_months if self.decay_months else 0
        return max(100 - steps * self.decay_percent, 0)


class Finish(Struct, frozen=True):
    """`places` has each place and player. `day`, in ISO 8601, is that of the last dated match."""

    day: str | None
    champion: int | None
    places: list[tuple[int, int]]


class Event(NamedTuple):
    """`places` is by player. `percent` is what its age has left of it."""

    id: int
    places: Mapping[int, int]
    champion: int | None = None
    weight: Decimal = Decimal(1)
    percent: int = 100


class Part(NamedTuple):
    """What one event gave a player: `base` from the scale, and `points` after weight and age."""

    event: int
    place: int
    base: int
    points: Decimal
    counted: bool = True


class Ranked(NamedTuple):
    """Someone with too few events has no `position`. `parts` are in the order of the events."""

    position: int | None
    player: int
    total: Decimal
    titles: int
    podiums: int
    parts: Sequence[Part]


def rank(events: Sequence[Event], scoring: Scoring) -> list[Ranked]:
    """Best first, then those with too few events. Give `events` earliest first.

    One that has decayed to nothing counts in no way. One that is only dropped still counts as an
    event, a title or a podium.
    """
    parts = defaultdict(list)
    for event in (each for each in events if each.percent):
        for player, place in event.places.items():
            base = scoring.scale[place - 1] if place <= len(scoring.scale) else 0
            # Rounded here, so that the parts that are shown add up to the total.
            points = (base * event.weight * event.percent / 100).quantize(_HUNDREDTH, ROUND_HALF_UP)
            parts[player].append(Part(event.id, place, base, points))
    champions = {event.id: event.champion for event in events}
    rows = [_added_up(player, own, scoring.best, champions) for player, own in parts.items()]

    def merit(row: Ranked) -> tuple[bool, Decimal, int, int]:
        return len(row.parts) >= scoring.least_events, row.total, row.titles, row.podiums

    ranked: list[Ranked] = []
    for (enough, *_), level in groupby(sorted(rows, key=merit, reverse=True), key=merit):
        position = len(ranked) + 1 if enough else None
        ranked += [row._replace(position=position) for row in level]
    return ranked


def _added_up(
    player: int, parts: list[Part], best: int | None, champions: Mapping[int, int | None]
) -> Ranked:
    # Of two that are worth the same, the later one is kept.
    kept = set(sorted(parts, key=lambda part: part.points)[::-1][:best])
    return Ranked(
        position=None,
        player=player,
        total=sum((part.points for part in kept), Decimal(0)),
        titles=sum(champions[part.event] == player for part in parts),
        podiums=sum(part.place <= _PODIUM for part in parts),
        parts=[part._replace(counted=part in kept) for part in parts],
    )
