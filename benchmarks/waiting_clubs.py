"""Two clubs on one server: one that works at the stated limits, and a neighbour who waits."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from itertools import combinations, count, islice
from random import Random
from typing import Any
from uuid import uuid4

import requests

from basics.sides import Pair
from benchmarks.measuring import cpu_seconds, seconds
from benchmarks.play import Events, tap, whole_match
from benchmarks.release import Site
from games.codec import codec_for, event_json
from games.registry import get_game
from tests.support.server import Client, Server
from tests.support.services import PostgreSQL

# Below 1 it tries the measurement out, and its figures mean nothing.
SIZE = float(os.environ.get("BENCHMARK_SIZE", "1"))
PLAYERS, LINES, EVENTS = round(141 * SIZE**0.5), round(4999 * SIZE), round(20_000 * SIZE)
MATCHES, PRESENT = PLAYERS * (PLAYERS - 1) // 2, round(64 * SIZE**0.5)
IN_A_GROUP = round(100 * SIZE**0.5)
LONG_RULES = {"periods": 20, "period_minutes": 200}
_PASSWORD = "flick the ball 42"
_PATIENCE_SECONDS = 600


class Clubs(Site):
    """The site's own club is the neighbour. `large` is the other."""

    def __init__(self, server: Server, database: PostgreSQL | None) -> None:
        super().__init__(server)
        self.database, self._casts = database, count()
        self.large = self.api.create("clubs/", name="Large (simulated)")["id"]
        self.browser = requests.Session()

    def cpu_seconds(self) -> float:
        return super().cpu_seconds() + (cpu_seconds(self.database.pid) if self.database else 0)

    def send(self, method: str, path: str, **options: Any) -> Any:
        answer = self.api.request(method, path, timeout=_PATIENCE_SECONDS, **options)
        assert answer.ok, answer.text[:1000]
        return answer

    def names(self, many: int) -> list[str]:
        """New to the club, and too unlike for an import to ask about."""
        rng = Random(next(self._casts))

        def word() -> str:
            return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4))

        return [f"{word()} {word()}".title() for _ in range(many)]

    def new_players(self, many: int) -> list[int]:
        return [
            self.api.create("players/", club=self.large, name=n)["id"] for n in self.names(many)
        ]

    def new_season(self) -> str:
        """Its path in the API."""
        name = uuid4().hex
        league = self.api.create("leagues/", club=self.large, name=name, game="hockey")["id"]
        return f"seasons/{self.api.create('seasons/', league=league, name='Season')['id']}/"

    def enter_new_players(self, season: str, many: int) -> None:
        for player in self.new_players(many):
            self.api.create(f"{season}entries/", player=player)

    def sign_up(self) -> Callable[[], None]:
        """Invite an organiser. The function makes their account, and signs `browser` in."""
        invitation = self.api.create(f"clubs/{self.large}/invites/", role="organiser")
        account = {"username": uuid4().hex, "password": _PASSWORD}

        def accept() -> None:
            secret = invitation["url"].rstrip("/").rpartition("/")[2]
            self.api.create("account/sign-up/", secret=secret, **account)
            form = f"{self.server.url}/account/sign-in/"
            token = {"csrfmiddlewaretoken": self.browser.get(form).cookies["csrftoken"]}
            assert self.browser.post(form, account | token, allow_redirects=False).is_redirect

        return accept

    def cpu_of(self, work: Callable[[], object]) -> float:
        self.settle()
        before = self.cpu_seconds()
        work()
        return self.cpu_seconds() - before

    def longest_tap(self, work: Callable[[], object]) -> float:
        """The neighbour's slowest tap, of twenty a second, while `work` is done."""
        match, versions = self.match("hockey", None, [{"type": "period_start"}]), count(1)

        def one_tap(api: Client) -> None:
            body = tap(next(versions), {"type": "note", "text": "Close"})
            answer = api.post(f"matches/{match}/events/", json=body, timeout=_PATIENCE_SECONDS)
            assert answer.status_code == 201, answer.text

        with self._repeating(one_tap, pause=0.05) as taken:
            work()
        return max(taken)

    @contextmanager
    def awaiting_statistics(self) -> Iterator[list[float]]:
        """The neighbour sends a whole match each second, and times the wait for its statistics."""

        def one_match(api: Client) -> None:
            home, away = self.players
            match = api.create("matches/", club=self.club, game="hockey", home=home, away=away)
            path = f"matches/{match['id']}/"
            api.create(f"{path}events/", expected_version=0, events=whole_match("hockey", 0))
            while not api.get(f"{path}stats/").json()["up_to_date"]:
                time.sleep(0.2)

        with self._repeating(one_match, pause=1) as taken:
            yield taken

    @contextmanager
    def _repeating(self, step: Callable[[Client], None], pause: float) -> Iterator[list[float]]:
        """Time `step` again and again in a thread, for as long as the block runs."""
        api, taken, over = Client(self.server.url, self.api.token), list[float](), threading.Event()

        def repeat() -> None:
            while not (taken and over.wait(pause)):
                taken.append(seconds(lambda: step(api)))

        with ThreadPoolExecutor(1) as pool:
            repeating = pool.submit(repeat)
            try:
                yield taken
            finally:
                over.set()
            repeating.result()


def results_file(names: list[str], lines: int, *, extra_goals: int = 0) -> dict[str, Any]:
    """The `files` of an import, in which each pair meets once."""
    rows = (
        f"{date(2025, 1, 1) + timedelta(n % 300)},{home},{n % 5 + extra_goals}-{n % 4},{away}\n"
        for n, (home, away) in enumerate(islice(combinations(names, 2), lines))
    )
    return {"file": ("results.csv", "Date,Home,Score,Away\n" + "".join(rows))}


@cache
def longest_match(key: str) -> Events:
    """A match of `EVENTS` events under `LONG_RULES`."""
    game, events = get_game(key), Events()
    rules = codec_for(game).read_rules(LONG_RULES | {"periods": 1})
    for seed in count():
        if len(events) >= EVENTS:
            break
        period = map(event_json, game.simulate(rules, Pair(0.7, 0.5), Random(seed)))
        events += [event for event in period if event["type"] != "toss"]
    return events[:EVENTS]
