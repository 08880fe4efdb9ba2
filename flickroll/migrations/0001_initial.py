from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("backup_folder", models.TextField(blank=True)),
                ("phones_let_in", models.BooleanField(default=False)),
                ("backup_tried_at", models.DateTimeField(null=True)),
                ("backup_problem", models.TextField(blank=True)),
                ("backup_at", models.DateTimeField(null=True)),
                ("backup_file", models.TextField(blank=True)),
                ("backup_events", models.BigIntegerField(default=0)),
                ("verified_at", models.DateTimeField(null=True)),
                ("verify_problems", models.JSONField(default=list)),
            ],
        ),
    ]
