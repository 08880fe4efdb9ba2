from django.db import migrations, models


def _version(model: str, name: str) -> migrations.AddField:
    """Rows that are already there were written by version 1."""
    return migrations.AddField(
        model, name, models.SmallIntegerField(default=1), preserve_default=False
    )


_SEASON_VERSIONS = ("table_version", "summary_version", "forecast_version")


class Migration(migrations.Migration):
    dependencies = [("stats", "0001_initial")]

    operations = [
        migrations.RenameField("matchstats", "method", "projection_version"),
        migrations.RenameField("matchstats", "story", "timeline"),
        migrations.RenameField("seasonstats", "review", "summary"),
        migrations.RenameField("career", "story", "summary"),
        migrations.RenameField("clubstats", "story", "summary"),
        *(_version(model, "projection_version") for model in ("totals", "career", "clubstats")),
        *(_version("seasonstats", name) for name in _SEASON_VERSIONS),
        *(
            migrations.AlterField("seasonstats", name, models.SmallIntegerField(default=0))
            for name in _SEASON_VERSIONS
        ),
    ]
