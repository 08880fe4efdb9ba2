"""Pages that are ordinary Dash apps: the docs' example, and Explore in a browser."""

import ast
import json
import re
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import expect

from clubs.models import Club
from clubs.services import rename_player
from dashboard.interactive.views import routes
from flickroll.urls import urlpatterns as site
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.support import MARKUP
from tests.dashboard.test_html import preview_of
from tests.stats.conftest import make_season  # noqa: F401
from tests.stats.plays.conftest import frame, played_season  # noqa: F401
from tests.support.browser import LAPTOP, PHONE
from tests.support.club import play, result
from tests.support.needs import ROOT
from tests.support.statistics import simulated

expect.set_options(timeout=30_000)

LONG = "Maximilian-Alexander O'Brien-Papadopoulos"
# The site with the docs' page added, for `settings.ROOT_URLCONF`.
urlpatterns = []
SEARCH = {
    "output": "found.children",
    "outputs": {"id": "found", "property": "children"},
    "inputs": [{"id": "text", "property": "value", "value": "d"}],
    "changedPropIds": ["text.value"],
}


@pytest.fixture
def example(settings, club, players):
    page = (ROOT / "docs/explore.md").read_text(encoding="utf-8")
    module = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module)
    urlpatterns[:] = [*routes("clubs/<int:pk>/finder/", module["app"]), *site]
    settings.ROOT_URLCONF = __name__
    address = f"/clubs/{club.id}/finder/"

    def call(client, body):
        text = body if isinstance(body, bytes) else json.dumps(body)
        return client.post(f"{address}_dash-update-component", text, "application/json")

    return SimpleNamespace(address=address, call=call)


def test_a_contributors_page_is_for_those_who_may_read_its_club(example, organiser):
    member, fan = Client(), Client()
    member.force_login(organiser)

    def statuses(client):
        parts = ("", "_dash-layout", "_dash-dependencies")
        answers = [*(client.get(example.address + p) for p in parts), example.call(client, SEARCH)]
        return {answer.status_code for answer in answers}

    assert example.call(fan, SEARCH).json()["response"]["found"]["children"] == "Ada, Dov"
    assert statuses(fan) == {200}
    Club.objects.update(public=False)
    assert (statuses(member), statuses(fan)) == ({200}, {404})
    with pytest.raises(ValueError, match="must name the club"):
        routes("finder/", None)


def test_what_is_no_callback_is_refused(example, client):
    slot = SEARCH["inputs"][0]
    changes = [
        {"output": "other.children"},
        *({"outputs": each} for each in ([], [SEARCH["outputs"]], {"id": {}, "property": "x"})),
        *({"inputs": each} for each in ([], [slot, slot], [[slot]], [slot | {"id": {"a": 1}}], 3)),
        {"state": [slot]},
        {"changedPropIds": ["{.value"]},
    ]
    for body in (b"", b"[" * 5000, b"\xff", *(SEARCH | change for change in changes)):
        assert example.call(client, body).status_code == 400, body


def test_no_private_attribute_of_dash_or_plotly_is_used():
    """The dashboard is where they are used, and it reads no underscored name but its own."""
    for file in (ROOT / "dashboard").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr):
                is_own = getattr(node.value, "id", "") in ("self", "cls")
                assert is_own or node.attr in ("_asdict", "_replace"), (file, node.attr)
            if isinstance(node, ast.ImportFrom) and re.match("dash\\b|plotly", node.module):
                names = [*node.module.split("."), *(alias.name for alias in node.names)]
                assert not any(name.startswith("_") for name in names), (file, names)
    for file in (ROOT / "dashboard").rglob("*.js"):
        assert not re.findall(r"\._[a-z]\w*|_dashprivate", file.read_text(encoding="utf-8")), file


def test_a_club_of_scores_alone_is_not_offered_explore(client, club, make_season):  # noqa: F811
    season, matches = make_season()
    play(matches[0], result(2, 1))
    settle()
    assert "/explore/" not in client.get(f"/seasons/{season.id}/").text
    assert "No plays yet" in client.get(f"/clubs/{club.id}/games/hockey/explore/_dash-layout").text
    assert client.get(f"/clubs/{club.id}/games/chess/explore/").status_code == 404


def test_explore_arrives_with_its_answer(client, api, club, played_season):  # noqa: F811
    played_season("hockey", 1)
    address, query = f"/clubs/{club.id}/games/hockey/explore/", {"split": "player"}
    answer = api.get(f"/api/v1{address}", query).json()
    html = client.get(address, query).text
    assert answer["groups"]
    for group in answer["groups"]:
        assert re.search(rf">{group['label']}</td>((?!<tr).)*>{group['n']:,}</td></tr>", html)
    assert re.search(r'og:description" content="[^"]+, by player\. \d', html)
    assert "cannot be “nonsense”" in client.get(address, {"measure": "nonsense"}).text


def test_explore_says_which_plays_its_answer_is_of(
    client,
    api,
    organiser,
    club,
    players,
    played_season,  # noqa: F811
):
    played_season("footy", 2)
    short = create_friendly(organiser, club, "footy", *players[:2], {"periods": 1})
    play(short, *simulated(short))
    settle()
    address = f"/clubs/{club.id}/games/footy/explore/"
    # "Late on" is not the first period because of one short friendly.
    assert preview_of(client, address)["description"].startswith("Only: Period 4. ")

    query = f"?measure=plays&period=1&player={players[0].id}&player={players[1].id}"
    plays = frame(api, f"clubs/{club.id}/plays.csv").query("period == 1")
    theirs = plays[plays.name.isin(["Ada", "Bram"])]
    assert api.get(f"/api/v1{address}{query}").json()["total"]["n"] == len(theirs)
    assert preview_of(client, address + query)["description"] == (
        "Only: Player: Ada, Bram · Period 1. Number of plays, by player. "
        f"{len(theirs)} in {theirs.match.nunique()} logged matches."
    )


def query_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def middle_of(page, selector):
    page.locator(selector).first.scroll_into_view_if_needed()
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_explore_in_a_browser(live_server, new_page, api, organiser, club, players, played_season):  # noqa: F811
    rename_player(organiser, players[0], MARKUP)
    rename_player(organiser, players[1], LONG)
    season, _ = played_season("hockey", 4)
    page = new_page(LAPTOP)

    def check_shows_its_address():
        route = f"/api/v1/clubs/{club.id}/games/hockey/explore/"
        total = api.get(route, query_of(page)).json()["total"]["n"]
        expect(page.locator("#shown")).to_contain_text(re.compile(f" of {total:,}$"))
        return total

    page.goto(f"{live_server.url}/seasons/{season.id}/")
    page.get_by_role("link", name="Explore").click()
    expect(page.locator("#bars .annotation-text").filter(has_text=MARKUP[:20])).to_be_visible()
    page.get_by_role("link", name="Where is the ball lost?").click()
    expect(page.locator("#summary h2")).to_have_text("Ball lost, by zone")
    everything = check_shows_its_address()

    page.mouse.click(*middle_of(page, "#bars .annotation:has-text('Their half')"))
    page.wait_for_url(re.compile("zone=their_half"))
    in_their_half = check_shows_its_address()

    x, y = middle_of(page, "#field")
    page.mouse.move(x, y - 60)
    page.mouse.down()
    page.mouse.move(x + 90, y + 60, steps=4)
    page.mouse.up()
    page.wait_for_url(re.compile("square=[FG]"))
    assert 0 < check_shows_its_address() < in_their_half < everything

    page.go_back()
    expect(page.locator("#shown")).to_contain_text(f"of {in_their_half:,}")
    page.get_by_role("group", name="State of the score").get_by_role("button").click()
    page.get_by_role("option", name="Level").click()
    page.keyboard.press("Escape")
    page.wait_for_url(re.compile("state=level"))
    page.get_by_role("button", name="Older").click()
    expect(page.locator("#shown")).to_contain_text("9–")
    assert query_of(page).keys() == {"measure", "split", "zone", "state", "page"}

    shown = page.locator("#shown").inner_text()
    page.set_viewport_size(PHONE)
    page.goto(f"{page.url}&zoen=1")
    expect(page.locator("#shown")).to_have_text(shown)
    expect(page.get_by_text("no filter called “zoen”")).to_be_visible()
    expect(page.locator("#field .point").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    # Dash's hidden input only hands the focus on to its dropdown, as the next lines show.
    assert Axe().run(page, {"exclude": [".dash-dropdown-focus-target"]}).generate_snapshot() == ""
    page.locator("#questions a").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#measure")).to_be_focused()

    assert page.errors == []
    unanswered = page.get_by_text("The server did not answer")
    page.route("**/_dash-update-component*", lambda route: route.abort())
    page.get_by_role("button", name="Newer").click()
    expect(unanswered).to_be_visible()
    page.unroute_all()
    page.get_by_role("button", name="Newer").click()
    expect(unanswered).to_be_hidden()
    page.errors.clear()

    page.get_by_role("link", name="Replay").first.click()
    page.wait_for_url(re.compile(r"/matches/\d+/\?at=\d+"))
    assert page.errors == []
