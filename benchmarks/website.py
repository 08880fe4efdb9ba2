"""Downloading a club's website, and what that costs someone who is scoring meanwhile."""

import io
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from zipfile import ZipFile

import requests

from benchmarks.measuring import Line, ms
from benchmarks.phone import league_in_play
from benchmarks.play import GAMES, LONG, opening, tap, whole_match
from benchmarks.release import Site
from tests.support.server import Server

LOGGED, TAPS_ALONE, MOST_TAPS = 10, 20, 2000
_PAUSE_SECONDS = 0.1
_SIGN_IN = (
    "from django.test import Client; from django.contrib.auth.models import User;"
    "c = Client(); c.force_login(User.objects.get()); print(c.cookies['sessionid'].value)"
)


def beside_a_scorer(folder: Path) -> Iterator[Line]:
    with Server(folder / "website", FLICKROLL_RATE_LIMIT="1000000") as server:
        site = Site(server)
        league_in_play(site)
        for number in range(LOGGED):
            site.match(GAMES[number % 2], None, whole_match(GAMES[number % 2], number))
        cookies = {"sessionid": server.run("shell", "-c", _SIGN_IN).stdout.split()[-1]}
        taps = _taps(site)
        site.settle()
        alone = median(next(taps) for _ in range(TAPS_ALONE))
        address = f"{server.url}/organise/clubs/{site.club}/website.zip"
        with ThreadPoolExecutor(1) as pool:
            began, meanwhile = time.perf_counter(), []
            download = pool.submit(requests.get, address, cookies=cookies, timeout=600)
            while not download.done():
                meanwhile.append(next(taps))
            taken, content = time.perf_counter() - began, download.result().content
    pages = sum(name.endswith(".html") for name in ZipFile(io.BytesIO(content)).namelist())
    work = f"a website of {pages:,} pages, {len(content) / 1e6:.1f} MB"
    yield Line(work, f"{taken:.0f} s", "", None, "none", None)
    work, during = "a tap during its download, and alone", median(meanwhile)
    yield Line(work, ms(during), ms(alone), during / alone, "100 ms", during <= 0.1)


def _taps(site: Site) -> Iterator[float]:
    """Records a match, and yields the seconds that each event took."""
    match = site.match("footy", LONG)
    for version, event in enumerate(opening("footy", MOST_TAPS)):
        began = time.perf_counter()
        site.api.create(f"matches/{match}/events/", **tap(version, event))
        yield time.perf_counter() - began
        time.sleep(_PAUSE_SECONDS)
