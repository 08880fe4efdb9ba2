"""A view in Explore: a measure, a split and filters, as they are written in an address."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from basics.explain import suggest
from basics.refusal import Unreadable
from games.game import AnyGame
from games.plays import Cell, Column, Measure, Question
from stats.plays.table import columns_of

NONE = "none"
_COMMON = ("player", "opponent", "season", "period", "state", "minute", "side", "type", "match")
_FLAGS = {"true": True, "false": False}
_MOST_VALUES = 200


class View(Struct, frozen=True):
    """A play meets a filter if it has any of that filter's values."""

    measure: Measure
    split: str
    filters: Mapping[str, tuple[Cell, ...]]

    def query(self) -> dict[str, str]:
        """The view as `read_view` takes it."""
        filters = {key: ",".join(map(written, values)) for key, values in self.filters.items()}
        return {"measure": self.measure.key, "split": self.split, **filters}

    def without(self, key: str) -> "View":
        return replace(self, filters={k: kept for k, kept in self.filters.items() if k != key})


@cache
def dimensions(game: AnyGame) -> dict[str, Column]:
    """The columns that a view can be split and filtered by."""
    own = (column.key for column in game.play_columns if column.kind != "number")
    return {key: columns_of(game)[key] for key in (*_COMMON, *own)}


def read_view(game: AnyGame, query: Mapping[str, str]) -> View:
    """The view in a query. Raises `Unreadable`, naming the parameter that is wrong."""
    measures, columns = {measure.key: measure for measure in game.measures}, dimensions(game)
    measure = _one_of("measure", query.get("measure") or next(iter(measures)), measures)
    split = _one_of("split", query.get("split") or "player", columns)
    filters = {key: _values(columns[key], text) for key in columns if (text := query.get(key))}
    return View(measures[measure], split, filters)


def view_of(game: AnyGame, question: Question, last_period: int) -> View:
    measure = next(measure for measure in game.measures if measure.key == question.measure)
    late = {"period": (last_period,)} if question.last_period else {}
    return View(measure, question.split, {**late, **question.filters})


def written(value: Cell) -> str:
    """A value as an address has it."""
    return NONE if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _values(column: Column, text: str) -> tuple[Cell, ...]:
    parts = dict.fromkeys(text.split(","))
    if len(parts) > _MOST_VALUES:
        raise Unreadable(f"`{column.key}` takes at most {_MOST_VALUES} values.")
    return tuple(None if part == NONE else _value(column, part) for part in parts)


def _value(column: Column, text: str) -> Cell:
    if column.kind == "text":
        return _one_of(column.key, text, column.values)
    if column.kind == "flag":
        return _FLAGS[_one_of(column.key, text, _FLAGS)]
    if not (text.isascii() and text.isdigit() and len(text) < 17):
        raise Unreadable(f"`{column.key}` takes whole numbers, and “{text[:40]}” is not one.")
    return int(text)


def _one_of(name: str, text: str, known: Mapping[str, object]) -> str:
    if text not in known:
        raise Unreadable(f"`{name}` cannot be “{text[:40]}”. {suggest(text, known)}")
    return text
