"""A day was stored as midnight in the club's zone. It becomes noon in UTC, marked as untimed."""

from collections import defaultdict
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_days(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("matches", "Match").objects
    by_day = defaultdict(list)
    for pk, at, name in rows.exclude(played_at=None).values_list(
        "id", "played_at", "club__time_zone"
    ):
        assert at
        zone = ZoneInfo(name)
        day = at.astimezone(zone).date()
        if datetime.combine(day, time(), zone).astimezone(UTC) == at:
            by_day[day].append(pk)
    for day, ids in by_day.items():
        noon = datetime.combine(day, time(12), UTC)
        for start in range(0, len(ids), 500):
            rows.filter(id__in=ids[start : start + 500]).update(played_at=noon, played_timed=False)
    _run_deferred_checks(schema_editor)


def _run_deferred_checks(schema_editor: BaseDatabaseSchemaEditor) -> None:
    """PostgreSQL alters no table that has checks pending, and migrations share a transaction."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_clock_and_run_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="played_timed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="match", name="assumed_at", field=models.DateTimeField(null=True)
        ),
        migrations.RunPython(find_days),
    ]
