import re
import threading
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from clubs.services import change_club
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.support import MARKUP, links_in, page_at, poll
from tests.support.club import play, result
from tests.support.routes import MARK, BusyClub, all_routes

expect.set_options(timeout=30_000)


def words_in(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html.partition("<body")[2])).split())


def line_on(client, address):
    """The line that a fan finds by following the link on the page at `address`."""
    (share,) = (link for link in links_in(page_at(client, address)["content"]) if "/share/" in link)
    return unescape(re.search(r'id="line" value="([^"]*)"', client.get(share).text)[1])


def test_a_fan_finds_the_line_for_a_table_a_bracket_and_a_score(client, busy, club):
    def shown(address):
        line = line_on(client, address)
        assert "\n" not in line
        assert "<img" not in line
        html = client.get(unescape(re.search(r'src="http://testserver([^"]+)"', line)[1])).text
        assert "<img" not in html
        assert "Simulated" in html
        return html

    season = f"/seasons/{busy.seasons['hockey'].id}/"
    table = words_in(shown(season))
    assert MARKUP in table
    assert "Pts" in table
    assert "Latest results" not in table
    assert 'class="bracket"' in shown(f"{season}?tab=finals")
    assert "3–1" in words_in(shown(f"/matches/{busy.score_only.id}/"))
    play(busy.logged["hockey"], result(20, 0))
    assert "It is not the result" in shown(f"/matches/{busy.logged['hockey'].id}/")
    scores = shown(f"/clubs/{club.id}/")
    assert f'href="/matches/{busy.live.id}/"' in scores
    assert "Latest results" in scores


def test_only_embeds_may_be_framed_and_they_are_the_same_for_all(client, organiser):
    world = BusyClub(organiser, public=True)
    pages = [r for r in all_routes() if r.reads and not re.match(r"api/|\^|_dash", r.pattern)]
    addresses = [route.address(world.ids) for route in pages if ":secret>" not in route.pattern]
    embeds = [address for address in addresses if address.startswith("/embed/")]
    for_fans = [client.get(address).text for address in embeds]
    client.force_login(organiser)
    framed = [a for a in addresses if client.head(a).get("X-Frame-Options") != "DENY"]
    assert framed == embeds != []
    assert [client.get(address).text for address in embeds] == for_fans
    assert all(MARK in text for text in for_fans)

    change_club(organiser, world.club, public=False)
    missing = client.get("/embed/clubs/999999/")
    for address in embeds:
        answer = client.get(address)
        assert (answer.status_code, answer.text) == (404, missing.text)
        assert poll(client, address).status_code == 404
        assert "iframe" not in client.get(address.replace("embed", "share")).text


@pytest.fixture
def own_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_score_stays_live_on_another_site_until_the_club_turns_private(
    live_server, organiser, club, players, new_page, own_site, tmp_path, settings
):
    settings.PUBLIC_URL = live_server.url
    match = create_friendly(organiser, club, "hockey", *players[:2])
    play(match, {"type": "period_start"})
    settle()
    page = new_page()
    page.goto(f"{live_server.url}/share/matches/{match.id}/")
    line = page.get_by_label("The line to paste")
    expect(line).not_to_have_value(re.compile('height="480"'))
    (tmp_path / "index.html").write_text(f"<meta charset=utf-8>{line.input_value()}", "utf-8")

    page.goto(own_site)
    frame = page.frame_locator("iframe")
    expect(frame.locator(".score")).to_have_text("0–0")
    assert frame.locator("html").evaluate("(root) => root.scrollHeight <= innerHeight")
    play(match, result(2, 1))
    expect(frame.locator(".score")).to_have_text("2–1")
    assert page.errors == []
    change_club(organiser, club, public=False)
    expect(frame.locator("body")).to_contain_text("Not available")
