"""Many matches' plays in memory, a column at a time, with their matches' context."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.game import AnyGame
from games.plays import Cell, Column, in_words
from stats.plays import packing

STATES = {"trailing": "Trailing", "level": "Level", "leading": "Leading"}


class StoredMatch(NamedTuple):
    """A match's packed `plays`, and what they all share. `season` is `None` for a friendly."""

    match: int
    season: int | None
    home: int
    away: int
    detail: str
    complete: bool
    simulated: bool
    plays: bytes


_OF_THE_MATCH = ("match", "season", "detail", "complete", "simulated")
_NO_ID = np.iinfo(np.int64).min


@cache
def columns_of(game: AnyGame) -> dict[str, Column]:
    """Every column that a `PlayTable` of this game has, by key."""
    columns = (
        Column("match", "Match", "integer"),
        Column("player", "Player", "integer"),
        Column("opponent", "Opponent", "integer"),
        Column("season", "Season", "integer"),
        Column("minute", "Minute of the period", "integer"),
        Column("state", "State of the score", "text", STATES),
        Column("detail", "Level of detail", "text", in_words(("full", "key"))),
        Column("complete", "Logged to the end", "flag"),
        Column("simulated", "Simulated", "flag"),
        *packing.stored_columns(game),
        *game.play_columns,
    )
    return {column.key: column for column in columns}


class PlayTable:
    """`table[key]` is a column as `packing` has it: whole numbers. `cells` gives its values."""

    def __init__(
        self,
        game: AnyGame,
        matches: Sequence[StoredMatch],
        learnt: Mapping[str, Mapping[str, float]],
    ) -> None:
        self.game, self.columns = game, columns_of(game)
        self._matches, self._learnt = matches, learnt
        self._rows, self._lengths = packing.unpack(game, [match.plays for match in matches])
        self._made: dict[str, NDArray[Any]] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, key: str) -> NDArray[Any]:
        if key not in self._made:
            self._made[key] = self._make(self.columns[key])
        return self._made[key]

    @cached_property
    def players_in(self) -> dict[int, tuple[int, int]]:
        """The home and away player of each match, by id."""
        return {match.match: (match.home, match.away) for match in self._matches}

    def any_simulated(self) -> bool:
        return any(match.simulated for match in self._matches)

    def last_period(self) -> int:
        return int(self["period"].max(initial=0))

    def known(self, key: str) -> NDArray[np.bool_]:
        """Which plays have a value in this column."""
        return packing.is_known(self[key])

    def meeting(self, conditions: Mapping[str, Sequence[Cell]]) -> NDArray[np.bool_]:
        """Which plays have, in each of these columns, one of its values."""
        found = np.ones(len(self), bool)
        for key, values in conditions.items():
            column, cells = self.columns[key], self[key]
            if column.kind == "integer":  # an id may be too large to store in a row
                wanted = np.array([np.iinfo(cells.dtype).min if v is None else v for v in values])
            else:
                wanted = packing.whole_numbers(column, values)
            found &= np.isin(cells, wanted, kind="sort")
        return found

    def cells(self, key: str, rows: NDArray[Any]) -> list[Any]:
        """A column's values in the plays that `rows` indexes, with `None` where it has none."""
        return self.decoded(key, self[key][rows])

    def decoded(self, key: str, stored: NDArray[Any]) -> list[Any]:
        """The values that some of a column's whole numbers stand for."""
        column, known = self.columns[key], packing.is_known(stored)
        values = stored[known]
        if column.kind == "text":
            values = np.array(list(column.values), object)[values]
        elif column.kind == "number":
            values = values / packing.THOUSAND
        elif column.kind == "flag":
            values = values.astype(bool)
        found = np.full(len(stored), None, object)
        found[known] = values
        return found.tolist()

    def _make(self, column: Column) -> NDArray[Any]:
        key = column.key
        if key in ("player", "opponent"):
            is_home = (self["side"] == 0) == (key == "player")
            return np.where(is_home, self._of_matches("home"), self._of_matches("away"))
        if key in _OF_THE_MATCH:
            return self._of_matches(key)
        if key == "state":
            return (np.sign(self["score_for"] - self["score_against"]) + 1).astype(np.int8)
        if key == "minute":
            return np.where(self.known("t"), self["t"] // (60 * packing.THOUSAND) + 1, self["t"])
        if column.learnt_from:
            by = self.columns[column.learnt_from]
            values = [*(self._learnt[key][value] for value in by.values), None]
            at = np.where(self.known(by.key), self[by.key], -1)
            return packing.whole_numbers(column, values)[at]
        return np.ascontiguousarray(self._rows[key])

    def _of_matches(self, key: str) -> NDArray[Any]:
        values, column = [getattr(match, key) for match in self._matches], self.columns.get(key)
        if column and column.kind != "integer":
            return packing.whole_numbers(column, values).repeat(self._lengths)
        ids = np.array([_NO_ID if value is None else value for value in values], np.int64)
        return ids.repeat(self._lengths)
