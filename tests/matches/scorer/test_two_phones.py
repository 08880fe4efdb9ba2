"""Two phones on one match of a real server, used at random and dropped from the network."""

from datetime import UTC, datetime
from random import Random

import pytest
from playwright.sync_api import expect

from tests.matches.scorer.conftest import SMALL_PHONE
from tests.matches.scorer.phone import Phone
from tests.support.server import Server, wait_until

MOVES = 45
# Runs in the page. An event that was listed as saved may leave the list only at the scorer's own
# tap, or with the notice that says so. Events are told apart by the scorer's own words and times.
WATCH = """
window.unannounced = [];
window.announced = 0;
let saved = [], acting = false;
addEventListener("click", ({ target }) => {
  acting = !target.closest("button")?.textContent.includes("Keep the server");
  setTimeout(() => (acting = false));
}, true);
new MutationObserver(() => {
  if (document.querySelector(".disagreement") || !document.getElementById("saving")) return;
  const rows = [...document.querySelectorAll("#recent button")];
  const said = (row) => row.children[0].textContent + row.children[1].textContent;
  const left = rows.map(said);
  const gone = saved.filter((row) => !left.includes(row) || !left.splice(left.indexOf(row), 1));
  if (gone.length && !acting) {
    if (document.getElementById("cancelled")) window.announced++;
    else window.unannounced.push(...gone);
  }
  // The list holds 40, so the oldest go unwatched.
  const listed = rows.slice(0, 25).filter((row) => row.className !== "waiting").map(said);
  // A correction that is not sent yet rewords saved rows, and those words were never saved.
  const unsent = /waiting|Saving/.test(document.getElementById("saving").textContent);
  const stillListed = (row) => listed.includes(row) && listed.splice(listed.indexOf(row), 1);
  saved = unsent ? saved.filter(stillListed) : listed;
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""
# Found and pressed in one step, as the other phone may change the buttons at any moment.
PRESS = """([selector, share]) => {
  const found = [...document.querySelectorAll(selector)].filter((each) => !each.disabled);
  const chosen = found[Math.floor(share * found.length)];
  chosen?.click();
  return chosen?.textContent ?? null;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        running.api = running.client()
        yield running
        assert "Traceback" not in running.output


class RandomScorer(Phone):
    def __init__(self, page, rng):
        super().__init__(page, None)
        self.rng, self.online = rng, True

    def any(self, selector):
        return self.page.evaluate(PRESS, [selector, self.rng.random()])

    def answer(self):
        """Deal with a question or a notice, if there is one."""
        if self.any(".disagreement .choices .tap"):
            return True
        if told := self.any("#cancelled .tap"):
            self.any("#sheet[open] .history button")
            self.finish_with_the_sheet()
        return told

    def finish_with_the_sheet(self):
        self.any("#sheet[open] .choices .tap")
        self.any("#sheet[open] header .tap")

    def play(self):
        self.any(":is(.faces, .outcomes) .tap, .panel .huge")

    def undo(self):
        self.any("#undo")

    def correct(self):
        self.any("#recent li:not(:last-child) button")
        self.any("#sheet[open] .choices .tap")
        if self.page.locator("#bar .primary").count():
            self.play()
            self.any("#bar .primary")
        self.finish_with_the_sheet()
        if self.page.locator("#bar .primary").count():
            self.any("#bar .tap:nth-child(2)")

    def pause(self):
        self.any("#clock")

    def drop_or_return(self):
        self.online = not self.online
        self.offline(not self.online)

    def move(self):
        moves = [self.play, self.undo, self.correct, self.pause, self.drop_or_return]
        self.answer()
        self.rng.choices(moves, [10, 2, 3, 1, 3])[0]()

    def shows(self):
        parts = "#saving", "#home-points", "#away-points", "#recent"
        return [self.page.locator(part).text_content() for part in parts]

    def seconds_left(self):
        minutes, seconds = self.page.locator("#clock > span").text_content().split(":")
        return int(minutes) * 60 + int(seconds)


@pytest.mark.parametrize(
    ("seed", "game", "detail"), [(1, "footy", "key"), (2, "footy", "full"), (3, "hockey", "full")]
)
def test_they_end_on_one_score_and_clock_with_nothing_lost_unannounced(
    server, new_page, seed, game, detail
):
    api, rng = server.api, Random(seed)
    club = api.create("clubs/", name=f"Club {seed}", public=False)["id"]
    home, away = (api.create("players/", club=club, name=name)["id"] for name in ("Ada", "Bram"))
    rules = {"detail": detail, "period_minutes": 30}
    match = api.create("matches/", club=club, game=game, home=home, away=away, rules=rules)["id"]
    key = api.get(f"matches/{match}/scoring-link/").json()["key"]
    phones = [RandomScorer(new_page(SMALL_PHONE), rng) for _ in range(2)]
    phones[1].page.clock.set_system_time(datetime(2019, 5, 1, tzinfo=UTC))
    for phone in phones:
        phone.page.add_init_script(WATCH)
        phone.page.goto(f"{server.url}/score/{match}/?key={key}")
        phone.sees("All saved", "#saving")

    def agree():
        for phone in phones:
            phone.any(".disagreement .choices .tap")
        first, second = (phone.shows() for phone in phones)
        return first == second and first[0] == "All saved" and first

    def settle():
        for phone in phones:
            phone.online = True
            phone.offline(False)
        return wait_until(agree, "the phones to agree", seconds=30)

    for _ in range(3):
        for _ in range(MOVES // 3):
            rng.choice(phones).move()
        settle()
    # Whatever chance did, one loss is certain, so the watch is known to have been watching.
    for event in ({"type": "note", "text": "Soon gone"}, {"type": "undo"}):
        version = api.get(f"matches/{match}/state/").json()["version"]
        api.create(f"matches/{match}/events/", expected_version=version, events=[event])
        for phone in phones:
            listed = expect(phone.page.locator("#recent").get_by_text("Soon gone"))
            listed.to_have_count(int(event["type"] == "note"))
        shown = settle()

    state = api.get(f"matches/{match}/state/").json()
    assert shown[1:3] == [str(state["score"][side]["points"]) for side in ("home", "away")]
    assert phones[0].page.evaluate("announced") > 0
    assert [phone.page.evaluate("unannounced") for phone in phones] == [[], []]

    def same_clock():
        answer = api.get(f"matches/{match}/clock/").json()
        clock, shown = answer["clock"], [phone.seconds_left() for phone in phones]
        left = 1800 - clock["elapsed"] - (answer["now"] - clock["since"] if clock["since"] else 0)
        return all(-1 < each - left < 1.5 for each in shown)

    wait_until(same_clock, "the clocks to agree", seconds=10)
    if not phones[0].page.locator('#clock[aria-pressed="true"]').count():
        phones[0].pause()
    phones[1].sees("Paused", "#clock")
    expect(phones[1].page.locator("#clock")).to_have_text(phones[0].page.text_content("#clock"))
    for phone in phones:
        assert not [error for error in phone.page.errors if not phone.is_expected(error)]


def test_the_scorer_opens_with_no_server_and_sends_when_it_is_back(server, new_page):
    api = server.api
    club = api.create("clubs/", name="Away day", public=False)["id"]
    home, away = (api.create("players/", club=club, name=name)["id"] for name in ("Ada", "Bram"))
    sides = {"club": club, "home": home, "away": away}
    match = api.create("matches/", game="footy", rules={"detail": "key"}, **sides)["id"]
    key = api.get(f"matches/{match}/scoring-link/").json()["key"]
    phone = Phone(new_page(SMALL_PHONE), None)
    page = phone.page
    page.goto(f"{server.url}/score/{match}/?key={key}")
    phone.press("Start the")
    phone.roll("home goal")
    phone.sees("All saved", "#saving")
    wait_until(lambda: page.evaluate("caches.match('/score/').then(Boolean)"), "the copies")
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")

    server.stop()
    session.send("Network.clearBrowserCache")
    page.goto(f"{server.url}/score/")
    page.get_by_role("link", name="Ada v Bram").click()
    phone.sees("6", "#home-points")
    phone.sees("1st quarter", "#clock")
    phone.roll("away behind")
    page.reload()
    phone.sees("Offline · 1 waiting", "#saving")
    server.start()
    phone.sees("All saved", "#saving")
    assert api.get(f"matches/{match}/").json()["score"]["away"]["points"] == 1

    api.delete(f"matches/{match}/scoring-link/")
    assert page.reload().status == 403
    assert not page.evaluate(f"caches.has('/score/{match}/')")
