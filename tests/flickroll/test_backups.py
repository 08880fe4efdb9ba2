"""Backups, starting from one of format 1 that every release must still open."""

import json
import sqlite3
import zipfile

import pytest

from flickroll.backups import archive
from tests.support.needs import ROOT
from tests.support.server import Client, Server
from tests.support.services import PostgreSQL

RELEASED = ROOT / "tests/data/format-1"
BACKUP = RELEASED / "backup.zip"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())


def holds(found, expected):
    """A later release may add keys, but may change none."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def tables_in(backup):
    with zipfile.ZipFile(backup) as file:
        names = [name for name in file.namelist() if name.endswith(".jsonl")]
        return {name: list(map(json.loads, file.read(name).splitlines())) for name in names}


def check_restored(server):
    restored = server.run("restore", BACKUP)
    assert restored.returncode == 0, restored.stderr
    assert server.run("verify").returncode == 0
    assert server.run("backup", server.folder / "again.zip").returncode == 0
    with server:
        client = Client(server.url, EXPECTED["token"])
        for path, expected in EXPECTED["answers"].items():
            assert holds(client.get(path).json(), expected), path
        assert client.create("clubs/", name="Another")["id"] == 2
    tables = tables_in(server.folder / "again.zip")
    with archive.opened(server.folder / "again.zip") as backup:
        salt = backup.manifest.tables[archive.MATCHES].columns.index("link_salt")
    for match in tables[f"{archive.MATCHES}.jsonl"]:
        del match[salt]  # each restore draws its own
    return tables


def test_a_released_backup_opens_whole_on_both_databases(tmp_path):
    on_sqlite = check_restored(Server(tmp_path / "sqlite"))
    counts = {name: len(rows) for name, rows in tables_in(BACKUP).items()}
    # Each season's table and each plan of finals is a stage, whose ties follow from its slots.
    plans = counts.pop("leagues_finalsplan.jsonl")
    counts["leagues_stage.jsonl"] = counts["leagues_season.jsonl"] + plans
    counts["leagues_slot.jsonl"] = counts.pop("leagues_finalsseed.jsonl")
    del counts["leagues_finalstie.jsonl"]
    assert {name: len(on_sqlite[name]) for name in counts} == counts
    with PostgreSQL() as database:
        assert check_restored(Server(tmp_path / "postgres", DATABASE_URL=database.url)) == on_sqlite


@pytest.mark.parametrize("name", EXPECTED["logs"])
def test_a_released_log_replays_to_the_same_state(tmp_path, name):
    replayed = Server(tmp_path).run("replay", RELEASED / name, "--json")
    assert holds(json.loads(replayed.stdout), EXPECTED["logs"][name])


def test_restore_never_overwrites_silently(tmp_path):
    server = Server(tmp_path)
    server.run("token", "someone")
    refused = server.run("restore", BACKUP)
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert server.run("restore", BACKUP, "--replace").returncode == 0
    [kept] = (tmp_path / "backups").iterdir()
    assert "someone" in tables_in(kept)["auth_user.jsonl"][0]


def rewritten(path, name, change):
    with zipfile.ZipFile(BACKUP) as source, zipfile.ZipFile(path, "w") as copy:
        for each in source.namelist():
            content = source.read(each)
            copy.writestr(each, change(content) if each == name else content)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (
            "events_event.jsonl",
            lambda rows: rows.replace(b"keep", b"turnover", 1),
            "match 1, seq 7",
        ),
        ("leagues_entry.jsonl", lambda rows: rows.partition(b"\n")[2], "leagues_entry should have"),
        ("manifest.json", lambda text: text.replace(b"0001_", b"0999_"), "newer Flickroll"),
        ("manifest.json", lambda text: b"[]", "not a Flickroll backup"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, name, change, message):
    server = Server(tmp_path)
    server.run("token", "someone")
    rewritten(tmp_path / "bad.zip", name, change)
    refused = server.run("restore", tmp_path / "bad.zip", "--replace")
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert message in refused.stderr
    database = sqlite3.connect(tmp_path / "flickroll.sqlite3")
    assert database.execute("SELECT username FROM auth_user").fetchall() == [("someone",)]
    database.close()


def test_backup_leaves_other_files_alone(tmp_path):
    server = Server(tmp_path)
    server.run("token", "someone")
    (tmp_path / "results.csv").write_text("Ada,Bo,1,0")
    assert "is not a backup" in server.run("backup", tmp_path / "results.csv").stderr
    assert (tmp_path / "results.csv").read_text() == "Ada,Bo,1,0"


def test_an_upgrade_backs_up_first_and_keeps_the_triggers(tmp_path):
    server = Server(tmp_path)
    server.run("restore", BACKUP)
    server.run("migrate", "stats", "zero")
    with server:
        assert "Upgrading" in server.output
    [kept] = (tmp_path / "backups").glob("*-before-upgrade.zip")
    assert tables_in(kept)["events_event.jsonl"] == tables_in(BACKUP)["events_event.jsonl"]
    assert server.run("verify").returncode == 0
