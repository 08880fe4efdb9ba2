"""Twenty matches scored at one event a second while fans follow them, today and in the release."""

import asyncio
import gc
import json
import re
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.fans import ApiFan, Fan, PageFan, PollingFan
from benchmarks.http_client import HttpClient
from benchmarks.measuring import Line, ms, p99
from benchmarks.play import GAMES, Events, tap, whole_match
from benchmarks.release import Site
from tests.dashboard.support import components, text_of

MATCHES, FANS, SECONDS, PLAYED_ALREADY = 20, 2000, 15, 150
# The release has 500 connections, and its polls share one thread.
FEW_FANS = 400
# The line of the box score that is watched.
_COUNTERS = {"footy": "Kicks", "hockey": "Flicks"}
_ARRIVALS_A_SECOND = 400
_LAST_NEWS_SECONDS = 2.5


class _Tap(NamedTuple):
    due: float
    answered: float
    version: int
    # Both players' total on the watched line, after this tap.
    count: int


class Room:
    """One evening, played as it is made. Every time runs from when a tap was due."""

    def __init__(self, site: Site, kind: type[Fan] = Fan, fans: int = 0) -> None:
        self.site, self.errors = site, 0
        self.logs: dict[int, tuple[str, Events]] = {}
        for number in range(MATCHES):
            game = GAMES[number % 2]
            events = whole_match(game, number)
            self.logs[site.match(game, None, events[:PLAYED_ALREADY])] = game, events
        matches = list(self.logs)
        self.taps: dict[int, list[_Tap]] = {match: [] for match in matches}
        self.fans = [kind(matches[number % MATCHES]) for number in range(fans)]
        site.settle()
        gc.disable()  # a pause in this process would be counted as the server's
        asyncio.run(self._run())
        gc.enable()

    async def _run(self) -> None:
        following = []
        for number, fan in enumerate(self.fans):
            following.append(asyncio.create_task(fan.follow(self.site.port)))
            if number % 20 == 19:
                await asyncio.sleep(20 / _ARRIVALS_A_SECOND)
        async with asyncio.timeout(60):
            while not all(fan.versions for fan in self.fans):
                await asyncio.sleep(0.2)
        await asyncio.sleep(1 if self.fans else 0)
        began, used = time.perf_counter(), self.site.cpu_seconds()
        await asyncio.gather(*(self._score(m, n / MATCHES) for n, m in enumerate(self.logs)))
        # The share of one core.
        self.cpu = (self.site.cpu_seconds() - used) / (time.perf_counter() - began)
        await asyncio.sleep(_LAST_NEWS_SECONDS if self.fans else 0)
        self.ended = time.perf_counter()
        self.errors += sum(fan.errors for fan in self.fans) + sum(task.done() for task in following)
        for task in following:
            task.cancel()

    async def _score(self, match: int, offset: float) -> None:
        client = HttpClient(self.site.port, self.site.api.token, zipped=True)
        (game, events), began = self.logs[match], time.perf_counter() + offset
        for second in range(SECONDS):
            await asyncio.sleep(began + second - time.perf_counter())
            version = PLAYED_ALREADY + second
            body = tap(version, events[version])
            status, state = await client.ask(f"/api/v1/matches/{match}/events/", body)
            answered = time.perf_counter()
            self.errors += status != 201
            count = sum(side[_COUNTERS[game].lower()] for side in json.loads(state)["box"].values())
            self.taps[match].append(_Tap(began + second, answered, version + 1, count))
        client.close()

    def answered(self) -> float:
        return p99([tap.answered - tap.due for taps in self.taps.values() for tap in taps])

    def heard(self) -> float:
        """The 99th percentile, over every fan and every tap of their match."""
        return p99(
            [
                self._first(fan.versions, tap.version) - tap.due
                for fan in self.fans
                for tap in self.taps[fan.match]
            ]
        )

    def box_lag(self) -> float:
        """The longest that any tap took to show in the box score of its match's last fan."""
        lags = []
        for fan in self.fans[-MATCHES:]:
            label = _COUNTERS[self.logs[fan.match][0]]
            shown = [(at, _count_in(sent, fan.match, label)) for at, sent in fan.boxes]
            lags += [self._first(shown, tap.count) - tap.due for tap in self.taps[fan.match]]
        return max(lags)

    def _first(self, news: list[tuple[float, int]], wanted: int) -> float:
        """When `news` reached `wanted`. What never came is taken to have come at the end."""
        return next((at for at, reached in news if reached >= wanted), self.ended)


def _count_in(sent: bytes, match: int, label: str) -> int:
    """Both players' total on one line of the box score, in a feed or a drawn page."""
    news = json.loads(sent)
    if "box" in news:
        return sum(int(news["box"][f"{match}:{label.lower()}"][side]) for side in ("home", "away"))
    rows = (part for part in components(news["content"]) if part["type"] == "Tr")
    row = next(text for text in map(text_of, rows) if re.sub(r"[\d\s]", "", text) == label)
    return sum(map(int, re.findall(r"\d+", row)))


def a_full_room(today: Site, release: Site) -> Iterator[Line]:
    empty, polled_empty = Room(today), Room(release)
    polled = Room(release, PollingFan, FEW_FANS)
    polling_cost = (polled.cpu - polled_empty.cpu) / FEW_FANS

    def cost(room: Room, work: str) -> Line:
        each = (room.cpu - empty.cpu) / len(room.fans)
        texts = (f"{value * 1000:.3f} ms/s" for value in (each, polling_cost))
        ratio = each / polling_cost
        return Line(f"{work}: CPU for each fan", *texts, ratio, "a fifth", ratio <= 0.2)

    def timed(work: str, ours: float, theirs: float, most: float) -> Line:
        return Line(
            work, ms(ours), ms(theirs), ours / theirs, f"{most * 1000:,.0f} ms", ours <= most
        )

    for kind, where in ((ApiFan, "the API's stream"), (PageFan, "the match page")):
        room, work = Room(today, kind, FANS), f"{FANS:,} fans on {where}"
        errors = str(room.errors), str(polled.errors)
        yield Line(f"{work}: errors", *errors, None, "none", not room.errors)
        yield timed(f"{work}: 99% hear within", room.heard(), polled.heard(), 0.25)
        yield timed(f"{work}: 99% of taps within", room.answered(), polled.answered(), 0.1)
        yield cost(room, work)
    yield timed(f"{work}: box score behind by", room.box_lag(), polled.box_lag(), 2)
    yield cost(Room(today, PageFan, FEW_FANS), f"{FEW_FANS} fans on the match page")
