import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from clubs.services import rename_player
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.outlines import check_html_is_as_drawn
from tests.dashboard.support import MARKUP, with_their_tabs
from tests.support.browser import LAPTOP, PHONE
from tests.support.club import play, result
from tests.support.server import Server
from tests.support.statistics import simulated

expect.set_options(timeout=30_000)

SHARED_TABS = {
    *("box", "results", "fixtures", "grid", "finals", "leaders"),
    *("averages", "rivals", "matches", "records"),
}
SERIOUS_FINDINGS = """async (colours) => {
  const rules = { "color-contrast": { enabled: colours } };
  const { violations } = await axe.run({ resultTypes: ["violations"], rules });
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
CRAMPED = """() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  for (const card of document.querySelectorAll("#page :is(.card, .hero)")) {
    if (card.scrollWidth > card.clientWidth + 1) found.push(`spills: ${card.innerText}`);
  }
  for (const box of document.querySelectorAll("#page .table-wrap")) {
    if (box.querySelector(".ladder") && box.scrollWidth > box.clientWidth + 1) {
      found.push(`hides a column: ${box.ariaLabel}`);
    }
    const name = box.querySelector("tbody .name");
    const stays = name && getComputedStyle(name).position === "sticky";
    if (stays && box.scrollWidth > box.clientWidth && name.offsetWidth > 0.55 * box.clientWidth) {
      found.push(`names hide the figures: ${box.ariaLabel}`);
    }
  }
  return found.map((fault) => fault.slice(0, 80));
}"""
CHARTS_FIT = """() => [...document.querySelectorAll(".plot")].every((plot) =>
  Math.abs(plot.querySelector(".main-svg")?.clientWidth - plot.clientWidth) < 2)"""


def finish_drawing(page):
    expect(page.locator("#page h1")).to_be_visible()
    expect(page.locator(".replay.loading")).to_have_count(0)
    for chart in page.locator(".chart.waiting").element_handles():
        chart.scroll_into_view_if_needed()
        chart.wait_for_selector(".main-svg")
    page.wait_for_function(CHARTS_FIT)


def follow_link(page, address):
    page.evaluate("(address) => flickroll.go(address)", address)
    expect(page.locator("body")).not_to_have_class(re.compile("waiting"))
    page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 50))")


def without_repeats(addresses):
    """A tab that is the same in every game is opened for one of them."""

    def kind(address):
        found = re.match(r"/(\w+)/.*tab=(\w+)", address)
        return found.groups() if found and found[2] in SHARED_TABS else address

    return {kind(address): address for address in addresses}.values()


def faults_of(page, addresses, *, colours=True):
    """At both widths. Without `colours`, which are slow to check, one width is audited."""
    looks, faults = [(LAPTOP, "light"), (PHONE, "dark")], []
    for address in addresses:
        follow_link(page, address)
        for viewport, theme in looks:
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=theme)
            finish_drawing(page)
            found = page.evaluate(CRAMPED)
            if colours or viewport == PHONE:
                found += page.evaluate(SERIOUS_FINDINGS, colours)
            faults += [(address, theme, fault) for fault in found]
        looks.reverse()
        assert page.locator("#page img").count() == 0, address
        if colours:
            check_html_is_as_drawn(page)
    return faults


def test_every_page_at_both_widths_and_in_both_themes(live_server, client, busy, new_page):
    page, asked, dialogs = new_page(reduced_motion="reduce"), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    page.goto(live_server.url)
    finish_drawing(page)
    page.evaluate(AXE_SCRIPT)
    assert faults_of(page, without_repeats(with_their_tabs(client, busy.addresses))) == []
    assert page.errors == dialogs == []
    assert [url for url in asked if not url.startswith(f"{live_server.url}/")] == []


def test_all_four_quarters_fit_on_a_phone(live_server, organiser, club, players, new_page):
    rename_player(organiser, players[0], "Ada Featherstone")
    match = create_friendly(organiser, club, "footy", *players[:2])
    play(match, *simulated(match))
    settle()
    page = new_page(PHONE)
    page.goto(f"{live_server.url}/matches/{match.id}/")
    quarters = page.get_by_role("group", name="Period scores")
    expect(quarters).to_contain_text("Q4")
    assert quarters.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_a_fan_replays_a_match(live_server, busy, new_page):
    page, match = new_page(), busy.logged["hockey"]
    page.goto(f"{live_server.url}/matches/{match.id}/?at=20")
    finish_drawing(page)
    slider, now = page.get_by_role("slider"), page.locator(".now")
    expect(slider).to_have_value("19")
    expect(page.locator(".chart .annotation", has_text=f"{MARKUP} ahead")).to_have_count(1)

    position = page.locator(".position").inner_html()
    page.get_by_role("button", name="One event on").click()
    expect(page).to_have_url(re.compile(r"\?at=21$"))
    page.keyboard.press("End")
    expect(now).to_contain_text(MARKUP)
    assert page.locator(".position").inner_html() != position

    page.locator(".chart").first.scroll_into_view_if_needed()
    goal = page.locator(".chart .point").first.bounding_box()
    page.mouse.click(goal["x"] + goal["width"] / 2, goal["y"] + goal["height"] / 2)
    expect(page.locator(".line.score").first).to_have_attribute("aria-current", "true")
    moment = now.inner_text()
    page.wait_for_function("location.search === `?at=${flickroll.momentShown()}`")
    page.reload()
    expect(now).to_have_text(moment, use_inner_text=True)

    start = int(slider.input_value())
    page.get_by_role("button", name="Speed").click()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function(f"document.querySelector('[type=range]').value > {start + 1}")
    assert page.errors == []


def test_a_finished_replay_opens_with_play_on_the_field(live_server, busy, new_page):
    page = new_page()
    for match in busy.logged.values():
        page.goto(f"{live_server.url}/matches/{match.id}/")
        expect(page.locator(".position > *").first).to_be_visible()
        assert int(page.get_by_role("slider").input_value()) < 5


def test_a_fan_finds_a_player_and_goes_back(live_server, players, busy, new_page):
    page = new_page(PHONE)
    page.goto(live_server.url)
    page.get_by_role("searchbox").press_sequentially("cle")
    expect(page).to_have_url(f"{live_server.url}/?q=cle")
    page.locator(".rows").get_by_role("link", name="Cleo").click()
    expect(page).to_have_title("Cleo · Flickroll")
    page.get_by_role("link", name="Head to head", exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(["Head to head"])
    page.get_by_label("Compare with").select_option(label="Bram")
    expect(page).to_have_title("Cleo v Bram · Flickroll")
    page.go_back()
    expect(page.locator(".tabs [aria-current]")).to_have_text(["Head to head"])
    assert page.errors == []


def test_a_table_shows_while_plotly_is_still_on_its_way(live_server, busy, new_page):
    page, held = new_page(), []
    page.route("**/plotly.*.js", lambda route: held.append(route))
    with page.expect_request("**/plotly.*.js"):
        page.goto(f"{live_server.url}/seasons/{busy.seasons['footy'].id}/", wait_until="commit")
    expect(page.get_by_role("rowheader", name=MARKUP)).to_be_visible()
    assert page.evaluate("window.Plotly === undefined")
    held[0].continue_()
    expect(page.locator(".chart .annotation", has_text=MARKUP[:15])).to_be_visible()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def test_a_live_match_updates_in_place_and_no_script_is_fetched_twice(server, new_page):
    api = server.client()
    club = api.create("clubs/", name="Riverside")["id"]
    home, away = (api.create("players/", club=club, name=name)["id"] for name in ("Ada", "Bram"))
    match = api.create("matches/", club=club, game="hockey", home=home, away=away)["id"]

    def record(version, event):
        api.create(f"matches/{match}/events/", expected_version=version, events=[event])

    page, screen = new_page(), new_page()
    page.goto(f"{server.url}/matches/{match}/")
    screen.goto(f"{server.url}/clubs/{club}/screen/")
    expect(page.get_by_text("Not started yet")).to_be_visible()
    page.evaluate("window.neverReloaded = true")
    record(0, {"type": "period_start"})
    expect(page.locator(".badge.live")).to_be_visible()
    expect(screen.locator(".tile.live .points")).to_have_text(["0", "0"])
    record(1, {"type": "note", "text": "What a start"})
    expect(page.locator(".now")).to_contain_text("What a start")

    # Someone who is looking back is not dragged to the present.
    page.get_by_role("button", name="To the start").click()
    record(2, result(2, 1))
    expect(page.locator(".scoreline .score")).to_have_text("2–1")
    expect(screen.locator(".tile.just-ended .points")).to_have_text(["2", "1"])
    expect(page.locator(".commentary li")).to_have_count(3)
    expect(page.get_by_role("slider")).to_have_value("0")
    assert page.evaluate("window.neverReloaded")

    page.goto(f"{server.url}/players/{home}/")
    expect(page.locator(".main-svg").first).to_be_visible()
    page.goto(f"{server.url}/players/{away}/")
    expect(page.locator(".main-svg").first).to_be_visible()
    scripts = page.evaluate("""performance.getEntriesByType("resource")
        .filter(({ initiatorType }) => initiatorType === "script")
        .map(({ name, transferSize }) => [name, transferSize])""")
    assert any("plotly" in name for name, _ in scripts)
    assert [name for name, size in scripts if size] == []
    assert page.errors == screen.errors == []
