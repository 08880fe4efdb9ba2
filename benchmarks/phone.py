"""A first visit on a slow phone, beside the first release, whose pages waited for Dash."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import Line, in_turns, ms
from benchmarks.play import GAMES, whole_match
from benchmarks.release import Site, today_and_release
from tests.support.browser import PHONE, chromium_path

ROUNDS, PLAYERS, ROUNDS_PLAYED = 3, 14, 6
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
_CPU_SLOWED = 4
_TABLE = [".table tbody tr"]
# The worm is the page's first chart, whether sketched or drawn by Plotly.
_MATCH = [".scoreline .score", "[aria-label^='Score worm'] svg path", ".versus tbody tr"]
# A frame's callbacks run before it is painted, so the time is taken in the frame after.
_WHEN_SHOWN = """window.shown = new Promise((done) => {
  const isThere = (selector) => document.querySelector(selector)?.getClientRects().length;
  const painted = () => performance.getEntriesByName("first-contentful-paint").length;
  const look = () => requestAnimationFrame(
    painted() && %r.every(isThere) ? () => done(performance.now()) : look);
  look();
})"""


def on_a_slow_phone(folder: Path) -> Iterator[Line]:
    with today_and_release(folder) as sites, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        works = [(f"a table of {PLAYERS}", [league_in_play(site) for site in sites], _TABLE, 1.5)]
        for game in GAMES:
            matches = [site.match(game, None, whole_match(game, 1)) for site in sites]
            addresses = [f"/matches/{match}/" for match in matches]
            works.append((f"score, worm and box score, {game}", addresses, _MATCH, 3))
        for site in sites:
            site.settle()
        for work, addresses, parts, most in works:
            visits = [
                partial(_first_visit, browser, site.server.url + address, parts)
                for site, address in zip(sites, addresses, strict=True)
            ]
            ours, theirs = in_turns(ROUNDS, *visits)
            yield Line(work, ms(ours), ms(theirs), ours / theirs, ms(most), ours <= most)


def league_in_play(site: Site) -> str:
    """The address of a league in mid-season."""
    api = site.api
    league = api.create("leagues/", club=site.club, name="Tuesday League", game="hockey")["id"]
    season = api.create("seasons/", league=league, name="2027")["id"]
    for number in range(PLAYERS):
        player = api.create("players/", club=site.club, name=f"Player {number}")["id"]
        api.create(f"seasons/{season}/entries/", player=player)
    api.post(f"seasons/{season}/schedule/", json={}).raise_for_status()
    fixtures = api.get(f"seasons/{season}/matches/").json()["results"]
    for number, fixture in enumerate(fixtures[: ROUNDS_PLAYED * PLAYERS // 2]):
        score = {"home": {"goals": number % 5}, "away": {"goals": number % 3}}
        events = [{"type": "result", "score": score}]
        api.create(f"matches/{fixture['id']}/events/", expected_version=0, events=events)
    return f"/seasons/{season}/"


def _first_visit(browser: Browser, url: str, parts: list[str]) -> float:
    """Seconds from asking for `url`, with nothing cached, until all of `parts` are painted."""
    with browser.new_context(viewport=PHONE, is_mobile=True) as context:
        page = context.new_page()
        page.add_init_script(_WHEN_SHOWN % parts)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", _NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWED})
        page.goto(url, wait_until="commit")
        taken = page.evaluate("Promise.race([shown, new Promise((_, no) => setTimeout(no, 9e4))])")
        return float(taken) / 1000
