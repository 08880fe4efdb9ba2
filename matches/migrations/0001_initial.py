import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("format", models.SmallIntegerField(default=1)),
                ("rules", models.JSONField()),
                ("simulated", models.BooleanField(default=False)),
                ("link_number", models.IntegerField(default=1)),
                ("version", models.IntegerField(default=0)),
                ("head", models.CharField(blank=True, max_length=64)),
                ("played_at", models.DateTimeField(null=True)),
                ("status", models.CharField(default="scheduled", max_length=10)),
                ("period", models.SmallIntegerField(default=0)),
                ("score", models.JSONField(null=True)),
                ("winner", models.CharField(max_length=4, null=True)),
                ("forfeit", models.CharField(max_length=4, null=True)),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="away_matches",
                        to="clubs.player",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="clubs.club",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="home_matches",
                        to="clubs.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        fields=["club", "status", "played_at"], name="match_latest_in_club"
                    ),
                    models.Index(fields=["status", "played_at"], name="match_latest"),
                ],
            },
        ),
    ]
