"""Writing a backup, while matches go on being recorded."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from events.chain import Break
from flickroll.backups import archive
from flickroll.disk import flush_to_disk

DRAFT_PREFIX = ".flickroll-draft-"
_ROWS_AT_ONCE = 2000


class Saved(NamedTuple):
    manifest: archive.Manifest
    breaks: list[Break]


def save(path: Path) -> Saved:
    """Write a backup that appears at `path` only once it is on disk and has been read back.

    Raises `CommandError`.
    """
    try:
        _check_replaceable(path)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
            draft = Path(folder) / "backup"
            draft.touch(mode=0o600)
            with draft.open("wb") as out:
                manifest = write_to(out)
                flush_to_disk(out)
            with archive.opened(draft, f"What was written for {path}") as written:
                breaks = written.read_back()
            draft.replace(path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
    return Saved(manifest, breaks)


def write_to(out: IO[bytes]) -> archive.Manifest:
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file, _snapshot():
        return _write(file)


def save_in_data_folder(occasion: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.zip"
    save(path)
    return path


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise CommandError(f"{path} is a folder. Name a file in it, such as club.zip.")
    if path.exists() and path.stat().st_size:
        try:
            with archive.opened(path):
                pass
        except CommandError:
            raise CommandError(f"{path} exists and is not a backup. Choose another name.") from None


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view of the database that holds up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would begin IMMEDIATE, and take the write lock for as long as this lasts.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _write(file: zipfile.ZipFile) -> archive.Manifest:
    # The tables as the database has them, which before an upgrade is not as the models do.
    loader = MigrationLoader(connection)
    applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    models = archive.models_kept(loader.graph.make_state(applied)) if applied else []
    tables = {model._meta.db_table: _write_table(file, model) for model in models}
    if archive.MATCHES not in tables:
        raise CommandError(f"There is nothing to back up in {settings.DATA_FOLDER} yet.")
    manifest = archive.Manifest(archive.FORMAT, timezone.now().isoformat(), applied, tables)
    file.writestr(archive.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _write_table(file: zipfile.ZipFile, model: type[Model]) -> archive.Table:
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with file.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as out:
        for rows in _pages(model, columns):
            out.write(b"".join(msgspec.json.encode(row) + b"\n" for row in rows))
            count += len(rows)
    return archive.Table(columns, count)


def _pages(model: type[Model], columns: list[str]) -> Iterator[list[tuple[Any, ...]]]:
    """Yield a table's rows a few at a time, by key: a pooler allows no server-side cursor."""
    keys = [field.attname for field in model._meta.pk_fields]
    rows = rest = model._base_manager.order_by("pk").values_list(*columns)
    while page := list(rest[:_ROWS_AT_ONCE]):
        yield page
        last = tuple(page[-1][columns.index(key)] for key in keys)
        # The first condition adds nothing, but lets SQLite use its index on a key of two columns.
        rest = rows.filter(**{f"{keys[0]}__gte": last[0]}, pk__gt=last if keys[1:] else last[0])
