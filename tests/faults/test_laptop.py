"""Faults on one laptop: SQLite and the embedded worker."""

import sqlite3
import sys

import pytest

from tests.faults.evening import Evening
from tests.support.server import Server, wait_until


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def test_the_server_is_killed_twice(server):
    with Evening(server) as evening:
        for _ in range(2):
            server.stop()
            server.start()
            evening.goes_on()
    assert evening.answers["no answer"]
    evening.check()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_gives_a_clear_503_and_then_recovers(server):
    import resource

    def let_files_grow_to(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Evening(server) as evening:
        let_files_grow_to(4096)
        wait_until(lambda: evening.answers[503] >= 5, "writes to be refused")
        assert evening.client.get(f"seasons/{evening.seasons[0]}/table/").ok
        let_files_grow_to(resource.RLIM_INFINITY)
        evening.goes_on()
    assert all("disk is full" in message for message in evening.unavailable)
    evening.check()


def test_a_rebuild_and_a_backup_during_play(server, tmp_path):
    with Evening(server) as evening:
        evening.goes_on(60)
        assert server.run("rebuild", "--workers", 2).returncode == 0
        assert server.run("backup", tmp_path / "club.zip").returncode == 0
        evening.goes_on()
    assert set(evening.answers) == {201}
    evening.check()
    elsewhere = Server(tmp_path / "elsewhere")
    assert elsewhere.run("restore", tmp_path / "club.zip").returncode == 0
    assert elsewhere.run("verify").returncode == 0


def test_a_row_changed_behind_the_triggers_is_named_and_the_other_matches_go_on(server):
    with Evening(server) as evening:
        evening.goes_on(60)
        damaged = next(
            match
            for match in list(evening.acknowledged)
            if evening.client.get(f"matches/{match}/").json()["status"] == "finished"
        )
        change = "UPDATE events_event SET body = ? WHERE stream = ? AND seq = 3"
        database = sqlite3.connect(server.folder / "flickroll.sqlite3", timeout=30)
        original = "SELECT body FROM events_event WHERE stream = ? AND seq = 3"
        [body] = database.execute(original, (damaged,)).fetchone()
        with database:
            database.execute("DROP TRIGGER events_no_update")
            database.execute(change, ('{"type":"period_start"}', damaged))

        verified = server.run("verify")
        assert verified.returncode == 1
        assert f"match {damaged}, seq 3" in verified.stdout
        assert f"Match {damaged} cannot be replayed" in server.run("rebuild").stderr
        assert evening.client.get(f"matches/{damaged}/stats/").json()["problem"]
        evening.goes_on()

    with database:
        # Any command puts a missing trigger back.
        database.execute("DROP TRIGGER events_no_update")
        database.execute(change, (body, damaged))
    database.close()
    assert server.run("rebuild").returncode == 0
    evening.check()
