"""Answering a view from a table of plays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.plays import Cell
from stats.plays import intervals
from stats.plays.packing import THOUSAND
from stats.plays.table import PlayTable
from stats.plays.view import View, written
from stats.values.explore import Estimate, Exploration, Group, PlayLine

_PEOPLE = ("player", "opponent")
_IN_ORDER_OF_PLAY = ("season", "match")
_LINE = (
    "match",
    "seq",
    "period",
    "t",
    "player",
    "opponent",
    "score_for",
    "score_against",
    "points",
)


class Explorer:
    """One view of some plays. `names` and `seasons` give the words for their ids."""

    def __init__(
        self,
        table: PlayTable,
        view: View,
        names: Mapping[int, str],
        seasons: Mapping[int, str],
        *,
        up_to_date: bool,
    ) -> None:
        self.table, self.view, self.names, self.up_to_date = table, view, names, up_to_date
        self._seasons, measure = seasons, view.measure
        self._sample = table.meeting(measure.among)
        self._figures: NDArray[Any] | None = None
        if measure.share:
            self._figures = table.meeting(measure.share)
        elif measure.mean:
            self._sample &= table.known(measure.mean)
            unit = THOUSAND if table.columns[measure.mean].kind == "number" else 1
            self._figures = table[measure.mean] / unit

    def chosen(self, ignoring: str = "") -> NDArray[np.bool_]:
        """The plays that the measure is over, and that meet every filter but `ignoring`."""
        return self._sample & self.table.meeting(self.view.without(ignoring).filters)

    def matches(self) -> int:
        """How many matches the chosen plays are from. A match's plays lie together."""
        ids = self.table["match"][self.chosen()]
        return int(np.count_nonzero(np.diff(ids))) + bool(len(ids))

    def exploration(self) -> Exploration:
        view = self.view
        total, baseline = self._over(self.chosen()), self._over(self.chosen(view.split))
        groups = self.groups(view.split)
        return Exploration(self.up_to_date, view.measure.key, view.split, total, baseline, groups)

    def groups(self, key: str) -> list[Group]:
        """The measure for each value of a column. Its own filter only marks those `chosen`."""
        rows = self.chosen(key)
        stored, first, group = np.unique(
            self.table[key][rows], return_index=True, return_inverse=True
        )
        values, wanted = self.table.decoded(key, stored), self.view.filters.get(key, ())
        found = []
        for at, (value, of) in enumerate(zip(values, self._each(rows, group), strict=True)):
            label = self.label(key, value)
            place = dict.fromkeys(_IN_ORDER_OF_PLAY, first[at]).get(key, at)
            order = (-(of.value or 0), label) if key in _PEOPLE else (value is None, place)
            each = Group(of.n, of.value, of.low, of.high, written(value), label, value in wanted)
            found.append((order, each))
        return [each for _, each in sorted(found, key=lambda pair: pair[0])]

    def plays(self, skip: int, most: int) -> list[PlayLine]:
        """Some of the chosen plays, the latest first."""
        table, rows = self.table, np.flatnonzero(self.chosen())[::-1][skip : skip + most]
        told = table.game.play_words
        cells = {key: table.cells(key, rows) for key in (*_LINE, *told)}
        found = []
        for at in range(len(rows)):
            line = {key: cells[key][at] for key in _LINE}
            what = [self.label(key, cells[key][at]) for key in told if cells[key][at] is not None]
            line["name"] = self.names[line.pop("player")]
            line["opponent_name"] = self.names[line.pop("opponent")]
            found.append(PlayLine(**line, what=list(dict.fromkeys(what))))
        return found

    def label(self, key: str, value: Cell) -> str:
        """A value of a column, in words."""
        column = self.table.columns[key]
        if value is None:
            return "Friendlies" if key == "season" else "None, or not recorded"
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, str):
            return column.values[value]
        if key == "match" and (players := self.table.players_in.get(int(value))):
            return f"{self.names[players[0]]} v {self.names[players[1]]} (match {value})"
        words = self.names if key in _PEOPLE else self._seasons if key == "season" else {}
        return words.get(int(value)) or f"{column.label} {value}"

    def _over(self, rows: NDArray[np.bool_]) -> Estimate:
        nothing = Estimate(0, 0 if self._figures is None else None, None, None)
        return next(iter(self._each(rows, np.zeros(np.count_nonzero(rows), np.intp))), nothing)

    def _each(self, rows: NDArray[np.bool_], group: NDArray[np.intp]) -> list[Estimate]:
        """An estimate for each group, where `group` numbers the group of each of `rows`."""
        sizes = np.bincount(group)
        if self._figures is None or not len(group):
            return [Estimate(n, n, None, None) for n in sizes.tolist()]
        figures = self._figures[rows]
        sums = np.bincount(group, figures)
        if self.view.measure.share:
            shares = zip(sums.tolist(), sizes.tolist(), strict=True)
            return [Estimate(n, hits / n, *intervals.of_share(hits, n)) for hits, n in shares]
        means = sums / sizes
        squares = np.bincount(group, (figures - means[group]) ** 2)
        return [
            Estimate(n, mean, *(intervals.of_mean(mean, square, n) or (None, None)))
            for mean, square, n in zip(
                means.tolist(), squares.tolist(), sizes.tolist(), strict=True
            )
        ]
