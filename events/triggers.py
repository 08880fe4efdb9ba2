"""The database's own guard on the store: no change, no removal, no gap."""

from typing import Any

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

_NEXT_SEQ = "(SELECT COALESCE(MAX(seq), 0) + 1 FROM events_event WHERE stream = NEW.stream)"
_IMMUTABLE = "events are append-only"
_IN_ORDER = "events are append-only: seq must follow the last one"
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_IMMUTABLE}'); END"

_SQLITE = {
    "events_no_update": f"BEFORE UPDATE ON events_event {_ABORT}",
    "events_no_delete": f"BEFORE DELETE ON events_event {_ABORT}",
    # This also stops INSERT OR REPLACE, which would slip past the other two.
    "events_in_order": (
        f"BEFORE INSERT ON events_event WHEN NEW.seq <> {_NEXT_SEQ} "
        f"BEGIN SELECT RAISE(ABORT, '{_IN_ORDER}'); END"
    ),
}
_POSTGRESQL = {
    "events_no_change": (
        "BEFORE UPDATE OR DELETE OR TRUNCATE ON events_event "
        "FOR EACH STATEMENT EXECUTE FUNCTION events_guard()"
    ),
    "events_in_order": "BEFORE INSERT ON events_event FOR EACH ROW EXECUTE FUNCTION events_guard()",
}
_GUARD = f"""
CREATE OR REPLACE FUNCTION events_guard() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        RAISE integrity_constraint_violation USING MESSAGE = '{_IMMUTABLE}';
    ELSIF NEW.seq <> {_NEXT_SEQ} THEN
        RAISE integrity_constraint_violation USING MESSAGE = '{_IN_ORDER}';
    END IF;
    RETURN NEW;
END $$"""


def _wanted(connection: BaseDatabaseWrapper) -> dict[str, str]:
    return _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    """Return the names of the triggers that are absent or disabled."""
    query = (
        "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        if connection.vendor == "sqlite"
        else "SELECT tgname FROM pg_trigger WHERE tgrelid = 'events_event'::regclass"
        " AND tgenabled <> 'D'"
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in _wanted(connection) if name not in present]


def install(connection: BaseDatabaseWrapper) -> None:
    """Create the triggers that are missing."""
    create = "CREATE" if connection.vendor == "sqlite" else "CREATE OR REPLACE"
    with transaction.atomic(connection.alias), connection.cursor() as cursor:
        for name in missing(connection):
            if connection.vendor == "postgresql":
                cursor.execute(_GUARD)
            cursor.execute(f"{create} TRIGGER {name} {_wanted(connection)[name]}")


def install_after_migrate(using: str, **_: Any) -> None:
    """Put the triggers back, as SQLite drops them when a migration rebuilds the table."""
    connection = connections[using]
    if "events_event" in connection.introspection.table_names():
        install(connection)
