"""Today's server and the first release's, side by side, each with a club made through the API."""

import io
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from benchmarks.play import Events
from tests.support.needs import ROOT
from tests.support.server import Server, wait_until

RELEASE = "45e1e1d"


class Site:
    """A running server with one club."""

    def __init__(self, server: Server) -> None:
        self.server, self.port = server, server.port
        self.api = server.client()
        self.club = self.api.create("clubs/", name="Benchmark (simulated)")["id"]
        self.players = [self.api.create("players/", club=self.club, name=n)["id"] for n in "AB"]

    def match(self, game: str, rules: Any = None, events: Events | None = None) -> int:
        home, away = self.players
        match = self.api.create(
            "matches/", club=self.club, game=game, home=home, away=away, rules=rules or {}
        )["id"]
        if events:
            self.api.create(f"matches/{match}/events/", expected_version=0, events=events)
        return match

    def settle(self) -> None:
        """Wait until the worker has nothing to do."""

        def is_idle() -> bool:
            time.sleep(0.2)
            return not self.api.get("../../healthz").json()["workers"]["pending"]

        wait_until(is_idle, "the worker")

    def cpu_seconds(self) -> float:
        """The processor time that the server has used. Linux only."""
        fields = (
            Path(f"/proc/{self.server.process.pid}/stat").read_text().rpartition(")")[2].split()
        )
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def today_and_release(folder: Path) -> Iterator[tuple[Site, Site]]:
    """The release is taken from git's history."""
    folder = Path(mkdtemp(dir=folder))
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "code", filter="data")
    command = [sys.executable, str(folder / "code" / "manage.py")]
    # The whole room has one address.
    with (
        Server(folder / "today", FLICKROLL_RATE_LIMIT="1000000") as today,
        Server(folder / "release", command=command, FLICKROLL_RATE_LIMIT="1000000") as release,
    ):
        yield Site(today), Site(release)
