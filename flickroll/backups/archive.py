"""The backup file: a zip of `manifest.json` and a file of JSON lines for each table.

The manifest names the migrations that its tables had. A later release builds that schema, loads
the rows and migrates on from there, so a backup never needs a converter of its own.
"""

import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec
from django.core.management import CommandError
from django.db.migrations.state import ProjectState
from django.db.models import Model

from events.chain import Break, Head, Row, find_breaks

FORMAT = 1
MANIFEST = "manifest.json"
EVENTS, MATCHES = "events_event", "matches_match"

# Every other app is kept, so a new one is too. Statistics are rebuilt, sessions are not worth
# keeping, `flickroll` has this computer's own settings, and of Django's only accounts are used.
_APPS_LEFT_OUT = ("stats", "flickroll", "sessions", "contenttypes", "auth")
_LONGEST_LINE = 16 * 2**20
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    KeyError,
    ValueError,
    TypeError,
    RuntimeError,
)


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    made_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


def models_kept(state: ProjectState) -> list[type[Model]]:
    """Gives the models whose rows a backup holds, as they are at `state`."""
    return [
        model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label not in _APPS_LEFT_OUT or model._meta.db_table == "auth_user"
    ]


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self.file = file
        # Safari unpacks a download, and zipping it again puts the files in a folder.
        found_at = next((n for n in file.namelist() if n.rpartition("/")[2] == MANIFEST), MANIFEST)
        self._folder = found_at.removesuffix(MANIFEST)
        with file.open(found_at) as lines:
            found = msgspec.json.decode(lines.read(_LONGEST_LINE))
        if found["format"] != FORMAT:
            raise CommandError("This backup was made by a newer Flickroll. Upgrade to restore it.")
        self.manifest = msgspec.convert(found, Manifest)

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        described, count = self.manifest.tables[table], 0
        with self.file.open(f"{self._folder}{table}.jsonl") as lines:
            while line := lines.readline(_LONGEST_LINE):
                count += 1
                yield dict(zip(described.columns, msgspec.json.decode(line), strict=True))
        if count != described.rows:
            raise ValueError(f"{table} should have {described.rows} rows, and has {count}")

    def breaks(self) -> list[Break]:
        heads = {row["id"]: Head(row["version"], row["head"]) for row in self.rows(MATCHES)}
        events = (Row(*(row[name] for name in Row._fields)) for row in self.rows(EVENTS))
        return list(find_breaks(events, heads))

    def read_back(self) -> list[Break]:
        """Read every row of every table, which raises if any is damaged, and give `breaks`."""
        for table in self.manifest.tables.keys() - {EVENTS, MATCHES}:
            deque(self.rows(table), maxlen=0)
        return self.breaks()


@contextmanager
def opened(path: Path | IO[bytes], name: str = "") -> Iterator[Archive]:
    """Damage found while the file is open raises `CommandError`, which calls it `name` if given."""
    name = name or str(path)
    try:
        with zipfile.ZipFile(path) as file:
            yield Archive(file)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror or error}.") from None
    except _DAMAGE as error:
        raise CommandError(f"{name} is damaged, or is not a Flickroll backup: {error}") from None
