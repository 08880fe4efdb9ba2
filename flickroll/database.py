"""Getting the database ready for a command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError, connection

from clubs.owners import record_founder
from events import triggers
from flickroll import schema
from flickroll.backups import archive, saving


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a `DatabaseError` into a `CommandError` that names the setting to check."""
    try:
        yield
    except DatabaseError as error:
        setting = "FLICKROLL_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"Cannot use the database that {setting} names: {error}") from None


@plain_errors()
def bring_up_to_date() -> None:
    """Apply pending migrations, backing up SQLite first; see to the triggers and the owner."""
    if schema.is_behind():
        with schema.changing_the_schema():
            # Asked again, as another process may have migrated while this one waited.
            if schema.is_behind():
                _back_up_first()
                schema.migrate()
    if triggers.missing(connection):
        triggers.install(connection)
    record_founder()


def _back_up_first() -> None:
    if connection.vendor == "sqlite" and archive.MATCHES in connection.introspection.table_names():
        kept = saving.save_in_data_folder("before-upgrade")
        print(f"Upgrading the database. It has been backed up to {kept}", file=sys.stderr)
