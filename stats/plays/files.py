"""Plays as CSV, NDJSON and Parquet. Each format takes batches of columns, and yields bytes."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from games.game import AnyGame
from stats.plays.table import PlayTable, columns_of
from web.spreadsheets import safe_cell, splits_a_cell

# Each column's kind by its key, in the file's order.
Header = dict[str, str]
# The same number of cells for each column of the header.
Batch = dict[str, list[Any]]

_NAMES = {"name": "player", "opponent_name": "opponent"}
_FIRST = (
    *("match", "seq", "period", "t", "player", "name", "opponent", "opponent_name", "side"),
    *("score_for", "score_against", "state", "type", "points"),
)
_LAST = ("game", "season", "detail", "complete", "simulated")
_ROWS_AT_ONCE = 5000


def header_of(games: Sequence[AnyGame]) -> Header:
    """The columns of these games' plays. Two games that share a key share its column."""
    kinds = {key: column.kind for game in games for key, column in columns_of(game).items()}
    own = [column.key for game in games for column in game.play_columns]
    return {key: kinds.get(key, "text") for key in (*_FIRST, *own, *_LAST)}


def batches(
    header: Header, table: PlayTable, chosen: NDArray[np.bool_], names: Mapping[int, str]
) -> Iterator[Batch]:
    """The `chosen` plays of `table`. Another game's columns are empty."""
    everything = np.flatnonzero(chosen)
    for start in range(0, len(everything), _ROWS_AT_ONCE):
        rows = everything[start : start + _ROWS_AT_ONCE]
        batch: Batch = {
            key: table.cells(key, rows) if key in table.columns else [None] * len(rows)
            for key in header
        }
        batch["game"] = [table.game.key] * len(rows)
        yield batch | {key: [names[pk] for pk in batch[ids]] for key, ids in _NAMES.items()}


def _csv(header: Header, content: Iterable[Batch]) -> Iterator[bytes]:
    yield f"{','.join(header)}\r\n".encode("utf-8-sig")
    for batch in content:
        # Names are the only text here that a user typed.
        safe = {name: safe_cell(name) for key in _NAMES for name in set(batch[key])}
        batch |= {key: [safe[name] for name in batch[key]] for key in _NAMES}
        out, splits = io.StringIO(), any(map(splits_a_cell, safe))
        writer = csv.writer(out, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL)
        writer.writerows(zip(*batch.values(), strict=True))
        yield out.getvalue().encode()


def _ndjson(header: Header, content: Iterable[Batch]) -> Iterator[bytes]:
    encoder = msgspec.json.Encoder()
    for batch in content:
        rows = zip(*batch.values(), strict=True)
        yield encoder.encode_lines([dict(zip(header, row, strict=True)) for row in rows])


def _parquet(header: Header, content: Iterable[Batch]) -> Iterator[bytes]:
    """The writer takes a whole table, so this one is gathered, compactly, before it is sent."""
    # Imported here so that only a process that is asked for Parquet loads it.
    from arro3.core import Array, DataType, Field, RecordBatch, Schema, Table
    from arro3.io import write_parquet

    text = DataType.string()
    plain = {"integer": DataType.int64(), "number": DataType.float64(), "flag": DataType.bool()}
    held = plain | {"text": DataType.dictionary(DataType.int16(), text)}
    schema = Schema([Field(key, held[kind]) for key, kind in header.items()])

    def in_arrow(batch: Batch) -> RecordBatch:
        arrays = [
            Array(batch[k], plain.get(kind, text)).cast(held[kind]) for k, kind in header.items()
        ]
        return RecordBatch(arrays, schema=schema)

    with TemporaryFile() as file:
        table = Table.from_batches([in_arrow(batch) for batch in content], schema=schema)
        write_parquet(table, file, compression="snappy", skip_arrow_metadata=True)
        del table
        file.seek(0)
        while chunk := file.read(2**18):
            yield chunk


class Format(NamedTuple):
    content_type: str
    write: Callable[[Header, Iterable[Batch]], Iterator[bytes]]


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", _csv),
    "ndjson": Format("application/x-ndjson", _ndjson),
    "parquet": Format("application/vnd.apache.parquet", _parquet),
}
