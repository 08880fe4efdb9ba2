"""A season's matches being scored over HTTP, while a test breaks things underneath."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

import requests

from basics.sides import Pair
from games.codec import codec_for, event_json
from games.registry import get_game
from tests.support.server import Client, wait_until

RULES = {"periods": 2, "period_minutes": 1}
_SCORERS, _BATCH = 3, 4
_STROLL = 0.6
_COMPARE = (
    "from tests.support.statistics import *; stored = stored_statistics();"
    "from clubs.writing import writing; from django.db import transaction\n"
    # In a transaction that is thrown away, so that the running workers take no part.
    "with writing(0):\n"
    "    rebuilt = rebuilt_statistics(); transaction.set_rollback(True)\n"
    "assert stored['Totals'] and stored == rebuilt"
)


class Evening:
    """Scorers play match after match until the `with` ends. Each resends until it is answered."""

    def __init__(self, server, *other_servers):
        self.server, self.urls = server, [each.url for each in (server, *other_servers)]
        self.client = client = server.client()
        club = client.create("clubs/", name="Riverside")["id"]
        players = [client.create("players/", club=club, name=name)["id"] for name in "ABCD"]
        self.seasons, self.fixtures = [], []
        for game in ("footy", "hockey"):
            league = client.create("leagues/", club=club, name=game, game=game)["id"]
            season = client.create("seasons/", league=league, name="Winter", rules=RULES)["id"]
            for player in players:
                client.create(f"seasons/{season}/entries/", player=player)
            client.create(f"seasons/{season}/schedule/", legs=4)
            listed = client.get(f"seasons/{season}/matches/").json()["results"]
            self.seasons.append(season)
            self.fixtures += [(game, match["id"]) for match in listed]
        Random(0).shuffle(self.fixtures)
        self.acknowledged = {}
        self.answers = Counter()
        self.unavailable = set()
        self._last_matches = threading.Event()
        self._give_up = threading.Event()
        # Slow while the test is busy, so that the season lasts; quick while it is waiting.
        self._pause = _STROLL

    def __enter__(self):
        self._pool = ThreadPoolExecutor(_SCORERS)
        self._scorers = [self._pool.submit(self._score, number) for number in range(_SCORERS)]
        self.goes_on()
        return self

    def __exit__(self, failure, *_):
        self._last_matches.set()
        if failure:
            self._give_up.set()
        self._pool.shutdown()
        for scorer in self._scorers:
            scorer.result()

    def goes_on(self, batches=12):
        """Wait until that many more batches have been stored."""
        wanted = self.answers[201] + batches
        self._pause = 0
        wait_until(lambda: self.answers[201] >= wanted, f"recording to go on: {self.answers}")
        self._pause = _STROLL

    def check(self):
        self._check_events()
        self._check_statistics()

    def _check_events(self):
        assert set(self.answers) <= {200, 201, 503, "no answer"}
        for match, ids in self.acknowledged.items():
            stored = self.client.get(f"matches/{match}/events/").json()["results"]
            assert [row["event"]["id"] for row in stored] == ids
        verified = self.server.run("verify")
        assert verified.returncode == 0, verified.stdout

    def _check_statistics(self):
        """They catch up by themselves, and are then what a rebuild from nothing gives."""
        wait_until(lambda: self.backlog()["pending"] == 0, "the workers", seconds=120)
        tables = [self.client.get(f"seasons/{season}/table/").json() for season in self.seasons]
        assert sum(table["matches"] for table in tables) == len(self.acknowledged)
        compared = self.server.run("shell", "--no-imports", "-c", _COMPARE)
        assert compared.returncode == 0, compared.stderr

    def backlog(self):
        return requests.get(f"{self.server.url}/healthz", timeout=60).json()["workers"]

    def _score(self, number):
        client = Client(self.urls[number % len(self.urls)], self.client.token)
        while self.fixtures and not self._last_matches.is_set():
            key, match = self.fixtures.pop()
            game = get_game(key)
            played = game.simulate(codec_for(game).read_rules(RULES), Pair(0.6, 0.5), Random(match))
            events = [event_json(event) | {"id": str(uuid4())} for event in played]
            for version in range(0, len(events), _BATCH):
                batch = events[version : version + _BATCH]
                if not self._send(client, match, {"expected_version": version, "events": batch}):
                    return
                self.acknowledged.setdefault(match, []).extend(event["id"] for event in batch)

    def _send(self, client, match, body):
        while not self._give_up.wait(0 if self._last_matches.is_set() else self._pause):
            try:
                answer = client.post(f"matches/{match}/events/", json=body)
            except requests.RequestException:
                self.answers["no answer"] += 1
                time.sleep(0.1)
                continue
            self.answers[answer.status_code] += 1
            if answer.status_code != 503:
                assert answer.ok, answer.text
                return True
            self.unavailable.add(answer.json()["error"]["message"])
            time.sleep(0.1)
        return False
