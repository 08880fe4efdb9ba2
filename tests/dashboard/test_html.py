"""Pages as the server sends them, before any script has run."""

import re
from html import unescape
from xml.etree import ElementTree

from playwright.sync_api import expect

from clubs.services import change_club
from dashboard.charts import chart
from dashboard.markup import to_html
from dashboard.parts import element, widget
from leagues.seasons.schedule import schedule
from stats.worker import settle
from tests.dashboard.support import MARKUP
from tests.support.browser import PHONE
from tests.support.seasons import beat, season_of


def preview_of(client, address):
    found = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', client.get(address).text)
    return {name: unescape(value) for name, value in found}


def test_text_stays_text_wherever_it_goes():
    text = f"\"'{MARKUP}&amp;"
    nodes = [
        element("A", [text, 3.0, None], title=text, style={"--share": text}),
        widget("Menu", label=text, options=[[text, text]], chosen=text),
        widget("Search", label=text, query=text),
        chart([{"x": [text], "y": [1], "mode": "markers", "text": [text]}], alt=text),
        chart([{"type": "bar", "x": [text], "y": [1]}], alt=text),
    ]
    for written in map(to_html, nodes):
        assert "<img" not in written
        assert "\"'" not in written
        assert text in unescape(written)


def test_a_sketch_puts_each_point_where_its_axes_say():
    steps = {"x": [0, 5, 10], "y": [1, 3, None], "mode": "lines+markers", "line": {"shape": "hv"}}
    layout = {"xaxis": {"range": [0, 10]}, "yaxis": {"range": [4, 0], "dtick": 2}}
    drawn = ElementTree.fromstring(chart([steps], layout, alt="")["props"]["sketch"])
    assert [path.get("d") for path in drawn.iter("path")] == ["M0.0,25.0 50.0,25.0 50.0,75.0"]
    dots = [(dot.get("cx"), dot.get("cy")) for dot in drawn.iter("circle")]
    assert dots == [("0.0%", "25.0%"), ("50.0%", "75.0%")]
    labels = {text.text: text.get("y") for text in drawn.iter("text") if text.get("dx")}
    assert labels == {"0": "0.0%", "2": "50.0%", "4": "100.0%"}


def test_a_link_shows_its_leader_or_its_score_and_nothing_private(client, organiser, club, players):
    ada, _, cleo, _ = players
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    match = beat(season, ada, 3, 1, cleo)
    settle()
    addresses = [f"/seasons/{season.id}/", f"/clubs/{club.id}/", f"/matches/{match.id}/"]
    table, home, result = (preview_of(client, address) for address in addresses)
    assert table["description"].startswith("Ada leads ")
    assert table["url"] == f"http://testserver/seasons/{season.id}/"
    assert home["description"].startswith("Tuesday League: Ada leads ")
    assert result["title"] in ("Ada 3–1 Cleo", "Cleo 1–3 Ada")
    assert re.fullmatch(r"Full time · Round \d · [\w ]+\. \w+ \d–\d \w+\.", result["description"])
    assert preview_of(client, f"/players/{ada.id}/")["description"].startswith("Rating: ")
    addresses += [f"/seasons/{season.id}/day/", f"/players/{ada.id}/calendar/"]
    day, calendar = (preview_of(client, address) for address in addresses[3:])
    assert day["description"] == "No matches are being called yet."
    assert calendar["title"] == "Calendar · Ada at Riverside"

    club.simulated = True
    club.save()
    for address in addresses:
        assert preview_of(client, address)["description"].count("Simulated data") == 1

    change_club(organiser, club, public=False)
    assert [preview_of(client, address) for address in addresses] == [{}] * 5
    client.force_login(organiser)
    assert [preview_of(client, address) for address in ("/", *addresses)] == [{}] * 6


def test_a_page_is_read_and_used_before_dash_arrives(live_server, busy, new_page):
    page = new_page(PHONE, java_script_enabled=False)
    page.goto(f"{live_server.url}/matches/{busy.logged['footy'].id}/")
    expect(page.locator(".scoreline")).to_contain_text(MARKUP)
    worm = page.get_by_role("img", name="Score worm")
    expect(worm.locator("text", has_text=f"{MARKUP} ahead")).to_be_visible()
    expect(page.get_by_role("rowheader", name="Kicks", exact=True)).to_be_visible()

    page, held = new_page(PHONE), []
    page.route("**/_dash-layout", lambda route: held.append(route))
    with page.expect_request("**/_dash-layout"):
        page.goto(live_server.url)
    page.get_by_role("searchbox").press_sequentially("cl")
    held[0].continue_()
    expect(page).to_have_url(f"{live_server.url}/?q=cl")
    page.keyboard.type("e")
    expect(page).to_have_url(f"{live_server.url}/?q=cle")
    assert page.errors == []


def test_a_line_of_thousands_of_points_is_drawn_with_fewer_and_keeps_its_peaks():
    ups = [5] * 20_001
    ups[7001], ups[13_002] = 10, 0
    layout = {"xaxis": {"range": [0, 20_000]}, "yaxis": {"range": [0, 10]}}
    drawn = chart([{"x": list(range(20_001)), "y": ups}], layout, alt="")["props"]["sketch"]
    points = re.search(r' d="M([^"]+)"', drawn)[1].split()
    assert len(points) < 1100
    assert (points[0], points[-1]) == ("0.0,50.0", "100.0,50.0")
    assert [each for each in points if not each.endswith(",50.0")] == ["35.0,0.0", "65.0,100.0"]
