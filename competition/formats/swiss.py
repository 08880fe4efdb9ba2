"""A Swiss: each round pairs players on the same points who have not met."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from competition.formats.base import in_order
from competition.formats.groups import group_name
from competition.formats.tables import Group, TableFormat
from competition.matching import cheapest_pairs
from competition.ranking import Row, rank
from competition.stage import Due, Entrant, Progress, Slot, StageRules


class Round(NamedTuple):
    """Each pair is home and then away."""

    pairs: list[tuple[int, int]]
    bye: int | None


class Swiss(TableFormat):
    key, name = "swiss", "Swiss"

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        return [slot._replace(group=group_name(0)) for slot in in_order(entrants)]

    def missing(self, progress: Progress) -> list[Due]:
        """Nothing: a round is paired when the organiser asks, by `pair_round`."""
        return []

    def group_is_finished(self, progress: Progress, group: Group) -> bool:
        staying = sum(player not in progress.withdrawn for player in group.players)
        all_paired = is_all_paired(progress) or staying < 2 or progress.ended
        return all_paired and super().group_is_finished(progress, group)

    def rank_group(self, progress: Progress, group: Group) -> list[Row]:
        kinds = {(bye.player, bye.round): bye.worth for bye in progress.byes}
        for meeting in group.meetings:
            if meeting.active and meeting.round:
                kinds[meeting.home, meeting.round] = kinds[meeting.away, meeting.round] = "paired"
        numbers = range(1, progress.rounds_paired + 1)
        return rank(
            group.players,
            [meeting.result for meeting in group.meetings if meeting.result],
            progress.table_rules,
            progress.adjustments,
            progress.deciders,
            byes=progress.byes,
            rounds={
                p: [kinds.get((p, number), "absent") for number in numbers] for p in group.players
            },
        )


def usual_rounds(players: int) -> int:
    """Enough to leave at most one player who has won every match."""
    return max((players - 1).bit_length(), 1)


def rounds_of(progress: Progress) -> int:
    """Once it is under way, nobody's leaving takes a round from the others."""
    players = max(len(progress.slots), progress.lines if progress.rounds_paired else 0)
    return progress.rules.rounds or max(usual_rounds(players), progress.rounds_paired)


def is_all_paired(progress: Progress) -> bool:
    return progress.rounds_paired >= rounds_of(progress)


def pair_round(progress: Progress, absent: Collection[int] = ()) -> Round:
    """The next round, for everyone who has neither left nor is `absent`.

    In order of importance: no rematch and no second bye; the bye as low as can be; points as close
    as can be; home and away as even as can be; and then the stage's `pairing`.
    """
    rows = [
        row
        for table in Swiss().tables(progress).values()
        for row in table
        if row.player not in absent and row.player not in progress.withdrawn
    ]
    played = [meeting for meeting in progress.meetings if meeting.active]
    met = Counter(frozenset((meeting.home, meeting.away)) for meeting in played)
    at_home = Counter(meeting.home for meeting in played)
    at_home.subtract(meeting.away for meeting in played)
    byes = Counter(bye.player for bye in progress.byes)
    bye = rows.pop(_lowest_for_the_bye(rows, met, byes)).player if len(rows) % 2 else None

    players, points = [row.player for row in rows], [row.record.points for row in rows]
    ideal = _ideal_opponents(points, progress.rules.pairing)
    # Each weight is more than all that the next can add up to over a whole round.
    size = len(rows) + 1
    venue = 2 * size**3
    gap = venue * size * (2 * max(map(abs, at_home.values()), default=0) + 1)
    rematch = gap * size * ((max(points, default=0) - min(points, default=0)) ** 2 + 1)

    def cost(one: int, other: int) -> int:
        low, high = sorted((at_home[players[one]], at_home[players[other]]))
        return (
            rematch * met[frozenset((players[one], players[other]))]
            + gap * (points[one] - points[other]) ** 2
            # Counted only where one of them is pushed further from even.
            + venue * max(low, -high, 0)
            + (other - ideal[one]) ** 2
            + (one - ideal[other]) ** 2
        )

    pairs = [(players[one], players[other]) for one, other in cheapest_pairs(len(rows), cost)]
    return Round([(a, b) if at_home[a] <= at_home[b] else (b, a) for a, b in pairs], bye)


def _lowest_for_the_bye(
    rows: Sequence[Row], met: Counter[frozenset[int]], byes: Counter[int]
) -> int:
    """The index of the lowest player whose bye leaves the fewest rematches and second byes."""
    count = len(rows)

    def cost(one: int, other: int) -> int:
        if other == count:
            return (count + 1) * byes[rows[one].player] + count - one
        return (count + 1) * met[frozenset((rows[one].player, rows[other].player))]

    return next(one for one, other in cheapest_pairs(count + 1, cost) if other == count)


def _ideal_opponents(points: Sequence[int], pairing: str) -> dict[int, int]:
    """Who would meet whom, by index in the table, if nobody had met before."""
    if pairing == "adjacent":
        return {index: index ^ 1 for index in range(len(points))}
    pairs: list[tuple[int, int]] = []
    odd_one: list[int] = []
    for _, alike in groupby(range(len(points)), key=points.__getitem__):
        level = list(alike)
        if odd_one:
            pairs.append((odd_one.pop(), level.pop(0)))
        if len(level) % 2:
            odd_one.append(level.pop())
        pairs += zip(level[: len(level) // 2], level[len(level) // 2 :], strict=True)
    return dict(pairs) | {other: one for one, other in pairs}
