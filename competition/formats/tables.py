"""What every format with a table does: ranking its groups, and sending players on from them."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise, zip_longest
from typing import NamedTuple

from competition import across_groups
from competition.formats.base import Format, Taken, Taker
from competition.ranking import Row
from competition.stage import Entrant, Meeting, Origin, Placed, Progress, Source


class Group(NamedTuple):
    """A group's players, in the order of the stage's slots, and the matches between them."""

    players: list[int]
    meetings: list[Meeting]


class TableFormat(Format):
    @abstractmethod
    def rank_group(self, progress: Progress, group: Group) -> list[Row]: ...

    def group_is_finished(self, progress: Progress, group: Group) -> bool:
        return not any(meeting.outstanding for meeting in group.meetings)

    def tables(self, progress: Progress) -> dict[str, list[Row]]:
        """Each group's rows, by its name."""
        tables = {name: self.rank_group(progress, g) for name, g in groups_of(progress).items()}
        if progress.rules.zones and (left := progress.passed_over):
            tables = {name: _leavers_last(rows, left) for name, rows in tables.items()}
        if progress.rules.group_count > 1:
            for name, rows in tables.items():
                for row in rows:
                    row.group = name
        return tables

    def misfits(self, progress: Progress) -> list[Meeting]:
        fitting = {each.id for group in groups_of(progress).values() for each in group.meetings}
        return [each for each in progress.meetings if each.active and each.id not in fitting]

    def is_finished(self, progress: Progress) -> bool:
        return all(self.group_is_finished(progress, g) for g in groups_of(progress).values())

    def placings(self, progress: Progress) -> list[Placed]:
        placed = []
        for name, rows in progress.remembered(self.tables).items():
            # Whoever is passed over comes after those who stayed.
            ranks = [(row.player in progress.passed_over, row.position) for row in rows]
            order = sorted(ranks)
            placed += [
                Placed(row.player, order.index(rank) + 1, name)
                for row, rank in zip(rows, ranks, strict=True)
            ]
        return sorted(placed, key=lambda each: each.position)

    def take(self, progress: Progress, source: Source, taker: Taker) -> Taken:
        groups, position = progress.remembered(groups_of), source.position or 1
        asked = {name: g for name, g in groups.items() if source.group in (None, name)}
        if not all(self.group_is_finished(progress, group) for group in asked.values()):
            return Taken(needs_results=True)
        tables = progress.remembered(self.tables)
        staying = staying_in(progress, {name: tables[name] for name in asked}, taker.held)
        wanted = [
            each
            for each in taker.sources
            if (each.stage, each.position) == (source.stage, position)
        ]
        chosen, level = across_groups.choose(progress, tables, staying, source, wanted, taker.held)
        if level and taker.held is None:
            return Taken(level=level)
        several = progress.rules.group_count > 1
        entrants = [
            Entrant(each.player, origin=Origin(progress.number, each.group * several, position))
            for each in chosen
        ]
        return Taken(entrants or [None])


def _leavers_last(rows: list[Row], left: Collection[int]) -> list[Row]:
    """A division's table has the places that its zones and its title go by."""
    ranks = {row.player: (row.player in left, row.position) for row in rows}
    order, was_above = sorted(ranks.values()), {a.player: b for a, b in pairwise(rows)}
    rows = sorted(rows, key=lambda row: ranks[row.player])
    for row, below in zip_longest(rows, rows[1:]):
        row.position = order.index(ranks[row.player]) + 1
        if below and below.player in left and row.player not in left:
            row.decided_by, row.reason = "withdrawal", "Whoever has withdrawn comes last."
        elif below is not was_above.get(row.player):
            # It compared them with someone who is no longer next.
            row.decided_by = row.reason = None
    return rows


def groups_of(progress: Progress) -> dict[str, Group]:
    """By name, in the order in which they were listed or lettered."""
    rules, names = progress.rules, {slot.player: slot.group for slot in progress.slots}
    listed = [group.name for group in rules.groups] if isinstance(rules.groups, list) else []
    drawn = sorted(set(names.values()), key=lambda name: (len(name), name))
    groups = {name: Group([], []) for name in listed or drawn}
    for player, name in names.items():
        groups[name].players.append(player)
    for meeting in progress.meetings:
        if meeting.home in names and names[meeting.home] == names.get(meeting.away):
            groups[names[meeting.home]].meetings.append(meeting)
    return groups


def staying_in(
    progress: Progress, tables: Mapping[str, list[Row]], held: Mapping[int, int] | None = None
) -> dict[str, list[Row]]:
    """The tables without anyone who is passed over, and with level rows in their `held` order."""
    drawn = defaultdict(lambda: len(progress.slots) + 1, held or {})
    return {
        name: sorted(
            (row for row in rows if row.player not in progress.passed_over),
            key=lambda row: (row.position, drawn[row.player]),
        )
        for name, rows in tables.items()
    }
