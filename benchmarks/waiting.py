"""What one club's largest requests cost, and how long another club waits for them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from benchmarks.measuring import Line, ms
from benchmarks.play import GAMES
from benchmarks.release import release_command
from benchmarks.waiting_clubs import (
    EVENTS,
    IN_A_GROUP,
    LINES,
    LONG_RULES,
    MATCHES,
    PLAYERS,
    PRESENT,
    Clubs,
    longest_match,
    results_file,
)
from tests.support.server import FLICKROLL, Server
from tests.support.services import PostgreSQL

_IMPORTED_PLAYERS = round((2 * LINES) ** 0.5) + 1
_IMPORT = f"import {LINES:,} results, until all is up to date"
_DRAW = f"draw {MATCHES:,} matches"
_DRAW_GROUPS = f"draw two groups of {IN_A_GROUP}, beside the release's one table"
_CLEAR = "delete the unplayed matches"
_DELETE_LEAGUE = "delete a league of two such seasons, beside the release's matches of one"
# The release has no groups, and would take minutes to delete the league.
_STAND_INS = {_DRAW_GROUPS: _DRAW, _DELETE_LEAGUE: _CLEAR}

# Is given the name of some work, and a request to make.
_Measure = Callable[[str, Callable[[], object]], object]


class _Figures(NamedTuple):
    """One server's, in seconds, by the name of the work."""

    taps: dict[str, float]
    cpu: dict[str, float]
    statistics: float
    # The CPU for an import a tenth as long.
    short_import: float


def on_sqlite(folder: Path) -> Iterator[Line]:
    return _beside_the_release(folder, "SQLite")


def on_postgresql(folder: Path) -> Iterator[Line]:
    return _beside_the_release(folder, "PostgreSQL")


def _beside_the_release(folder: Path, database: str) -> Iterator[Line]:
    folder = Path(mkdtemp(dir=folder))
    ours = _measure(folder / "today", FLICKROLL, database)
    theirs = _measure(folder / "release", release_command(folder), database)

    def line(work: str, today: float, release: float, target: str, most: float) -> Line:
        figures = ms(today), ms(release), today / release
        return Line(f"{database}: {work}", *figures, target, today <= most)

    for work, wait in ours.taps.items():
        release = theirs.taps[_STAND_INS.get(work, work)]
        yield line(f"longest tap meanwhile: {work}", wait, release, "1,000 ms", 1)
    work = "another club's statistics during the import"
    yield line(work, ours.statistics, theirs.statistics, "3,000 ms", 3)
    for work, cpu in ours.cpu.items():
        yield line(f"CPU: {work}", cpu, theirs.cpu[work], "a fifth", theirs.cpu[work] / 5)
    work = f"CPU: import {LINES:,} results, and today {LINES // 10:,}"
    long, short = ours.cpu[_IMPORT], ours.short_import
    yield line(work, long, short, "linear: 10", 10 * short)


def _measure(folder: Path, command: list[str], database: str) -> _Figures:
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL()) if database == "PostgreSQL" else None
        url = postgresql.url if postgresql else ""
        server = Server(folder, command=command, DATABASE_URL=url, FLICKROLL_RATE_LIMIT="1000000")
        site = Clubs(stack.enter_context(server), postgresql)
        taps, cpu = dict[str, float](), dict[str, float]()

        def hold_up(work: str, request: Callable[[], object]) -> None:
            taps[work] = site.longest_tap(request)

        def cost(work: str, request: Callable[[], object]) -> None:
            cpu[work] = site.cpu_of(request)

        hold_up("sign up", site.sign_up())
        _long_matches(site, hold_up, cost, is_release=command != FLICKROLL)
        _large_season(site, hold_up, cost)
        if command == FLICKROLL:
            _large_league(site, hold_up)
            _large_groups(site, hold_up)

        short, _, _ = _import(site, LINES // 10, lambda _, request: request())
        cpu[_IMPORT], statistics, correct = _import(site, LINES, hold_up)
        hold_up(f"correct {LINES:,} results from a file", correct)
    return _Figures(taps, cpu, statistics, short)


def _long_matches(site: Clubs, hold_up: _Measure, cost: _Measure, *, is_release: bool) -> None:
    def first_poll(match: int, moments: int = EVENTS) -> None:
        asked = {"address": f"/matches/{match}/"}
        if is_release:
            path, asked = "changes", asked | {"stamp": "", "drawn": "0", "cursor": "start"}
        else:
            path, asked = "live", asked | {"once": "true"}
        address = f"{site.server.url}/_dash/{path}/"
        answer = site.browser.get(address, params=asked, headers={"Last-Event-ID": ":start"})
        assert answer.text.count('"kind"') >= moments

    home, away = site.new_players(2)
    for game in GAMES:
        given = {"club": site.large, "game": game, "home": home, "away": away, "rules": LONG_RULES}
        match = site.api.create("matches/", **given)["id"]
        first_poll(site.match(game, LONG_RULES, longest_match(game)[:20]), 20)  # loads the code
        log = {"game": game, "rules": LONG_RULES, "events": longest_match(game)}
        upload = partial(site.send, "POST", f"matches/{match}/log/", json=log)
        hold_up(f"a log of {EVENTS:,} events, {game}", upload)
        cost(f"first poll of that match, {game}", partial(first_poll, match))


def _large_season(site: Clubs, hold_up: _Measure, cost: _Measure) -> None:
    season, players = site.new_season(), site.new_players(PLAYERS)
    entries = [site.api.create(f"{season}entries/", player=each)["id"] for each in players]

    def request(method: str, path: str, **body: object) -> Callable[[], object]:
        return partial(site.send, method, path, json=body or None)

    def sheet() -> None:
        page = site.browser.get(f"{site.server.url}/organise/{season}night/sheet/")
        assert page.text.count('class="qr"') >= PRESENT

    schedule, leaver = f"{season}schedule/", f"{season}entries/{entries[-1]}/withdrawal/"
    hold_up(_DRAW, request("POST", schedule, starts_at="2031-03-04T19:30"))
    cost(f"a calendar of {MATCHES:,} matches", request("GET", f"{season}calendar.ics"))
    hold_up("give them new dates", request("POST", schedule, starts_at="2031-04-01T19:30"))
    hold_up("merge two players", request("POST", f"players/{players[-2]}/merge/", into=players[-3]))
    hold_up("withdraw a player", request("POST", leaver, policy="award"))
    hold_up("reinstate them", request("DELETE", leaver))
    night = request("POST", f"{season}night/", present=players[:PRESENT], tables=PRESENT // 2)
    hold_up(f"plan a night for {PRESENT}", night)
    cost("that night's sheet of codes", sheet)
    first = f"{season}entries/{entries[0]}/withdrawal/"
    hold_up("withdraw one of them", request("POST", first, policy="void"))
    hold_up(_CLEAR, request("DELETE", schedule))


def _large_league(site: Clubs, hold_up: _Measure) -> None:
    season = site.new_season()
    site.enter_new_players(season, PLAYERS)
    following = f"seasons/{site.api.create(f'{season}next/')['id']}/"
    for each in (season, following):
        site.send("POST", f"{each}schedule/", json={})
    league = site.api.get(season).json()["league"]
    hold_up(_DELETE_LEAGUE, partial(site.send, "DELETE", f"leagues/{league}/"))


def _large_groups(site: Clubs, hold_up: _Measure) -> None:
    season = site.new_season()
    site.enter_new_players(season, 2 * IN_A_GROUP)
    site.send("PUT", f"{season}stages/", json={"stages": [{"format": "round_robin", "groups": 2}]})
    hold_up(_DRAW_GROUPS, partial(site.send, "POST", f"{season}stages/1/draw/"))
    site.send("DELETE", season)  # or the worker would still be on it during the import


def _import(
    site: Clubs, lines: int, hold_up: _Measure
) -> tuple[float, float, Callable[[], object]]:
    """Its CPU, the neighbour's longest wait for statistics, and a request that corrects it all."""
    path, names = f"{site.new_season()}import/", site.names(_IMPORTED_PLAYERS)
    waits = list[float]()

    def import_and_wait() -> None:
        send = partial(site.send, "POST", path, files=results_file(names, lines))
        hold_up(f"import {lines:,} results", send)
        with site.awaiting_statistics() as taken:
            site.settle()
        waits.extend(taken)

    cpu, mended = site.cpu_of(import_and_wait), results_file(names, lines, extra_goals=1)
    return cpu, max(waits), partial(site.send, "POST", path, files=mended, data={"correct": True})
