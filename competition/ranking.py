"""From plain results to a table. Pure: no database, and players are only ids."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import msgspec

from competition.buchholz import Rounds, add_buchholz
from competition.criteria import (
    CONCEDED,
    POINTS,
    POINTS_PER_GAME,
    Criterion,
    Measure,
    Record,
    round_half_up,
)
from competition.records import Bye, Result, TableRules, add_up

DECIDER = "decider"
# A team table has nine tie-breaks, and a reason that names them all is not read.
_MOST_NAMED = 4
_MOST_PLACES = 6


class TableLine(msgspec.Struct, kw_only=True):
    """A `Row` with every figure spelt out and rounded, as a table shows it."""

    position: int
    player: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: int = msgspec.field(name="for")
    conceded: int = msgspec.field(name="against")
    difference: int
    points: int
    adjustment: int
    percentage: float | None
    points_per_game: float | None
    decided_by: str | None
    reason: str | None
    # Only for a team, whose `for` and `against` are games.
    goals_for: int | msgspec.UnsetType = msgspec.UNSET
    goals_against: int | msgspec.UnsetType = msgspec.UNSET


@dataclass(slots=True)
class Row:
    """`decided_by` is what put this row above the next, and `reason` explains that of a tie."""

    position: int
    player: int
    record: Record
    adjustment: int
    decided_by: str | None
    reason: str | None
    group: str | None = None
    is_team: bool = False

    def line(self) -> TableLine:
        record = self.record
        return TableLine(
            position=self.position,
            player=self.player,
            played=record.played,
            won=record.won,
            drawn=record.drawn,
            lost=record.lost,
            scored=record.scored,
            conceded=record.conceded,
            difference=record.difference,
            points=record.points,
            adjustment=self.adjustment,
            percentage=round_half_up(record.exact_percentage, 1) if record.conceded else None,
            points_per_game=(
                round_half_up(record.exact_points_per_game, 2) if record.played else None
            ),
            decided_by=self.decided_by,
            reason=self.reason,
            goals_for=record.goals_for if self.is_team else msgspec.UNSET,
            goals_against=record.goals_against if self.is_team else msgspec.UNSET,
        )


def rank(
    entrants: Iterable[int],
    results: Iterable[Result],
    rules: TableRules,
    adjustments: Mapping[int, int] | None = None,
    deciders: Sequence[Sequence[int]] = (),
    *,
    byes: Iterable[Bye] = (),
    rounds: Rounds | None = None,
) -> list[Row]:
    """The table, best first. Players level on everything keep the order of `entrants`.

    A result that involves anyone but entrants is passed over. Each decider lists players best
    first; a tie takes the last one that names everybody in it. `rounds` is for a Swiss.
    """
    players, results, adjustments = list(entrants), list(results), adjustments or {}
    records = add_up(players, results, rules, byes)
    for player, record in records.items():
        record.points += adjustments.get(player, 0)
    if rounds is not None or any(key.startswith("buchholz") for key in rules.tiebreaks):
        add_buchholz(records, results, rounds or {}, rules.points)
    sorter = _Sorter(records, results, rules, deciders)
    rows: list[Row] = []
    for place, player in enumerate(sorter.order(players), start=1):
        level_with_last = rows and rows[-1].decided_by is None
        position = rows[-1].position if level_with_last else place
        decided_by, reason = sorter.gaps.get(player, (None, None))
        own = records[player], adjustments.get(player, 0)
        rows.append(Row(position, player, *own, decided_by, reason, is_team=bool(rules.team_games)))
    return rows


def decider_for(level: Iterable[int], deciders: Sequence[Sequence[int]]) -> Sequence[int] | None:
    """The last decider that names all of these players."""
    players = set(level)
    return next((decider for decider in reversed(deciders) if players <= set(decider)), None)


def shared_positions(rows: Sequence[Row]) -> list[list[Row]]:
    """Each group of rows that is level on everything, and so waits for a decider."""
    groups = (list(group) for _, group in groupby(rows, key=lambda row: (row.group, row.position)))
    return [group for group in groups if len(group) > 1]


class _Sorter:
    """Splits players by each criterion in turn, noting in `gaps` what parted each from the next."""

    def __init__(
        self,
        records: dict[int, Record],
        results: Sequence[Result],
        rules: TableRules,
        deciders: Sequence[Sequence[int]],
    ) -> None:
        self.records = records
        self.results = results
        self.rules = rules
        self.deciders = deciders
        first = POINTS_PER_GAME if rules.points_per_game else POINTS
        self.criteria = [first, *rules.tiebreak_criteria]
        self.gaps: dict[int, tuple[str | None, str | None]] = {}

    def order(
        self, level: list[int], step: int = 0, mini_table: dict[int, Record] | None = None
    ) -> list[int]:
        if len(level) < 2:
            return level
        if mini_table and self._starts_again(level, step, mini_table):
            while self.criteria[step - 1].head_to_head:
                step -= 1
            mini_table = None
        if step == len(self.criteria):
            return self._decide(level)
        criterion = self.criteria[step]
        # One mini-table serves a whole run of head-to-head criteria, though the tie shrinks.
        if not criterion.head_to_head:
            mini_table = None
        elif mini_table is None:
            mini_table = add_up(level, self.results, self.rules)
        records = mini_table or self.records
        values = {player: criterion.measure(records[player]) for player in level}
        best_first = sorted(level, key=values.__getitem__, reverse=True)
        ordered: list[int] = []
        for value, group in groupby(best_first, key=values.__getitem__):
            if ordered:
                above = ordered[-1]
                reason = self._explain(step, values[above], value, mini_table) if step else None
                self.gaps[above] = (criterion.key, reason)
            ordered += self.order(list(group), step + 1, mini_table)
        return ordered

    def _starts_again(self, level: list[int], step: int, mini_table: dict[int, Record]) -> bool:
        run_is_over = step == len(self.criteria) or not self.criteria[step].head_to_head
        return self.rules.head_to_head_again and run_is_over and len(level) < len(mini_table)

    def _decide(self, level: list[int]) -> list[int]:
        gap: tuple[str | None, str | None] = (None, None)
        if decider := decider_for(level, self.deciders):
            level = sorted(level, key=decider.index)
            gap = (DECIDER, "Level on everything; placed by the organiser’s decider.")
        elif any(self.records[player].played for player in level):
            gap = (None, "Level on everything, so the position is shared.")
        for above, _ in pairwise(level):
            self.gaps[above] = gap
        return level

    def _explain(
        self, step: int, above: Measure, below: Measure, mini_table: dict[int, Record] | None
    ) -> str:
        criterion = self.criteria[step]
        *earlier, last = (passed.name for passed in self.criteria[:step])
        level_on = f"{', '.join(earlier)} and {last}" if earlier else last
        if self.rules.team_games and step > _MOST_NAMED:
            level_on = f"{earlier[0]} and the first {step - 1} tie-breaks"
        among = f" among the {len(mini_table)} tied" if mini_table and len(mini_table) > 2 else ""
        values = _compare(criterion, above, below)
        return f"Level on {level_on}; ahead on {criterion.name}{among}, {values}."


def _compare(criterion: Criterion, above: Measure, below: Measure) -> str:
    if criterion is CONCEDED:
        return f"{-above} to {-below}"
    if not criterion.places:
        return f"{above} to {below}"
    if above == math.inf:
        return "having conceded nothing"
    # Two that round alike get as many more decimals as it takes to tell them apart.
    for places in range(criterion.places, _MOST_PLACES + 1):
        high, low = round_half_up(above, places), round_half_up(below, places)
        if high != low:
            break
    return f"{high:.{places}f} to {low:.{places}f}"
