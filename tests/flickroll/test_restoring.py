"""Restoring in the browser, beside a running server, and what becomes of scoring links."""

import os
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest
import requests
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from basics import limits
from clubs.accounts import first_run_path
from flickroll.backups import restoring
from matches.models import Match
from matches.scorer.links import key_is_valid, key_of, revoke_every_link, storage_of
from matches.services import create_friendly
from tests.releases.release import RELEASES
from tests.support.server import Client, Server

FIRST = RELEASES[0]
SMALL = FIRST.folder.parent / "backup.zip"


def test_a_new_laptop_is_restored_in_the_browser(tmp_path, new_page):
    # As Safari and Finder leave it, in a folder, and too large for one request.
    with zipfile.ZipFile(FIRST.backup) as source, zipfile.ZipFile(tmp_path / "a.zip", "w") as copy:
        for name in source.namelist():
            copy.writestr(f"flickroll-2026/{name}", source.read(name))
        copy.writestr("flickroll-2026/.DS_Store", os.urandom(limits.LOG_BYTES))
    (tmp_path / "results.zip").write_text("Ada,Bo,1,0")

    with Server(tmp_path / "data") as server:
        page, link = new_page(), re.search(r"http\S+/account/start/\S+", server.output)[0]
        assert requests.get(f"{server.url}/account/start/wrong/restore/").status_code == 404
        page.goto(link)
        page.get_by_role("link", name="Restore a backup").click()
        (late := new_page()).goto(page.url)
        restored = re.compile(r"backup of \d+ \w+ 2026, \d\d:\d\d UTC is restored")
        for name, outcome in (("results.zip", "not a Flickroll backup"), ("a.zip", restored)):
            page.get_by_label("Backup file").set_input_files(tmp_path / name)
            page.get_by_role("button", name="Restore").click()
            page.get_by_text(outcome).wait_for(timeout=90_000)
        page.fill("[name=username]", "organiser")
        page.fill("[name=password]", FIRST.keys["passwords"]["organiser"])
        page.press("[name=password]", "Enter")
        page.get_by_role("heading", name="Server").wait_for()
        assert page.errors == []
        late.get_by_label("Backup file").set_input_files(FIRST.backup)
        late.get_by_role("button", name="Restore").click()
        late.get_by_text("has been used already").wait_for()

        client = Client(server.url, FIRST.keys["tokens"]["organiser"])
        assert client.get("matches/42/state/").json()["version"] == 20
        assert requests.get(f"{link}restore/").status_code == 404
        assert not (server.folder / "uploaded-backup.zip").exists()
        assert "Traceback" not in server.output


@pytest.mark.django_db
def test_the_browser_restores_over_nothing_and_takes_no_file_with_a_gap(client, settings, tmp_path):
    settings.DATA_FOLDER, address = tmp_path, f"{first_run_path()}restore/"
    assert "Choose a file" in client.post(address).text
    assert "did not arrive" in client.post(address, {"offset": 5}).text
    User.objects.create_user("script")
    with SMALL.open("rb") as file:
        assert "already holds clubs or accounts" in client.post(address, {"backup": file}).text


@pytest.mark.django_db
def test_a_file_sent_again_spoils_no_restore_under_way(client, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER, address, read = tmp_path, f"{first_run_path()}restore/", []

    def restore(path, **_):
        piece = SimpleUploadedFile("piece", b"PK")
        assert client.post(address, {"backup": piece, "more": True}).status_code == 204
        read.append(path.read_bytes())

    monkeypatch.setattr(restoring, "restore", restore)
    with SMALL.open("rb") as file:
        client.post(address, {"backup": file})
    assert read == [SMALL.read_bytes()]


def test_restoring_needs_the_server_stopped_and_ends_every_scoring_link(tmp_path):
    server, backup = Server(tmp_path), tmp_path / "club.zip"
    with server:
        client = server.client()
        club = client.create("clubs/", name="Riverside")["id"]
        home, away = (client.create("players/", club=club, name=n)["id"] for n in ("Ada", "Bo"))

        def new_match():
            pk = client.create("matches/", club=club, game="hockey", home=home, away=away)["id"]
            return pk, client.get(f"matches/{pk}/scoring-link/").json()["key"]

        revoked = new_match()
        assert server.run("backup", backup).returncode == 0
        client.delete(f"matches/{revoked[0]}/scoring-link/")
        lost = new_match()

        refused = server.run("restore", backup, "--replace")
        assert (refused.returncode, "Stop the server" in refused.stderr) == (1, True)
        assert client.get(f"matches/{lost[0]}/").ok

    with closing(sqlite3.connect(tmp_path / "flickroll.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO flickroll_installation"
            " VALUES (1, '/stick', 0, NULL, '', NULL, '', 9, NULL, '[]')"
        )
    assert server.run("restore", backup, "--replace").returncode == 0
    with closing(sqlite3.connect(tmp_path / "flickroll.sqlite3")) as database:
        asked = "SELECT backup_folder, backup_events FROM flickroll_installation"
        assert database.execute(asked).fetchall() == [("/stick", 0)]

    with server:
        later = new_match()
        assert later[0] == lost[0]
        statuses = [
            Client(server.url, key).get(f"matches/{pk}/state/").status_code
            for pk, key in (revoked, lost, later)
        ]
        assert statuses == [401, 401, 200]


def test_a_link_opens_no_later_match_with_the_same_id(organiser, club, players):
    """As when a copy of the database's file is put back, which no command of ours sees."""
    first = create_friendly(organiser, club, "hockey", *players[:2])
    assert not key_is_valid(key_of(first), Match(id=first.id))


@pytest.mark.parametrize("salt", ["", "0123456789abcdef"], ids=["first release", "later"])
def test_a_phones_unsent_taps_stay_with_their_match(organiser, club, players, salt):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    Match.objects.update(link_salt=salt)
    keys, names = set(), set()
    for _ in range(3):
        match.refresh_from_db()
        keys.add(key_of(match))
        names.add(storage_of(match))
        revoke_every_link()
    assert (len(keys), len(names)) == (3, 1)
    assert storage_of(Match(id=match.id)) not in names
