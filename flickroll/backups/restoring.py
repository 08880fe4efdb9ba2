"""Putting a backup in the place of whatever the database holds, wholly or not at all."""

from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from clubs.owners import record_founder
from clubs.writing import NO_CLUB, writing
from events.chain import Break
from flickroll.backups import archive, saving
from flickroll.backups.alone import alone
from flickroll.models import Installation
from flickroll.schema import changing_the_schema, migrate
from matches.scorer.links import revoke_every_link

_BREAKS_SHOWN = 10


class BrokenChains(CommandError):
    def __init__(self, breaks: list[Break]) -> None:
        self.first = breaks[0]
        listed = "".join(f"\n  {each}" for each in breaks[:_BREAKS_SHOWN])
        super().__init__(
            f"Nothing was restored, as the backup's chains are broken:{listed}\n"
            "Use an earlier backup, or add --despite-breaks to take this one as it is."
        )


def restore(
    path: Path, *, replace: bool = False, despite_breaks: bool = False, name: str = ""
) -> Path | None:
    """Returns where the data that was replaced has been kept, if there was any.

    Raises `CommandError`, which calls the file `name` if that is given.
    """
    with archive.opened(path, name) as backup:
        if (breaks := backup.breaks()) and not despite_breaks:
            raise BrokenChains(breaks)
        try:
            # The lock of no club keeps a first account from being made meanwhile.
            with (
                alone() if replace and holds_data() else nullcontext(),
                changing_the_schema(),
                writing(NO_CLUB),
            ):
                choices = _choices()
                kept = _make_room(replace)
                _load(backup)
                migrate()
                Installation.store(**choices)
                record_founder()
                # The backup cannot know which links were revoked after it was made.
                revoke_every_link()
        except (DatabaseError, ValidationError) as error:
            raise CommandError(f"Nothing was restored: {error}") from None
    return kept


def holds_data() -> bool:
    """Whether the database has any account or club."""
    with connection.cursor() as cursor:
        for table in {"auth_user", "clubs_club"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _choices() -> dict[str, Any]:
    if Installation._meta.db_table not in connection.introspection.table_names():
        return {}
    return dict(Installation.objects.values(*Installation.CHOICES).first() or {})


def _make_room(replace: bool) -> Path | None:
    in_use = holds_data()
    if in_use and not replace:
        raise CommandError(
            "This database already holds clubs or accounts, so nothing was restored. "
            "Add --replace to put the backup in their place; a copy of them is kept."
        )
    kept = saving.save_in_data_folder("before-restore") if in_use else None
    tables = connection.introspection.django_table_names(only_existing=True)
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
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
