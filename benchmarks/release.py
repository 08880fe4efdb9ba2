"""Today's server and the first release's, side by side, each with a club made through the API."""

import io
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from benchmarks.measuring import cpu_seconds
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

        wait_until(is_idle, "the worker", seconds=600)

    def cpu_seconds(self) -> float:
        """The processor time that the server has used. Linux only."""
        return cpu_seconds(self.server.process.pid)


def release_command(folder: Path) -> list[str]:
    """The release's `flickroll`, taken from git's history into `folder`."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "code", filter="data")
    return [sys.executable, str(folder / "code" / "manage.py")]


@contextmanager
def today_and_release(folder: Path) -> Iterator[tuple[Site, Site]]:
    folder = Path(mkdtemp(dir=folder))
    command = release_command(folder)
    # The whole room has one address.
    with (
        Server(folder / "today", FLICKROLL_RATE_LIMIT="1000000") as today,
        Server(folder / "release", command=command, FLICKROLL_RATE_LIMIT="1000000") as release,
    ):
        yield Site(today), Site(release)
