"""One club with 1,000,000 events, beside the same with 100,000."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import requests

from benchmarks.fill import SPARE_MATCHES
from benchmarks.measuring import Line, in_turns, ms, on_one_core, seconds
from benchmarks.play import GAMES, whole_match
from tests.support.needs import ROOT
from tests.support.server import FLICKROLL, Client, Server, wait_until

LARGE, SMALL = 1_000_000, 100_000


class Store:
    def __init__(self, folder: Path, events: int) -> None:
        self.server = Server(folder / str(events))
        command = [sys.executable, "-m", "benchmarks.fill", str(events)]
        self.facts = json.loads(subprocess.check_output(command, env=self.server.env, cwd=ROOT))
        self.client = Client(self.server.url, self.facts["token"])
        self.fan = requests.Session()

    def rebuild(self, workers: int) -> tuple[float, float]:
        """Seconds, and the most megabytes that any one of its processes held."""
        command = [*FLICKROLL, "rebuild", "--workers", str(workers)]
        began = time.perf_counter()
        process = subprocess.Popen(command, env=self.server.env, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(process.pid, 0)
        assert status == 0
        return time.perf_counter() - began, used.ru_maxrss / 1024

    def whistle(self, game: str) -> float:
        """From sending the last `period_end` until the table says that it is up to date."""
        shown, events = self.facts["shown"][game], whole_match(game, 1)
        address, table = (
            f"matches/{shown['spare'].pop()}/events/",
            f"seasons/{shown['season']}/table/",
        )
        self.client.create(address, expected_version=0, events=events[:-1])
        self.rest()
        began = time.perf_counter()
        self.client.create(address, expected_version=len(events) - 1, events=events[-1:])
        while not self.client.get(table).json()["up_to_date"]:
            time.sleep(0.02)
        taken = time.perf_counter() - began
        self.rest()
        return taken

    def rest(self) -> None:
        health = f"{self.server.url}/healthz"
        wait_until(lambda: not requests.get(health).json()["workers"]["pending"], "the worker")

    def page(self, name: str) -> float:
        address = self.server.url + _pages(self.facts)[name]
        return seconds(lambda: self.fan.get(address).raise_for_status())


def _pages(facts: dict[str, Any]) -> dict[str, str]:
    club, (player, rival, *_) = facts["club"], facts["players"]
    pages = {
        "home": "/",
        "club": f"/clubs/{club}/",
        "big screen": f"/clubs/{club}/screen/",
        "two players": f"/players/{player}/vs/{rival}/",
    }
    for game, shown in facts["shown"].items():
        pages[f"ratings, {game}"] = f"/clubs/{club}/games/{game}/"
        pages[f"season, {game}"] = f"/seasons/{shown['season']}/"
        pages[f"match, {game}"] = f"/matches/{shown['match']}/"
        pages[f"player, {game}"] = f"/players/{player}/?game={game}"
    return pages


def at_ten_times_the_size(folder: Path) -> Iterator[Line]:
    large, small = Store(folder, LARGE), Store(folder, SMALL)
    (short, _), (long, megabytes), (shared, _) = (
        small.rebuild(1),
        large.rebuild(1),
        large.rebuild(2),
    )
    work, took = "rebuild 1,000,000 events", f"{long:.0f} s"
    yield Line(
        f"{work}, and 100,000",
        took,
        f"{short:.1f} s",
        long / short,
        "linear: 10",
        long <= 10 * short,
    )
    yield Line(
        f"{work}: memory",
        f"{megabytes:.0f} MB",
        "300 MB",
        megabytes / 300,
        "under 300 MB",
        megabytes < 300,
    )
    yield Line(
        f"{work}: two workers, and one",
        f"{shared:.0f} s",
        took,
        long / shared,
        "1.6 times as fast",
        long >= 1.6 * shared,
    )

    yield _what_two_cores_give()

    with on_one_core(), large.server, small.server:
        for game in GAMES:
            times = in_turns(
                SPARE_MATCHES, partial(large.whistle, game), partial(small.whistle, game)
            )
            yield _beside_small(f"final whistle to table, {game}", *times, limit=1)
        for name in _pages(large.facts):
            times = in_turns(101, partial(large.page, name), partial(small.page, name))
            yield _beside_small(f"page: {name}", *times, limit=0.15)


def _what_two_cores_give() -> Line:
    """The most that a second worker could add on this machine."""

    def add_up(processes: int) -> float:
        command = [sys.executable, "-c", f"sum(n * n for n in range({30_000_000 // processes}))"]
        return seconds(
            lambda: [p.wait() for p in [subprocess.Popen(command) for _ in range(processes)]]
        )

    two, one = in_turns(3, partial(add_up, 2), partial(add_up, 1))
    return Line(
        "plain arithmetic: two processes, and one", ms(two), ms(one), one / two, "none", None
    )


def _beside_small(work: str, large: float, small: float, limit: float) -> Line:
    holds = large <= 1.3 * small and large <= limit
    return Line(work, ms(large), ms(small), large / small, f"at most 1.3; {ms(limit)}", holds)
