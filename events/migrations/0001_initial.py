from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="StoredEvent",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("stream", models.BigIntegerField()),
                ("seq", models.IntegerField()),
                ("format", models.SmallIntegerField()),
                ("body", models.TextField()),
                ("sender_id", models.CharField(max_length=36, null=True)),
                ("recorded_by", models.CharField(max_length=40)),
                ("recorded_at", models.BigIntegerField(help_text="Microseconds since 1970, UTC.")),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "db_table": "events_event",
                "indexes": [
                    models.Index(
                        condition=models.Q(("sender_id__isnull", False)),
                        fields=["stream", "sender_id"],
                        name="event_by_sender_id",
                    )
                ],
            },
        ),
    ]
