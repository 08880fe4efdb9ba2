"""Formats that suit a number of players, the tables they have and the time."""

from collections.abc import Iterator
from typing import NamedTuple

from basics.words import plural
from competition.estimate import Estimate, estimate
from competition.formats.groups import usually_through
from competition.formats.swiss import usual_rounds
from competition.stage import Source, StageRules

SMALLEST_GROUP, LARGEST_GROUP = 3, 10
SWISS_TIEBREAKS = ("buchholz", "difference", "scored")
_BEST_GROUP = 4
_MOST_PROPOSED = 6
_SHOWN_IF_NONE_FITS = 2


class Design(NamedTuple):
    """One way to run a tournament. Of those that share a `kind`, only one is proposed."""

    key: str
    kind: str
    name: str
    summary: str
    stages: list[StageRules]


class Proposal(NamedTuple):
    design: Design
    estimate: Estimate
    fits: bool


def propose(players: int, tables: int, minutes: int, available: int) -> list[Proposal]:
    """The formats that fit in `available` minutes, best first; if none does, the quickest.

    `minutes` is one match with its changeover. Fewer than two players get nothing.
    """
    fitting: dict[str, Proposal] = {}
    too_long = []
    for design in designs(players):
        if design.kind not in fitting and len(fitting) < _MOST_PROPOSED:
            found = estimate(design.stages, players, tables, minutes)
            if found.minutes <= available:
                fitting[design.kind] = Proposal(design, found, True)
            else:
                too_long.append(Proposal(design, found, False))
    too_long.sort(key=lambda each: (each.estimate.minutes, each.estimate.matches))
    return list(fitting.values()) or too_long[:_SHOWN_IF_NONE_FITS]


def designs(players: int) -> list[Design]:
    """Every format that suits so many players, in order of preference."""
    if players < 2:
        return []
    counts = group_counts(players)
    larger = [count for count in counts if players // count > _BEST_GROUP][:1]
    smaller = [count for count in counts[1:] if count > counts[0]][:1]
    usual = [count for count in counts[:1] + smaller if count not in larger]
    return [
        *(each for count in usual for each in _groups(players, count, "groups")),
        *_round_robins(players),
        *(each for count in larger for each in _groups(players, count, "larger groups")),
        *_swiss(players),
        *_knockouts(players),
    ]


def group_counts(players: int) -> list[int]:
    """Each number of groups, two or more, that gives groups of 3 to 10. Nearest to 4s first."""
    counts = range(max(-(-players // LARGEST_GROUP), 2), players // SMALLEST_GROUP + 1)
    return sorted(counts, key=lambda count: (abs(players / count - _BEST_GROUP), count))


def _groups(players: int, count: int, kind: str) -> Iterator[Design]:
    """With a plate, and then without."""
    size, larger = divmod(players, count)
    through = usually_through(size)
    # Where only the larger groups would send one more, the best in that position go.
    extra = larger if usually_through(size + 1) > through else 0
    winners = _positions(1, through)
    # One position more than the largest group has, for a late arrival.
    others = _positions(through + 1, size + bool(larger) + 1)
    who = f"The top {through} of each"
    if extra:
        winners.append(Source(stage=1, position=through + 1, best=extra))
        others[0] = Source(stage=1, position=through + 1, after=extra)
        place = {2: "third", 3: "fourth"}[through]
        who += f", and the best {extra} {place}s," if extra > 1 else f", and the best {place},"
    going = through * count + extra
    stages = [
        StageRules(format="round_robin", groups=count),
        StageRules(format="knockout", entrants=winners),
    ]
    name = f"{count} groups of {size} or {size + 1}" if larger else f"{count} groups of {size}"
    summary = f"{who} go into a knock-out of {going}."
    if players - going > 1:
        yield Design(
            f"groups-{count}-plate",
            kind,
            f"{name}, a knock-out and a plate",
            f"{summary} The other {players - going} play for the plate.",
            [*stages, StageRules(format="knockout", name="Plate", entrants=others)],
        )
    yield Design(f"groups-{count}", kind, f"{name} and a knock-out", summary, stages)


def _round_robins(players: int) -> Iterator[Design]:
    if players > LARGEST_GROUP:
        return
    table, top = StageRules(format="round_robin"), "The top of the table is the champion."
    if players > 3:
        final = StageRules(format="knockout", name="Final", entrants=_positions(1, 2))
        name, summary = "Everyone plays everyone, and a final", "The top two meet again."
        yield Design("all-final", "all and a final", name, summary, [table, final])
    yield Design("all", "all", "Everyone plays everyone", top, [table])
    if players < 6:
        twice = StageRules(format="round_robin", legs=2)
        yield Design("all-twice", "twice", "Everyone plays everyone twice", top, [twice])


def _swiss(players: int) -> Iterator[Design]:
    """With as many rounds as fit, but never so many that rematches are likely."""
    if players < 6:
        return
    least = usual_rounds(players)
    summary = "Nobody goes out. Each round pairs players on the same points."
    for rounds in range(max(min(least + 2, players // 2), least), least - 1, -1):
        stage = StageRules(format="swiss", rounds=rounds, tiebreaks=list(SWISS_TIEBREAKS))
        name = f"A Swiss of {plural(rounds, 'round')}"
        yield Design(f"swiss-{rounds}", "swiss", name, summary, [stage])
    if players >= 8:
        last_four = StageRules(format="knockout", entrants=_positions(1, 4))
        summary = "Each round pairs players on the same points. The top four play for the title."
        name += " and semi-finals"
        yield Design("swiss-four", "swiss and more", name, summary, [stage, last_four])


def _knockouts(players: int) -> Iterator[Design]:
    if players > 3:
        stage = StageRules(format="double_elimination")
        summary = "It takes two defeats to go out."
        yield Design("double", "double", "Double elimination", summary, [stage])
    knockout = StageRules(format="knockout")
    second_round = 2 ** (usual_rounds(players) - 1)
    if second_round > 2 and (losers := players - second_round) > 1:
        out_first = _positions(second_round + 1, second_round + 1)
        stages = [knockout, StageRules(format="knockout", name="Plate", entrants=out_first)]
        summary = f"The {losers} who lose in the first round play for the plate."
        yield Design("knockout-plate", "knockout", "A knock-out and a plate", summary, stages)
    yield Design("knockout", "knockout", "A knock-out", "Lose once and you are out.", [knockout])


def _positions(first: int, last: int) -> list[Source]:
    return [Source(stage=1, position=position) for position in range(first, last + 1)]
