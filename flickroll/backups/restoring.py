"""Putting a backup in the place of whatever the database holds, wholly or not at all."""

from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from flickroll.backups import archive, saving
from flickroll.schema import changing_the_schema, migrate

_BREAKS_SHOWN = 10


def restore(path: Path, *, replace: bool, despite_breaks: bool) -> Path | None:
    """Returns where the data that was replaced has been kept, if there was any."""
    with archive.opened(path) as backup:
        if (breaks := backup.breaks()) and not despite_breaks:
            listed = "".join(f"\n  {each}" for each in breaks[:_BREAKS_SHOWN])
            raise CommandError(
                f"Nothing was restored, as the backup's chains are broken:{listed}\n"
                "Use an earlier backup, or add --despite-breaks to take this one as it is."
            )
        try:
            with changing_the_schema():
                kept = _make_room(replace)
                _load(backup)
                migrate()
        except (DatabaseError, ValidationError) as error:
            raise CommandError(f"Nothing was restored: {error}") from None
    return kept


def _make_room(replace: bool) -> Path | None:
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        in_use = False
        for table in {"auth_user", "clubs_club"} & set(tables):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            in_use |= cursor.fetchone() is not None
        if in_use and not replace:
            raise CommandError(
                "This database already holds clubs or accounts, so nothing was restored. "
                "Add --replace to put the backup in their place; a copy of them is kept."
            )
        kept = saving.save_in_data_folder("before-restore") if in_use else None
        cascade = "CASCADE" if connection.vendor == "postgresql" else ""
        for table in [*tables, "django_migrations"]:
            cursor.execute(f'DROP TABLE IF EXISTS "{table}" {cascade}')
    return kept


def _load(backup: archive.Archive) -> None:
    executor, wanted = MigrationExecutor(connection), backup.manifest.migrations
    if not set(wanted) <= set(executor.loader.graph.nodes):
        raise CommandError("This backup was made by a newer Flickroll. Upgrade to restore it.")
    graph = executor.loader.graph
    last = [key for key in wanted if not any(n.key in wanted for n in graph.node_map[key].children)]
    models = archive.models_kept(executor.migrate(last))
    if connection.vendor == "postgresql":
        # A migration that adds a foreign key leaves it checked row by row until the commit.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for model in models:
        _load_table(backup, model)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_table(backup: archive.Archive, model: type[Model]) -> None:
    """By plain SQL, as saving a model would stamp it with today's time."""
    table = model._meta.db_table
    fields: list[Any] = list(model._meta.concrete_fields)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (
        [
            field.get_db_prep_save(field.to_python(row[field.attname]), connection)
            for field in fields
        ]
        for row in backup.rows(table)
    )
    with connection.cursor() as cursor:
        while some := list(islice(rows, 2000)):
            cursor.executemany(insert, some)
