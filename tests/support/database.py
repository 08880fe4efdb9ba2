"""Getting past the store's triggers, as only a test should."""

from django.db import connection


def drop_triggers():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name in ("events_no_update", "events_no_delete", "events_in_order"):
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
        else:
            cursor.execute("DROP FUNCTION IF EXISTS events_guard CASCADE")
