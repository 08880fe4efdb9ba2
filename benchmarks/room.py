"""Twenty matches scored at one event a second, while 200 fans follow them on the dashboard."""

import asyncio
import gc
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import msgspec

from benchmarks.http_client import HttpClient
from benchmarks.measuring import Line, ms, p99
from benchmarks.play import GAMES, Club, Events, tap, whole_match
from stats.worker import settle
from tests.support.server import Server

MATCHES, FANS, SECONDS, PLAYED_ALREADY = 20, 200, 40, 150
# Fans come in over this long before the scoring is timed.
_DOORS_OPEN = 15


class _Page(msgspec.Struct):
    stamp: str
    at: float
    seconds: float


class _Feed(msgspec.Struct):
    cursor: str


class _PollAnswer(msgspec.Struct):
    """Only what the next poll needs: 200 fans' own parsing is not the server's to pay for."""

    page: _Page | None = None
    feed: _Feed | None = None


class Room:
    def __init__(self, port: int, token: str, logs: dict[int, Events]) -> None:
        self.port, self.token, self.logs = port, token, logs
        self.appends: list[float] = []
        self.polls: list[float] = []
        self.errors = 0
        self.over = False

    async def run(self, fans: int) -> None:
        matches = list(self.logs)
        following = [
            asyncio.create_task(self.follow(matches[fan % MATCHES], fan / fans * _DOORS_OPEN))
            for fan in range(fans)
        ]
        await asyncio.sleep(_DOORS_OPEN if fans else 0)
        await asyncio.gather(*(self.score(match, n / MATCHES) for n, match in enumerate(matches)))
        self.over = True
        await asyncio.gather(*following)

    async def score(self, match: int, offset: float) -> None:
        wire, began = HttpClient(self.port, self.token, zipped=True), time.perf_counter() + offset
        for second in range(SECONDS):
            await asyncio.sleep(began + second - time.perf_counter())
            version = PLAYED_ALREADY + second
            body = tap(version, self.logs[match][version])
            status, _ = await wire.ask(f"/api/v1/matches/{match}/events/", body)
            # From when the tap was due, so that a slow answer also counts against the next.
            self.appends.append(time.perf_counter() - began - second)
            self.errors += status != 201
        wire.close()

    async def follow(self, match: int, delay: float) -> None:
        """Polls as the match page's script does."""
        await asyncio.sleep(delay)
        wire, pause = HttpClient(self.port, zipped=True), 1.0
        asked = {"address": f"/matches/{match}/", "stamp": "", "drawn": 0, "cursor": "start"}
        while not self.over:
            began = time.perf_counter()
            status, body = await wire.ask(f"/_dash/changes/?{urlencode(asked)}")
            self.errors += status not in (200, 204)
            if status == 200:
                self.polls.append(time.perf_counter() - began)
                news = msgspec.json.decode(body, type=_PollAnswer)
                if news.page:
                    asked |= {"stamp": news.page.stamp, "drawn": news.page.at}
                    pause = news.page.seconds
                if news.feed:
                    asked["cursor"] = news.feed.cursor
            await asyncio.sleep(max(0.3, pause - (time.perf_counter() - began)))
        wire.close()


def a_full_room(folder: Path) -> Iterator[Line]:
    club = Club()

    def evening(server: Server, fans: int) -> Room:
        logs = {}
        for number in range(MATCHES):
            game = GAMES[number % 2]
            events = whole_match(game, number)
            logs[club.match(game, None, events[:PLAYED_ALREADY]).pk] = events
        settle()
        gc.freeze()  # a pause in this process would be counted as the server's
        room = Room(server.port, club.token, logs)
        asyncio.run(room.run(fans))
        return room

    with Server(folder) as server:
        idle, full = evening(server, 0), evening(server, FANS)
    slow, usual, errors = p99(full.appends), p99(idle.appends), idle.errors + full.errors
    yield Line(
        f"{MATCHES} matches and {FANS} fans, and no fans: appends' p99",
        f"{ms(slow)}, {errors} errors",
        ms(usual),
        slow / usual,
        "no errors; under 250 ms",
        not errors and slow < 0.25,
    )
    # Taps must not be quick at the fans' cost. They poll each second, and have two to hear of one.
    heard = p99(full.polls)
    work = f"the same: p99 of the {len(full.polls):,} polls that brought news"
    yield Line(work, ms(heard), "1,000 ms", heard, "under 1,000 ms", heard < 1)
