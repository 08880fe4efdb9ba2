"""The transaction that every write in a club runs in."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# For writes that belong to no club: no club has this id.
NO_CLUB = 0

# SQLite's own wait for a writer sleeps in growing steps; queueing here is far quicker.
_one_writer = threading.RLock()


@contextmanager
def writing(club_id: int) -> Iterator[None]:
    """A transaction that no other writer in this club runs beside. It may be nested.

    So whatever is read inside it still holds when it commits, on either database, and there is no
    order of row locks to get wrong. On PostgreSQL, different clubs write side by side.
    """
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", (club_id,))
            yield
    elif connection.in_atomic_block:
        # SQLite's write lock is held already. Queueing now could wait on someone waiting for it.
        with transaction.atomic():
            yield
    else:
        with _one_writer, transaction.atomic():
            yield


def give_way() -> None:
    """Before work that can wait, let this process's writers go first, for a moment at most.

    A writer needs Python's lock back after each query, and a busy thread makes it wait every time.
    """
    if _one_writer.acquire(timeout=0.05):
        _one_writer.release()
