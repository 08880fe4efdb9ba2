"""The adjustments and deciders that an export brings."""

import re
from collections import Counter
from dataclasses import dataclass

from imports.people import People, Person
from imports.reading.setup import Adjustment, Decider, Setup
from leagues.models import REASON_LENGTH, Season


@dataclass(frozen=True)
class Ruling:
    """An adjustment of `points` to one person, or with no points a decider between several."""

    people: list[Person]
    points: int | None
    reason: str
    stage: int


def new_rulings(season: Season, setup: Setup, people: People) -> list[Ruling]:
    """Those that the season has not got. A reason may have been reworded, so it does not count."""
    held: Counter[object] = Counter(
        ((player,), points, stage)
        for player, points, stage in season.adjustments.values_list("player", "points", "stage")
    )
    held.update((frozenset(each.players), None, each.stage) for each in season.deciders.all())
    given: list[Adjustment | Decider] = [*setup.of(Adjustment), *setup.of(Decider)]
    found = []
    for item in given:
        names = [item.player] if isinstance(item, Adjustment) else item.players
        points = item.points if isinstance(item, Adjustment) else None
        ruled = list(dict.fromkeys(people[name] for name in names))
        ids = [person.player and person.player.id for person in ruled]
        key = (frozenset(ids) if points is None else tuple(ids), points, item.stage)
        held[key] -= 1
        if held[key] < 0 and points != 0:
            found.append(Ruling(ruled, points, people.without_anonymised(item.reason), item.stage))
    return found


def save_ruling(season: Season, ruling: Ruling, players: list[int]) -> None:
    reason = re.sub(r"\s+", " ", ruling.reason)[:REASON_LENGTH]
    if ruling.points is None:
        season.deciders.create(stage=ruling.stage, players=players, reason=reason)
    else:
        season.adjustments.create(
            stage=ruling.stage, player_id=players[0], points=ruling.points, reason=reason
        )
