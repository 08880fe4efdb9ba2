"""When backups are made, where they go, which are kept, and how a failure shows."""

import tempfile
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from events import store
from flickroll.backups import archive, automatic, folders, saving
from flickroll.backups.automatic import Schedule
from flickroll.backups.retention import to_keep
from flickroll.models import Installation
from leagues.seasons.rulings import adjust
from matches.services import create_friendly
from tests.support.club import play, result
from tests.support.database import drop_triggers
from tests.support.seasons import season_of

NOW = datetime(2031, 3, 4, 19, 30, tzinfo=UTC)
DAY = timedelta(days=1)
PAGE = "/organise/server/"


def minutes_of_backups(state, events_at, minutes):
    """Run a server for `minutes`, with `events_at(minute)` stored."""
    schedule, made = Schedule(started=0), []
    for minute in range(minutes):
        now, events = NOW + timedelta(minutes=minute), events_at(minute)
        if schedule.is_due(state, events, now, minute * 60):
            made.append(minute)
            state = Installation(backup_at=now, backup_tried_at=now, backup_events=events)
    return made


def backed_up(ago, **more):
    return Installation(backup_at=NOW - ago, backup_tried_at=NOW - ago, **more)


@pytest.mark.parametrize(
    ("state", "events_at", "expected"),
    [
        pytest.param(Installation(), lambda _: 0, [1, 1441], id="soon, then daily"),
        pytest.param(backed_up(DAY / 2), lambda _: 0, [720], id="a restart changes nothing"),
        pytest.param(backed_up(DAY / 2), lambda _: 9, [1, 1441], id="shut down after play"),
        pytest.param(backed_up(-DAY * 9), lambda _: 0, [1, 1441], id="the clock was set back"),
        pytest.param(
            backed_up(DAY / 2), lambda m: min(m, 150), [61, 126, 155], id="hourly, and after play"
        ),
        pytest.param(
            backed_up(DAY / 48, backup_problem="Full"), lambda _: 0, [30, 1470], id="a failure"
        ),
    ],
)
def test_the_schedule(state, events_at, expected):
    assert minutes_of_backups(state, events_at, 1500) == expected


def test_years_of_daily_backups_thin_out_with_age():
    kept = set()
    for day in range(4 * 365):
        now = NOW + day * DAY
        kept = to_keep({*kept, now}, now)
    assert len(kept) < 55
    assert min(kept).year == NOW.year
    for older, newer in pairwise(sorted(kept)):
        age = (now - older).days
        assert (newer - older).days <= (
            1 if age <= 14 else 7 if age <= 84 else 31 if age <= 700 else 366
        )


@given(st.sets(st.integers(-99, 50_000), max_size=40))
def test_the_newest_are_kept_however_old_and_so_are_those_from_the_future(hours_ago):
    made = [NOW - timedelta(hours=hours) for hours in sorted(hours_ago)]
    future = [at for at in made if at > NOW]
    assert {*made[: len(future) + 5]} <= to_keep(made, NOW) <= {*made}


@pytest.fixture
def owner(client, organiser, club, players, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    play(create_friendly(organiser, club, "hockey", *players[:2]), result(1, 0))
    client.force_login(organiser)
    return client


def choose(owner, folder):
    return owner.post(f"{PAGE}folder/", {"folder": folder}, follow=True).text


def test_of_two_processes_one_makes_the_backup_that_is_due(owner, tmp_path):
    for _ in range(2):
        automatic.back_up_if_due(Schedule(started=-99))
        made = Installation.read()
        assert [Path(made.backup_file)] == list((tmp_path / "backups").iterdir())
    assert (made.backup_events, made.verified_at is None) == (1, False)
    assert not automatic.has_unsaved_work()


def test_a_change_that_stores_no_event_is_unsaved_too(owner, organiser, club, players):
    season = season_of(organiser, club, players)
    automatic.back_up()
    adjust(organiser, season, players[0].id, -1, "Late")
    assert automatic.has_unsaved_work()


def test_the_chosen_folder_gets_one_at_once_and_a_missing_disk_is_shown(owner, tmp_path):
    stick = tmp_path / "Clé USB"
    assert "Made and checked" in choose(owner, f'"{stick}"')
    [made] = stick.iterdir()
    with archive.opened(made) as backup:
        assert backup.manifest.tables["clubs_player"].rows == 4

    stick.rename(tmp_path / "unplugged")
    page = owner.post(f"{PAGE}back-up/", follow=True).text
    assert "The last backup failed," in page and "own folder instead" in page
    assert automatic.has_unsaved_work()
    assert "The last backup failed." in owner.get("/organise/").text
    assert not stick.exists()
    assert len(folders.backups_in(tmp_path / "backups")) == 1

    (tmp_path / "unplugged").rename(stick)
    automatic.back_up()
    assert "failed" not in owner.get("/organise/").text
    Installation.store(backup_at=timezone.now() - 3 * DAY)
    assert all(words in owner.get(PAGE).text for words in ("Overdue", "3\xa0days ago"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [("backups", "whole path"), (__file__, "That is a file"), ("/no/such/disk", "No such file")],
)
def test_a_folder_that_cannot_be_used_is_refused(owner, typed, message):
    assert message in choose(owner, typed)
    assert Installation.read().backup_folder == ""


def test_a_disk_that_takes_no_file_is_not_chosen_and_gives_no_download(
    owner, tmp_path, monkeypatch
):
    def locked(**_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(tempfile, "TemporaryFile", locked)
    assert "cannot be used: Read-only" in choose(owner, tmp_path)
    assert Installation.read().backup_folder == ""
    assert "No backup was made" in owner.post("/organise/backup/", follow=True).text


def test_one_that_does_not_read_back_is_a_failure_and_is_not_left(owner, tmp_path, monkeypatch):
    def failing_disk(file):
        file.flush()
        file.seek(Path(file.name).read_bytes().index(b"clubs_player.jsonl") + 45)
        file.write(b"\xff" * 4)

    monkeypatch.setattr(saving, "flush_to_disk", failing_disk)
    state = automatic.back_up()
    assert ("is damaged" in state.backup_problem, state.backup_at) == (True, None)
    assert list((tmp_path / "backups").iterdir()) == []


def test_pruning_takes_only_its_own_and_stops_while_events_are_damaged(owner, tmp_path):
    folder, long_ago = tmp_path / "backups", timezone.now().replace(day=9, hour=1) - 99 * DAY
    folder.mkdir()
    own = [folder / folders.name_for(long_ago + timedelta(seconds=n)) for n in range(9)]
    others = [folder / own[0].name.replace(own[0].stem[-6:], "f00f00"), folder / "flickroll-1.zip"]
    others.append(folder / folders.name_for(long_ago - timedelta(seconds=1)))
    others[-1].mkdir()

    def left_after_a_backup():
        for path in own + others:
            path.touch()
        automatic.back_up()
        return [path for path in own + others if path.exists()]

    assert left_after_a_backup() == own[-4:] + others
    drop_triggers()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM events_event")
    assert left_after_a_backup() == own + others


def test_no_row_is_lost_or_doubled_between_pages(owner, organiser, club, players, monkeypatch):
    monkeypatch.setattr(saving, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(store, "_ROWS_AT_ONCE", 2)
    for notes in (4, 1, 3):
        match = create_friendly(organiser, club, "hockey", *players[:2])
        play(match, *[{"type": "note", "text": "Hello"}] * notes)
    state = automatic.back_up()
    assert (state.backup_events, state.verify_problems) == (9, [])
    with archive.opened(Path(state.backup_file)) as backup:
        assert (backup.read_back(), backup.manifest.tables[archive.MATCHES].rows) == ([], 4)
