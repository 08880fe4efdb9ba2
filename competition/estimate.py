"""How long a day will take: its matches played out in waves, by the rule that calls them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from competition.outline import Outline, ToPlay
from competition.stage import StageRules
from competition.turns import longest_rested, numbered_meetings

# How many matches are looked at, over all the waves, before the rest are simply counted.
_EFFORT = 100_000


class Estimate(NamedTuple):
    """`fewest` and `most` are the matches that one player gets."""

    waves: int
    minutes: int
    matches: int
    fewest: int
    most: int


class Projection(NamedTuple):
    """How many `waves` are left, and the wave, from 0, in which each made match should come."""

    waves: int
    wave_of: dict[int, int]


def estimate(stages: Sequence[StageRules], players: int, tables: int, minutes: int) -> Estimate:
    """The length of a whole day. `minutes` is for one match and its changeover."""
    outline = Outline(stages, players, {})
    waves = project(outline.to_play, tables).waves
    return Estimate(waves, waves * minutes, len(outline.to_play), *outline.each_plays)


def project(
    to_play: Sequence[ToPlay],
    tables: int,
    under_way: Collection[int] = (),
    last_played: Mapping[int, int] | None = None,
    away: Collection[int] = (),
) -> Projection:
    """Play out `to_play`. The matches `under_way`, if there are any, are the first wave.

    Those who are `away` are taken to come back, and to play after everyone else.
    """
    rested = dict(last_played or {})
    turn = max(rested.values(), default=0)
    left = [
        (number + len(to_play) * (each.home in away or each.away in away), each)
        for number, each in numbered_meetings(to_play)
    ]
    unfinished = Counter(part for each in to_play for part in each.parts)
    wave = [each for each in to_play if each.match in under_way]
    wave_of: dict[int, int] = {}
    waves = effort = widest = 0
    while left and effort < _EFFORT:
        effort += len(left)
        if not wave:
            ready = (each for each in left if unfinished.keys().isdisjoint(each[1].after))
            wave = longest_rested(ready, rested, tables)
        for each in wave:
            rested[each.home] = rested[each.away] = turn + waves + 1
            if each.match:
                wave_of[each.match] = waves
        unfinished -= Counter(part for each in wave for part in each.parts)
        left = _without(left, wave)
        waves, widest, wave = waves + 1, max(widest, len(wave)), []
    return Projection(waves + (-(-len(left) // widest) if left else 0), wave_of)


def _without(left: list[tuple[int, ToPlay]], wave: list[ToPlay]) -> list[tuple[int, ToPlay]]:
    """Two legs that have not been made are equal, and only one of them has been played."""
    played, rest = {id(each) for each in wave}, []
    for each in left:
        if id(each[1]) in played:
            played.remove(id(each[1]))
        else:
            rest.append(each)
    return rest
