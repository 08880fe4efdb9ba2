"""Making sure that no server or worker is using the database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.management import CommandError
from django.db import OperationalError, connection, transaction

from flickroll.backups.automatic import LOOK_SECONDS

_RESET_SECONDS = 2
_RUNNING = (
    "Flickroll is running on this database, so nothing was restored. "
    "Stop the server and any workers, and run this again."
)
_OTHERS = """
SELECT pid, state, state_change FROM pg_stat_activity
WHERE datname = current_database() AND application_name = current_setting('application_name')
AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


@contextmanager
def alone() -> Iterator[None]:
    """Raise `CommandError` if another process is at work. On SQLite, also keep others out."""
    if connection.vendor == "postgresql":
        _require_stillness()
        yield
        return
    # Every open connection holds a shared lock on a database in WAL mode, and dies with it.
    with connection.cursor() as cursor:
        try:
            cursor.execute("PRAGMA busy_timeout = 1000")
            cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
            try:
                cursor.execute("BEGIN IMMEDIATE")
            except OperationalError:
                raise CommandError(_RUNNING) from None
            cursor.execute("COMMIT")
            yield
        finally:
            cursor.close()
            connection.close()


def _require_stillness() -> None:
    """An open connection proves nothing, as a pooler keeps them. One that is used does."""
    # In one transaction, so that a pooler keeps this process on one connection.
    with transaction.atomic():
        if not _others():
            return
        # A pooler may still be resetting the connection that this process had last.
        time.sleep(_RESET_SECONDS)
        deadline = time.monotonic() + LOOK_SECONDS + 1
        first = seen = _others()
        while seen and time.monotonic() < deadline:
            if seen - first or any(state != "idle" for _, state, _ in seen):
                raise CommandError(_RUNNING)
            time.sleep(0.2)
            seen = _others()


def _others() -> set[tuple[int, str, datetime]]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(_OTHERS)
        return set(cursor.fetchall())
