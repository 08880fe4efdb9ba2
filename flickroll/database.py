"""Getting the database ready for a command."""

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from events import triggers


def bring_up_to_date() -> None:
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        triggers.install(connection)
    except OperationalError as error:
        setting = "FLICKROLL_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"Cannot use the database that {setting} names: {error}") from None
