"""Comparing the players who hold the same position in different groups."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from competition.criteria import POINTS, POINTS_PER_GAME, Criterion, Measure, Record
from competition.ranking import Row, decider_for
from competition.records import add_up
from competition.stage import Progress, Source

Tables = Mapping[str, Sequence[Row]]


class Contender(NamedTuple):
    """`record` is what is compared: under `drop_last`, without the matches that are left out."""

    player: int
    group: str
    record: Record
    measures: tuple[Measure, ...]


def criteria_of(progress: Progress) -> list[Criterion]:
    """Points, and then the tie-breaks that are not head-to-head."""
    rules = progress.table_rules
    others = (each for each in rules.tiebreak_criteria if not each.head_to_head)
    return [POINTS_PER_GAME if rules.points_per_game else POINTS, *others]


def compare(
    progress: Progress, tables: Tables, staying: Tables, position: int
) -> list[list[Contender]]:
    """That position of each group in `staying`, best first, with those who are level together."""
    contenders = [
        _contender(progress, tables, name, rows[position - 1])
        for name, rows in staying.items()
        if len(rows) >= position
    ]
    contenders.sort(key=lambda each: each.measures, reverse=True)
    blocks: list[list[Contender]] = []
    for _, alike in groupby(contenders, key=lambda each: each.measures):
        level = {each.player: each for each in alike}
        if len(level) > 1 and (decider := decider_for(level, progress.deciders)):
            blocks += [[level[player]] for player in decider if player in level]
        else:
            blocks.append(list(level.values()))
    return blocks


def choose(
    progress: Progress,
    tables: Tables,
    staying: Tables,
    source: Source,
    wanted: Sequence[Source],
    held: Collection[int] | None,
) -> tuple[list[Contender], list[list[int]]]:
    """Who `source` takes, and each set of level players on whose order that depends.

    `wanted` is every source by which the same stage takes this position.
    """
    position = source.position or 1
    blocks = compare(progress, tables, staying, position)
    places = range(sum(map(len, blocks)))
    own = places[source.after :][: source.best]
    together = (each for each in wanted if each.group == source.group)
    taken = {place for each in together for place in places[each.after :][: each.best]} | set(own)
    order: list[Contender] = []
    in_groups, across = [], []
    for block in blocks:
        inside = [place in taken for place in range(len(order), len(order) + len(block))]
        for each in block:
            rows = staying[each.group]
            level = [row for row in rows if row.position == rows[position - 1].position]
            alike = len(level) == 1 or all(
                _contender(progress, tables, each.group, r).measures == each.measures for r in level
            )
            if len(level) > 1 and (any(inside) or not alike):
                in_groups.append([row.player for row in level])
        if any(inside) and not all(inside):
            across.append([each.player for each in block])
            block = _held_inside(block, inside, held or ())
        order += block
    if progress.rules.across_groups == "drop_last" and len(taken) < len(places):
        in_groups += _level_at_the_drop(tables)
    return [order[place] for place in own], in_groups or across


def _held_inside(
    block: list[Contender], inside: list[bool], held: Collection[int]
) -> list[Contender]:
    held_first = sorted(block, key=lambda each: each.player not in held)
    ins, outs = iter(held_first[: sum(inside)]), iter(held_first[sum(inside) :])
    return [next(ins if is_inside else outs) for is_inside in inside]


def _contender(progress: Progress, tables: Tables, group: str, row: Row) -> Contender:
    method, record = progress.rules.across_groups, row.record
    if method == "drop_last":
        kept = {each.player for each in tables[group][: _smallest(tables)]}
        dropped = {each.player for each in tables[group]} - kept - {row.player}
        pairs = [{row.player, other} for other in dropped]
        results = [m.result for m in progress.meetings if m.result and {m.home, m.away} in pairs]
        less = add_up([row.player, *dropped], results, progress.table_rules)[row.player]
        counts = (
            "won",
            "drawn",
            "lost",
            "scored",
            "conceded",
            "points",
            "goals_for",
            "goals_against",
        )
        record = replace(record, **{n: getattr(record, n) - getattr(less, n) for n in counts})
    games = max(record.played, 1) if method == "per_game" else 1
    measures = tuple(
        each.measure(record) if each.ratio else Fraction(each.measure(record)) / games
        for each in criteria_of(progress)
    )
    return Contender(row.player, group, record, measures)


def _smallest(tables: Tables) -> int:
    return min(len(rows) for rows in tables.values() if rows)


def _level_at_the_drop(tables: Tables) -> list[list[int]]:
    """Where it cannot be told whose matches are left out."""
    size = _smallest(tables)
    return [
        [row.player for row in rows if row.position == rows[size].position]
        for rows in tables.values()
        if len(rows) > size and rows[size].position == rows[size - 1].position
    ]
