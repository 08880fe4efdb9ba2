"""What one tap costs."""

import asyncio
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from django.test import Client

from benchmarks.http_client import HttpClient
from benchmarks.measuring import Line, in_turns, ms, seconds
from benchmarks.play import GAMES, LONG, Club, Events, opening, tap
from matches.models import Match
from stats.worker import settle
from tests.support.needs import ROOT
from tests.support.server import Server

CLIENTS, TAPS_EACH, ROUNDS = 16, 100, 5


def over_http(folder: Path) -> Iterator[Line]:
    """Sixteen scorers, each on a match of their own, with the embedded worker running."""
    club = Club()
    settle()
    command = [sys.executable, "-m", "benchmarks.bare"]
    with (
        Server(folder) as real,
        Server(folder / "bare", command=command, PYTHONPATH=str(ROOT)) as bare,
    ):

        def rush(server: Server) -> float:
            games = [GAMES[client % 2] for client in range(CLIENTS)]
            logs = {club.match(game, LONG).pk: opening(game, TAPS_EACH) for game in games}
            taken = seconds(lambda: asyncio.run(score_all(server.port, club.token, logs)))
            time.sleep(1)
            return taken

        taken = in_turns(ROUNDS, lambda: rush(real), lambda: rush(bare))
    ours, theirs = (CLIENTS * TAPS_EACH / each for each in taken)
    work = f"append over HTTP, {CLIENTS} clients"
    yield Line(
        work,
        f"{ours:.0f}/s",
        f"{theirs:.0f}/s",
        ours / theirs,
        "0.7 of the rate",
        ours >= 0.7 * theirs,
    )


async def score_all(port: int, token: str, logs: dict[int, Events]) -> None:
    async def score(match: int, events: Events) -> None:
        wire = HttpClient(port, token)
        for version, event in enumerate(events):
            status, body = await wire.ask(f"/api/v1/matches/{match}/events/", tap(version, event))
            assert status == 201, body
        wire.close()

    await asyncio.gather(*(score(match, events) for match, events in logs.items()))


def late_in_a_match(folder: Path) -> Iterator[Line]:
    return (_late(Club(), game) for game in GAMES)


def _late(club: Club, game: str) -> Line:
    events = opening(game, 5030)
    client = Client(headers={"Authorization": f"Bearer {club.token}"})

    def taps_around(event: int) -> Iterator[float]:
        while True:
            match: Match = club.match(game, LONG, events[: event - 25])
            address = f"/api/v1/matches/{match.pk}/events/"
            for version in range(event - 25, event + 25):
                began = time.perf_counter()
                answer = client.post(address, tap(version, events[version]), "application/json")
                taken = time.perf_counter() - began
                assert answer.status_code == 201
                yield taken

    late, early = in_turns(300, taps_around(5000).__next__, taps_around(50).__next__)
    work = f"append at event 5,000 and at 50, {game}"
    return Line(work, ms(late), ms(early), late / early, "at most 1.3", late <= 1.3 * early)
