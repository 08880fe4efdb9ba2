"""How many taps a second PostgreSQL takes, and where the processor goes meanwhile."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median_low
from tempfile import mkdtemp

from basics.words import plural
from benchmarks.appends import CLIENTS, score_all
from benchmarks.measuring import Line, cpu_seconds, seconds
from benchmarks.play import GAMES, LONG, Events, opening
from benchmarks.release import Site, release_command
from benchmarks.waiting_clubs import SIZE
from tests.support.server import FLICKROLL, Server
from tests.support.services import PostgreSQL, Redis

CLUBS, TAPS_EACH, ROUNDS = 4, max(2, round(50 * SIZE)), 3


class _Federation:
    """Two web processes on PostgreSQL and Redis. No worker runs, so jobs are only noted."""

    def __init__(self, stack: ExitStack, folder: Path, command: list[str]) -> None:
        self.database, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        settings = {"DATABASE_URL": self.database.url, "REDIS_URL": redis.url}
        settings["FLICKROLL_RATE_LIMIT"] = "1000000"
        self.webs = [
            stack.enter_context(Server(folder, command=command, **settings)) for _ in range(2)
        ]
        self.sites = [Site(self.webs[0]) for _ in range(CLUBS)]

    def rush(self, webs: int, clubs: int) -> tuple[float, str]:
        """Taps a second, and the cores that each part used."""
        logs: list[dict[int, Events]] = [{} for _ in range(webs)]
        for client in range(CLIENTS):
            game, site = GAMES[client % 2], self.sites[client % clubs]
            logs[client * webs // CLIENTS][site.match(game, LONG)] = opening(game, TAPS_EACH)

        async def score() -> None:
            token, shares = self.sites[0].api.token, zip(self.webs, logs, strict=False)
            await asyncio.gather(*(score_all(web.port, token, own) for web, own in shares))

        before, taken = self._cpu(), seconds(lambda: asyncio.run(score()))
        used = (f"{part} {(cpu - before[part]) / taken:.2f}" for part, cpu in self._cpu().items())
        return CLIENTS * TAPS_EACH / taken, ", ".join(used)

    def _cpu(self) -> dict[str, float]:
        return {
            "web": sum(cpu_seconds(web.process.pid) for web in self.webs),
            "PostgreSQL": cpu_seconds(self.database.pid),
            "load": time.process_time(),
        }


def with_one_web_process_and_two(folder: Path) -> Iterator[Line]:
    folder = Path(mkdtemp(dir=folder))
    with ExitStack() as stack:
        today = _Federation(stack, folder / "today", FLICKROLL)
        release = _Federation(stack, folder / "release", release_command(folder))
        for webs, clubs in ((1, 1), (1, CLUBS), (2, 1), (2, CLUBS)):
            turns = [(today.rush(webs, clubs), release.rush(webs, clubs)) for _ in range(ROUNDS)]
            (ours, cores), (theirs, _) = map(median_low, zip(*turns, strict=True))
            work = f"taps a second: {plural(webs, 'web server')}, {plural(clubs, 'club')}"
            figures = f"{ours:.0f} (cores: {cores})", f"{theirs:.0f}"
            yield Line(work, *figures, ours / theirs, "none", None)
