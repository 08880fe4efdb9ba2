"""The hash that ties each row to all those before it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple


class Row(NamedTuple):
    """One stored event, with the columns of `StoredEvent`."""

    stream: int
    seq: int
    format: int
    body: str
    sender_id: str | None
    recorded_by: str
    recorded_at: int
    hash: str


class Head(NamedTuple):
    """Where a stream ends. An empty one has version 0 and no hash."""

    version: int = 0
    hash: str = ""


class Break(NamedTuple):
    """A place where a stream fails its check, and why."""

    stream: int
    seq: int
    problem: str

    def __str__(self) -> str:
        return f"match {self.stream}, seq {self.seq}: the event {self.problem}"


def row_hash(
    previous: str,
    stream: int,
    seq: int,
    format: int,
    body: str,
    sender_id: str | None,
    by: str,
    at: int,
) -> str:
    """Return a row's hash, from its columns and the hash of the row before it."""
    # Only the body is free text, and it comes last, so no two rows read alike.
    text = f"{previous}\n{stream}\n{seq}\n{format}\n{sender_id or ''}\n{by}\n{at}\n{body}"
    return sha256(text.encode()).hexdigest()


def find_breaks(rows: Iterable[Row], heads: dict[int, Head]) -> Iterator[Break]:
    """Check rows, ordered by stream and seq, against the chain and against each stream's head.

    A chain alone cannot show that its last rows were cut off: that takes the head, kept elsewhere.
    Rows beyond a head are checked as a chain, as they may have come since the heads were read.
    """
    reached: dict[int, int] = {}
    previous = ""
    for row in rows:
        expected = reached.get(row.stream, 0) + 1
        head = heads.get(row.stream)
        if row.seq != expected:
            yield Break(row.stream, expected, "is missing")
        elif row.hash != row_hash(previous if row.seq > 1 else "", *row[:-1]):
            yield Break(row.stream, row.seq, "does not match its hash")
        elif head and head.version == row.seq and head.hash != row.hash:
            yield Break(row.stream, row.seq, "is not the one that was recorded")
        reached[row.stream], previous = row.seq, row.hash
    for stream, head in heads.items():
        if reached.get(stream, 0) < head.version:
            yield Break(stream, reached.get(stream, 0) + 1, "is missing")
