from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from events import store
from events.chain import Head
from matches.services import create_friendly
from tests.support.club import play
from tests.support.database import drop_triggers


@pytest.fixture
def match(organiser, club, players):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    play(match, *({"type": "note", "text": word} for word in ("one", "two", "three")))
    return match


def run(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


def test_the_database_refuses_every_change(match):
    statements = ["UPDATE events_event SET body = '{}'", "DELETE FROM events_event"]
    statements.append(
        "INSERT OR REPLACE INTO events_event SELECT * FROM events_event"
        if connection.vendor == "sqlite"
        else "TRUNCATE events_event"
    )
    for statement in statements:
        with pytest.raises(IntegrityError, match="append-only"):
            run(statement)
    assert len(store.bodies(match.id, up_to=9)) == 3


@pytest.mark.parametrize("version", [2, 4])
def test_the_database_refuses_a_repeat_and_a_gap(match, version):
    now = datetime.now(UTC)
    with pytest.raises(IntegrityError), transaction.atomic():
        store.append(match.id, Head(version), [("{}", None)], format=1, recorded_by="", at=now)


def test_verify_passes_a_sound_store(match, capsys):
    call_command("verify")
    assert "Matches: 1. Events: 3." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE events_event SET body = '{}' WHERE seq = 2", "seq 2: the event does not match"),
        ("UPDATE events_event SET recorded_by = 'x' WHERE seq = 1", "seq 1: the event does not"),
        ("UPDATE events_event SET recorded_at = 0 WHERE seq = 3", "seq 3: the event does not"),
        ("DELETE FROM events_event WHERE seq = 2", "seq 2: the event is missing"),
        ("DELETE FROM events_event WHERE seq = 3", "seq 3: the event is missing"),
    ],
)
def test_verify_names_a_row_changed_behind_the_triggers(match, capsys, statement, named):
    drop_triggers()
    run(statement)
    with pytest.raises(CommandError):
        call_command("verify")
    output = capsys.readouterr().out
    assert f"match {match.id}, {named}" in output
    assert "trigger events_in_order is missing" in output
