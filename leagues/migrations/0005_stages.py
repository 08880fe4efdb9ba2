"""Each season becomes a list of stages: a round robin, and a bracket if it has finals."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def make_stages(apps: Any, editor: Any) -> None:
    stages, fixtures, slots, ties = (
        apps.get_model("leagues", name).objects
        for name in ("Stage", "Fixture", "Slot", "FinalsTie")
    )
    plans = {plan.season_id: plan for plan in apps.get_model("leagues", "FinalsPlan").objects.all()}
    fixtures.filter(stage="finals").update(stage_number=2)
    for fixture, key in ties.values_list("fixture", "key"):
        fixtures.filter(pk=fixture).update(tie=key)
    for season in apps.get_model("leagues", "Season").objects.all():
        stages.create(
            season=season, number=1, settings={"format": "round_robin", "open_ended": True}
        )
        finals = {"name": "Finals", "title": True}
        if plan := plans.get(season.id):
            seeds = list(plan.seeds.order_by("number").values_list("player", flat=True))
            from_table = [{"stage": 1, "position": place} for place in range(1, plan.size + 1)]
            finals |= {"format": plan.system, "extra_time": plan.extra_time, "keep_draw": True}
            finals["entrants"] = (
                [{"player": each} for each in seeds] if plan.fixed_seeds else from_table
            )
            stage = stages.create(
                season=season, number=2, settings=finals, drawn=bool(seeds), lines=len(seeds)
            )
            entries = dict(season.entries.values_list("player", "id"))
            for seed, player in enumerate(seeds, start=1):
                origin = {} if plan.fixed_seeds else {"from_stage": 1, "from_position": seed}
                slots.create(stage=stage, entry_id=entries[player], seed=seed, line=seed, **origin)
        elif fixtures.filter(
            season=season, stage="finals", state__in=("planned", "postponed")
        ).exists():
            stages.create(season=season, number=2, settings=finals | {"format": "recorded"})
    # All migrations share a transaction, and PostgreSQL alters no table with checks pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_dates_and_order"),
        ("matches", "0004_day_or_time"),
    ]

    operations = [
        # Frees the name `tie` on a fixture.
        migrations.AlterField(
            "finalstie",
            "fixture",
            models.OneToOneField(
                "leagues.fixture", django.db.models.deletion.CASCADE, related_name="+"
            ),
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.IntegerField()),
                ("worth", models.CharField(max_length=4)),
            ],
            options={
                "ordering": ["round", "id"],
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.IntegerField()),
                ("line", models.IntegerField()),
                ("group", models.CharField(blank=True, max_length=30)),
                ("from_stage", models.SmallIntegerField(null=True)),
                ("from_group", models.CharField(blank=True, max_length=30)),
                ("from_position", models.IntegerField(null=True)),
            ],
            options={
                "ordering": ["seed"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.SmallIntegerField()),
                ("settings", models.JSONField()),
                ("drawn", models.BooleanField(default=False)),
                ("lines", models.IntegerField(default=0)),
                ("rounds_paired", models.IntegerField(default=0)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="adjustment",
            name="stage",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="decider",
            name="stage",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="entry",
            name="home_club",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="entry",
            name="seed",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="fixture",
            name="group",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="fixture",
            name="leg",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="fixture",
            name="stage_number",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="fixture",
            name="tie",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="season",
            name="bye_score",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="cap_to_nil",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="head_to_head_again",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                condition=models.Q(("tie", ""), _negated=True),
                fields=("season", "stage_number", "tie", "leg"),
                name="one_match_a_leg",
            ),
        ),
        migrations.AddField(
            model_name="bye",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="byes", to="leagues.entry"
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="leagues.entry",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="stages",
                to="leagues.season",
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="leagues.stage",
            ),
        ),
        migrations.AddField(
            model_name="bye",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="byes", to="leagues.stage"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("season", "number"), name="one_stage_each"),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("stage", "entry"), name="one_slot_each"),
        ),
        migrations.RunPython(make_stages),
        migrations.DeleteModel("FinalsSeed"),
        migrations.DeleteModel("FinalsPlan"),
        migrations.DeleteModel("FinalsTie"),
    ]
