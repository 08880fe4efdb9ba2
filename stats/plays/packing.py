"""A match's plays as bytes: rows of whole numbers, which NumPy reads without parsing.

A text is its place in its column's values, a number is in thousandths, and `None` is the lowest
value of its type. Rows hold sides, never players, so a merge or a new name changes none.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basics.sides import OPPONENT, SIDES
from games.events import type_of
from games.game import AnyGame
from games.plays import Cell, Column, PlayRow, in_words

THOUSAND = 1000
_TYPES = {"text": "i1", "flag": "i1", "integer": "<i4", "number": "<i4"}
_NONE = {kind: int(np.iinfo(code).min) for kind, code in _TYPES.items()}


@cache
def stored_columns(game: AnyGame) -> tuple[Column, ...]:
    """The columns of a stored row: those of every game, then the game's own."""
    types = in_words((*map(type_of, game.event_types), *game.more_play_types))
    return (
        Column("seq", "Event", "integer"),
        Column("period", "Period", "integer"),
        Column("t", "Seconds into the period", "number"),
        Column("side", "Home or away", "text", in_words(SIDES)),
        Column("score_for", "Own score before", "integer"),
        Column("score_against", "Opponent's score before", "integer"),
        Column("type", "Type of play", "text", types),
        Column("points", "Points", "integer"),
        *(column for column in game.play_columns if not column.learnt_from),
    )


def pack(game: AnyGame, plays: Iterable[PlayRow]) -> bytes:
    """The plays as they are stored, each with the score before it."""
    score, rows = dict.fromkeys(SIDES, 0), []
    for play in plays:
        step, side = play.step, play.side
        when = step.seq, step.after.period, step.event.t
        rows.append(
            (*when, side, score[side], score[OPPONENT[side]], play.type, play.points, *play.cells)
        )
        score[side] += play.points
    if not rows:
        return b""
    packed = np.empty(len(rows), _layout(game))
    for column, cells in zip(stored_columns(game), zip(*rows, strict=True), strict=True):
        packed[column.key] = whole_numbers(column, cells)
    return packed.tobytes()


def unpack(game: AnyGame, matches: Sequence[bytes]) -> tuple[NDArray[Any], list[int]]:
    """These matches' rows as one structured array, and how many each match has."""
    layout = _layout(game)
    return np.frombuffer(b"".join(matches), layout), [len(m) // layout.itemsize for m in matches]


def is_known(cells: NDArray[Any]) -> NDArray[np.bool_]:
    """Which of a column's whole numbers are not `None`."""
    return cells != np.iinfo(cells.dtype).min


def whole_numbers(column: Column, cells: Sequence[Cell]) -> NDArray[Any]:
    """Values of a column as they would be stored. Raises `KeyError` for a text that it lacks."""
    none, code = _NONE[column.kind], _TYPES[column.kind]
    if column.kind == "text":
        codes: dict[Cell, int] = {value: at for at, value in enumerate(column.values)}
        return np.fromiter(map((codes | {None: none}).__getitem__, cells), code, len(cells))
    numbers = np.array(cells, float) * (THOUSAND if column.kind == "number" else 1)
    return np.where(np.isnan(numbers), none, numbers.round()).astype(code)


@cache
def _layout(game: AnyGame) -> np.dtype[Any]:
    return np.dtype([(column.key, _TYPES[column.kind]) for column in stored_columns(game)])
