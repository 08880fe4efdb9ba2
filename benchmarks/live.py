"""A room of scorers and fans, beside the first release, whose pages polled."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from benchmarks.appends import CLIENTS, score_all
from benchmarks.http_client import HttpClient
from benchmarks.measuring import Line, in_turns, ms, seconds
from benchmarks.play import GAMES, LONG, opening, tap
from benchmarks.release import Site, today_and_release
from benchmarks.room import a_full_room
from flickroll.connections import make_room

IDLE, TAPS_EACH, ROUNDS = 1000, 30, 3
_PATIENCE_SECONDS = 2
_POST = b"POST /api/v1/clubs/ HTTP/1.1\r\nHost: localhost\r\n"
_UNFINISHED = (b"", _POST, _POST + b"Content-Length: 100\r\n\r\n{")


def beside_the_release(folder: Path) -> Iterator[Line]:
    make_room()
    with today_and_release(folder) as (today, release):
        yield from a_full_room(today, release)
        yield appends(today, release)
        yield among_idle_connections(today, release)


def appends(today: Site, release: Site) -> Line:
    def rush(site: Site) -> float:
        games = [GAMES[client % 2] for client in range(CLIENTS)]
        logs = {site.match(game, LONG): opening(game, TAPS_EACH) for game in games}
        taken = seconds(lambda: asyncio.run(score_all(site.port, site.api.token, logs)))
        time.sleep(1)
        return taken

    taken = in_turns(ROUNDS, lambda: rush(today), lambda: rush(release))
    ours, theirs = (CLIENTS * TAPS_EACH / each for each in taken)
    work, rates = f"appends a second, {CLIENTS} clients", (f"{ours:.0f}", f"{theirs:.0f}")
    return Line(work, *rates, ours / theirs, "no fewer", ours >= theirs)


def among_idle_connections(today: Site, release: Site) -> Line:
    alone, crowded = in_turns(3, lambda: _tap_time(today, 0), lambda: _tap_time(today, IDLE))
    theirs = _tap_time(release, IDLE)
    return Line(
        f"a tap among {IDLE:,} idle or half-sent connections",
        f"{ms(crowded)}; alone, {ms(alone)}",
        ms(theirs) if theirs < _PATIENCE_SECONDS else f"no answer in {_PATIENCE_SECONDS} s",
        crowded / alone,
        "twice its time alone",
        crowded <= 2 * alone,
    )


def _tap_time(site: Site, idle: int) -> float:
    """The median of some taps, each on a new connection."""
    address = f"/api/v1/matches/{site.match('hockey', LONG)}/events/"

    async def taps() -> float:
        taken = []
        with suppress(TimeoutError):
            for version, event in enumerate(opening("hockey", TAPS_EACH)):
                client, began = HttpClient(site.port, site.api.token), time.perf_counter()
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    status, body = await client.ask(address, tap(version, event))
                taken.append(time.perf_counter() - began)
                assert status == 201, body
                client.close()
            return median(taken)
        return _PATIENCE_SECONDS

    with ExitStack() as stack:
        for number in range(idle):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            connection.sendall(_UNFINISHED[number % len(_UNFINISHED)])
        return asyncio.run(taps())
