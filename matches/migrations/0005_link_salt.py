from django.db import migrations, models

import matches.models


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_day_or_time")]

    operations = [
        # Blank for the matches that there are, so that their printed links go on working.
        migrations.AddField("match", "link_salt", models.CharField(blank=True, max_length=16)),
        migrations.AlterField(
            "match",
            "link_salt",
            models.CharField(blank=True, default=matches.models.new_link_salt, max_length=16),
        ),
    ]
