"""Open pages on a real server: clocks, the box score, gaps, and ways in that hold no stream."""

import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests
from playwright.sync_api import expect

from tests.streams.test_pushing import Game
from tests.support.needs import ROOT
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.xdist_group("live pages")
expect.set_options(timeout=30_000)

START = {"type": "period_start"}
COUNT_SIRENS = """window.sirens = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () { window.sirens++; start.call(this); };"""
AN_HOUR_FAST = "const now = Date.now; Date.now = () => now() + 3600e3;"
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def api(server):
    return server.client()


@pytest.fixture
def game(server, api):
    game = Game(server, api)
    game.tap(START)
    return game


def hears(page, game, text):
    game.tap({"type": "note", "text": text})
    expect(page.locator(".now")).to_contain_text(text)


def test_the_match_page_and_the_big_screen_show_one_clock(server, game, new_page):
    page, screen = new_page(), new_page()
    page.add_init_script(AN_HOUR_FAST)
    screen.add_init_script(COUNT_SIRENS)
    page.goto(f"{server.url}/matches/{game.id}/")
    screen.goto(f"{server.url}/clubs/{game.club}/screen/")
    length = game.api.get(f"matches/{game.id}/").json()["rules"]["period_minutes"] * 60

    def set_clock(left, shows):
        game.tap({"type": "note", "text": "Time check", "t": length - left})
        for each in (page, screen):
            expect(each.get_by_role("timer")).to_have_text(re.compile(shows))

    set_clock(170, r"^2:[0-5]\d$")
    screen.get_by_role("button", name="Turn the siren on").click()
    expect(screen.get_by_role("button")).to_have_count(0)
    set_clock(2, r"^\+0:\d\d$")
    assert screen.evaluate("sirens") == 1
    game.tap({"type": "period_end"})
    for each in (page, screen):
        expect(each.locator(".match-clock")).to_be_hidden()
    assert page.errors == screen.errors == []


def test_the_box_score_moves_with_the_event_that_changes_it(server, game, new_page):
    def flick():
        legal = game.api.get(f"matches/{game.id}/state/").json()["legal"][0]
        game.tap(legal["event"] | {name: among[0] for name, among in legal["choose"].items()})

    flick()
    page = new_page()
    page.goto(f"{server.url}/matches/{game.id}/")
    flicks = page.locator(f'#page [data-counter="{game.id}:flicks"]')
    expect(flicks).to_be_attached()
    expect(flicks).to_be_hidden()
    # Looks the instant that the event shows, before any worker could have counted it.
    page.evaluate("""document.addEventListener("feed", () => queueMicrotask(() => {
      window.seen = document.querySelector('[data-counter$=":flicks"]').textContent;
    }))""")
    flick()
    box = game.api.get(f"matches/{game.id}/state/").json()["box"]
    page.wait_for_function(
        f"window.seen === '{box['home']['flicks']}Flicks{box['away']['flicks']}'"
    )
    expect(flicks).to_be_visible()
    assert page.errors == []


def test_a_page_catches_up_after_being_hidden_and_after_a_restart(server, game, new_page):
    page, open_streams = new_page(), set()
    page.on("request", lambda request: "/live/" in request.url and open_streams.add(request))
    for end in ("requestfinished", "requestfailed"):
        page.on(end, lambda request: open_streams.discard(request))

    def streams_come_to(count):
        wait_until(lambda: page.evaluate("true") and len(open_streams) == count, "the streams")

    page.goto(f"{server.url}/matches/{game.id}/")
    hears(page, game, "First")
    streams_come_to(1)
    page.evaluate(SET_HIDDEN, True)
    streams_come_to(0)
    game.tap({"type": "note", "text": "Unseen"})
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".now")).to_contain_text("Unseen")

    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    hears(page, game, "Back")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".commentary li")).to_have_count(4)

    game.make_private()
    expect(page.get_by_text("There is nothing here")).to_be_visible()


def test_a_page_updates_behind_a_proxy_that_buffers(server, game, new_page):
    class Buffering(BaseHTTPRequestHandler):
        def do_GET(self):
            headers = {"Last-Event-ID": self.headers["Last-Event-ID"]}
            try:
                answer = requests.get(server.url + self.path, headers=headers, timeout=60)
                self.send_response(answer.status_code)
                self.send_header("Content-Type", answer.headers["Content-Type"])
                self.end_headers()
                self.wfile.write(answer.content)
            except OSError:
                pass  # a stream, which never ends while the server runs

    with ThreadingHTTPServer(("127.0.0.1", 0), Buffering) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        page = new_page()
        page.goto(f"http://127.0.0.1:{proxy.server_port}/matches/{game.id}/")
        for text in ("First", "Second"):
            hears(page, game, text)
        expect(page.locator("#offline")).to_be_hidden()
        proxy.shutdown()


def test_a_page_updates_under_another_wsgi_server(server, game, new_page):
    script = (
        "import sys, waitress, flickroll.wsgi;"
        "waitress.serve(flickroll.wsgi.application, host='127.0.0.1', port=sys.argv[-1])"
    )
    with Server(server.folder, command=[sys.executable, "-c", script], PYTHONPATH=str(ROOT)) as own:
        page = new_page()
        page.goto(f"{own.url}/matches/{game.id}/")
        for text in ("First", "Second"):
            hears(page, game, text)
        assert page.errors == []


def test_the_middle_of_a_very_long_match_is_drawn_when_it_is_reached(server, game, new_page):
    notes = [{"type": "note", "text": f"Note {number}"} for number in range(2, 1200)]
    game.api.create(f"matches/{game.id}/events/", expected_version=1, events=notes)
    page = new_page()
    with page.expect_response(re.compile("/positions/")):
        page.goto(f"{server.url}/matches/{game.id}/?at=1000")
    expect(page.locator(".now")).to_contain_text("Note 1000")
    expect(page.locator(".position > *").first).to_be_attached()
    assert page.errors == []
