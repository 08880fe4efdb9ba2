from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0004_jobs_by_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="career",
            name="earlier",
            field=models.JSONField(default=list),
        ),
    ]
