"""Shoot-outs become events, and finals from a file give their winner the title."""

import json
import re
from typing import Any

from django.db import migrations, models
from django.utils import timezone

from competition.recorded_finals import Recorded, decided_by_label, title_of
from events import store
from events.chain import Head

_NOTE = re.compile(r"Shoot-out: ([0-9]{1,4})–([0-9]{1,4})\.")


def append_shootouts(apps: Any, editor: Any) -> None:
    """A bracket kept its shoot-outs beside the stream, and an import kept its own as notes."""
    in_brackets = dict(
        apps.get_model("leagues", "FinalsTie").objects.values_list("fixture__match", "shootout")
    )
    draws = apps.get_model("matches", "Match").objects.filter(winner="draw", fixture__isnull=False)
    for match in draws:
        score = in_brackets[match.id] if match.id in in_brackets else _noted(match)
        if score and score["home"] != score["away"]:
            match.shootout = {"home": score["home"], "away": score["away"]}
            body = json.dumps({"type": "shootout", "score": match.shootout}, separators=(",", ":"))
            match.version, match.head = store.append(
                match.id,
                Head(match.version, match.head),
                [(body, None)],
                format=match.format,
                recorded_by="upgrade",
                at=timezone.now(),
            )
            match.save(update_fields=["shootout", "version", "head"])


def _noted(match: Any) -> dict[str, int] | None:
    """The import wrote its note with the result, and nothing but notes may have followed."""
    rows = store.rows(match.id, up_to=match.version)
    for before, row in zip(rows[-2::-1], rows[::-1], strict=False):
        if not row.body.startswith('{"type":"note"'):
            break
        if before.body.startswith('{"type":"result"') and before.recorded_at == row.recorded_at:
            found = _NOTE.fullmatch(json.loads(row.body)["text"])
            return {"home": int(found[1]), "away": int(found[2])} if found else None
    return None


def crown_winners_of_imported_finals(apps: Any, editor: Any) -> None:
    fixtures = apps.get_model("leagues", "Fixture").objects
    imported = fixtures.filter(stage="finals", tie=None, state__in=("planned", "postponed"))
    for season in apps.get_model("leagues", "Season").objects.filter(
        pk__in=imported.values("season")
    ):
        matches = []
        for fixture in imported.filter(season=season).select_related("match"):
            fixture.decides = decided_by_label(fixture.label)
            fixture.save(update_fields=["decides"])
            matches.append(_as_recorded(fixture))
        if season.closed:
            season.champion_id = title_of(matches).champion
            season.save(update_fields=["champion"])
    # All migrations share a transaction, and PostgreSQL alters no table with checks pending.
    editor.connection.check_constraints()


def _as_recorded(fixture: Any) -> Recorded:
    match = fixture.match
    day = match.played_at.toordinal() if match.played_at else 0
    counted = match.status == "finished" and fixture.confirmed
    score = match.score if counted and not match.forfeit else None
    points = (score["home"]["points"], score["away"]["points"]) if score else None
    side = max(match.shootout, key=match.shootout.get) if match.shootout else match.winner
    winner = {"home": match.home_id, "away": match.away_id}.get(side) if counted else None
    return Recorded(
        fixture.label, fixture.decides, day, match.home_id, match.away_id, counted, points, winner
    )


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
        ("leagues", "0001_initial"),
        ("matches", "0002_shootouts_and_titles"),
    ]

    operations = [
        migrations.AddField("entry", "keeps_place_until", models.SmallIntegerField(default=0)),
        migrations.AddField("fixture", "decides", models.CharField(blank=True, max_length=5)),
        migrations.RunPython(append_shootouts),
        migrations.RunPython(crown_winners_of_imported_finals),
        migrations.RemoveField("finalstie", "shootout"),
    ]
