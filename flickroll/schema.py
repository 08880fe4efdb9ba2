"""Changing the database's tables in one transaction, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from clubs.writing import writing

# No club has this id, so the lock is the schema's alone.
_SCHEMA_LOCK = -1


@contextmanager
def changing_the_schema() -> Iterator[None]:
    """Hold the schema's lock, in one transaction, with SQLite's foreign keys off."""
    # SQLite rebuilds tables with its foreign keys off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), writing(_SCHEMA_LOCK):
        yield


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_behind() -> bool:
    """Whether migrations are pending. Raises `CommandError` for a newer Flickroll's data."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    for app, name in loader.applied_migrations:
        if app in loader.migrated_apps and (app, name) not in loader.disk_migrations:
            raise CommandError("This data was written by a newer Flickroll. Upgrade to open it.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))
