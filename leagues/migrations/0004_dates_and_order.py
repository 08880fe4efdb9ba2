"""Fixtures tell a day from a time, and seasons get a rhythm and a place in the order of play."""

from collections import defaultdict
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_results(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    finished = apps.get_model("leagues", "Fixture").objects.filter(match__status="finished")
    finished.update(dated_when_typed=True)


def find_days(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("leagues", "Fixture").objects
    by_day = defaultdict(list)
    for pk, at, name in rows.exclude(starts_at=None).values_list(
        "id", "starts_at", "match__club__time_zone"
    ):
        assert at
        zone = ZoneInfo(name)
        day = at.astimezone(zone).date()
        if datetime.combine(day, time(), zone).astimezone(UTC) == at:
            by_day[day].append(pk)
    for day, ids in by_day.items():
        noon = datetime.combine(day, time(12), UTC)
        for start in range(0, len(ids), 500):
            rows.filter(id__in=ids[start : start + 500]).update(starts_at=noon, starts_timed=False)
    _run_deferred_checks(schema_editor)


def place_seasons(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """By its first result, else its first fixture; one with neither follows those made before it."""
    Season = apps.get_model("leagues", "Season")
    active = models.Q(fixtures__state__in=("planned", "postponed"))
    played = active & models.Q(fixtures__match__status="finished")
    seasons = list(
        Season.objects.order_by("id").annotate(
            played=models.Min("fixtures__match__played_at", filter=played),
            planned=models.Min("fixtures__starts_at", filter=active),
        )
    )
    dates = {}
    latest: dict[int, datetime] = defaultdict(lambda: datetime.min.replace(tzinfo=UTC))
    for season in seasons:
        season.began_at, season.created_at = season.played or season.planned, None
        dates[season.id] = season.began_at or latest[season.league_id]
        latest[season.league_id] = max(latest[season.league_id], dates[season.id])
    for position, season in enumerate(sorted(seasons, key=lambda each: dates[each.id]), 1):
        season.position = position
    Season.objects.bulk_update(seasons, ["began_at", "created_at", "position"], batch_size=200)
    _run_deferred_checks(schema_editor)


def _run_deferred_checks(schema_editor: BaseDatabaseSchemaEditor) -> None:
    """PostgreSQL alters no table that has checks pending, and migrations share a transaction."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_voiding"),
        ("matches", "0004_day_or_time"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="season",
            options={"ordering": ["position", "id"]},
        ),
        migrations.AddField(
            model_name="fixture",
            name="starts_timed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="season",
            name="began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="every_days",
            field=models.SmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="season",
            name="holidays",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="placed_by_hand",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="position",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="season",
            name="rhythm_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="rhythm_timed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="fixture", name="dated_when_typed", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(mark_results),
        migrations.RunPython(find_days),
        migrations.RunPython(place_seasons),
    ]
