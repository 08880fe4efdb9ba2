"""Appending to streams and reading them. Plain SQL, as this is the hot path of every match."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from django.db import connection

from events.chain import Head, Row, row_hash

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_COLUMNS = ", ".join(Row._fields)
_INSERT = f"INSERT INTO events_event ({_COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
_BETWEEN = "FROM events_event WHERE stream = %s AND seq > %s AND seq <= %s ORDER BY seq"
# Below the 999 variables that the oldest supported SQLite allows in one statement.
_IDS_PER_QUERY = 900
_ROWS_AT_ONCE = 5000


def append(
    stream: int,
    head: Head,
    events: Sequence[tuple[str, str | None]],
    *,
    format: int,
    recorded_by: str,
    at: datetime,
) -> Head:
    """Append (body, sender's id) pairs after `head`, and return the new head.

    Needs a transaction.
    """
    rows = chained(stream, head, events, format=format, recorded_by=recorded_by, at=at)
    insert(rows)
    return Head(rows[-1].seq, rows[-1].hash) if rows else head


def chained(
    stream: int,
    head: Head,
    events: Sequence[tuple[str, str | None]],
    *,
    format: int,
    recorded_by: str,
    at: datetime,
) -> list[Row]:
    """Return the rows that `append` would insert."""
    seq, previous = head
    when = (at - _EPOCH) // _MICROSECOND
    rows = []
    for body, sender_id in events:
        seq += 1
        previous = row_hash(previous, stream, seq, format, body, sender_id, recorded_by, when)
        rows.append(Row(stream, seq, format, body, sender_id, recorded_by, when, previous))
    return rows


def insert(rows: Sequence[tuple[int, int, int, str, str | None, str, int, str]]) -> None:
    """Insert rows that already have their hashes. Needs a transaction."""
    assert connection.in_atomic_block, "a batch is appended whole or not at all"
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT, rows)


def bodies(stream: int, *, after: int = 0, up_to: int) -> list[str]:
    """Return the JSON text of each event with `after` < seq <= `up_to`, in order."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT body {_BETWEEN}", (stream, after, up_to))
        return [body for (body,) in cursor.fetchall()]


def bodies_by_stream(streams: Sequence[int]) -> dict[int, list[str]]:
    """Return the JSON text of every event in each of these streams, in order."""
    found: dict[int, list[str]] = {stream: [] for stream in streams}
    for start in range(0, len(streams), _IDS_PER_QUERY):
        some = streams[start : start + _IDS_PER_QUERY]
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT stream, body FROM events_event"
                f" WHERE stream IN ({', '.join(['%s'] * len(some))}) ORDER BY stream, seq",
                some,
            )
            for stream, body in cursor.fetchall():
                found[stream].append(body)
    return found


def rows(stream: int, *, after: int = 0, up_to: int) -> list[Row]:
    """Return the rows with `after` < seq <= `up_to`, in order."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_COLUMNS} {_BETWEEN}", (stream, after, up_to))
        return [Row(*row) for row in cursor.fetchall()]


def every_row() -> Iterator[Row]:
    """Yield the rows of all streams, by stream and seq."""
    # In pages, by key: a pooler allows no server-side cursor.
    query = f"SELECT {_COLUMNS} FROM events_event {{}} ORDER BY stream, seq LIMIT {_ROWS_AT_ONCE}"
    with connection.cursor() as cursor:
        cursor.execute(query.format(""))
        while page := cursor.fetchall():
            yield from map(Row._make, page)
            cursor.execute(query.format("WHERE (stream, seq) > (%s, %s)"), page[-1][:2])


def find_sent(stream: int, sender_ids: Sequence[str]) -> dict[str, int]:
    """Return the `seq` of each of these ids that the stream already holds."""
    found: dict[str, int] = {}
    for start in range(0, len(sender_ids), _IDS_PER_QUERY):
        some = sender_ids[start : start + _IDS_PER_QUERY]
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT sender_id, seq FROM events_event WHERE stream = %s"
                f" AND sender_id IS NOT NULL AND sender_id IN ({', '.join(['%s'] * len(some))})",
                (stream, *some),
            )
            found.update(cursor.fetchall())
    return found


def recorded_at(row: Row) -> datetime:
    return _EPOCH + row.recorded_at * _MICROSECOND
