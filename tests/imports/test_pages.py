"""The import and log pages, as an organiser uses them on a phone."""

import pytest
from playwright.sync_api import expect

from matches.services import create_friendly
from tests.imports.sheets import workbook
from tests.support.browser import PHONE
from tests.support.club import account_for
from tests.support.seasons import points_by_name, season_of

MARKUP = "<img src=x onerror=alert(1)>"


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.fixture
def page(new_page, live_server, client, organiser):
    client.force_login(organiser)
    page = new_page(PHONE, base_url=live_server.url)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    page.context.add_cookies([cookie | {"url": live_server.url}])
    return page


def test_a_messy_workbook_is_mapped_mended_and_imported(page, organiser, club, players):
    season = season_of(organiser, club, players[:2], "footy")
    book = workbook(
        [
            ["Day", "Us", "Them", "Ours", "Theirs", "Crowd"],
            ["03/04/2027", "ada", "Bramm", 12.1, 9.15, 4],
            ["31/02/2027", "Bram", MARKUP, 8.11, 7.12, 6],
        ]
    )
    page.goto(f"/organise/seasons/{season.id}/files/")
    file = {"name": "results.xlsx", "mimeType": "application/octet-stream", "buffer": book}
    page.get_by_label("Choose a spreadsheet").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Ours").select_option("home_score")
    page.get_by_label("Theirs").select_option("away_score")
    press(page, "Check again")
    page.get_by_text("12.10", exact=True).click()
    page.get_by_label("is not a day in the calendar").fill("28/02/2027")
    press(page, "Check again")
    expect(page.get_by_text(MARKUP, exact=True)).to_be_visible()
    expect(page.get_by_text("day first, as the file shows")).to_be_visible()
    assert not season.fixtures.exists()
    page.get_by_role("group", name="Who is “Bramm”?").get_by_text("Bram", exact=True).click()
    press(page, "Import")
    expect(page.get_by_text("Imported 2 matches")).to_be_visible()
    assert points_by_name(season) == {"Ada": 4, "Bram": 4, MARKUP: 0}
    assert page.errors == []


def test_a_typed_log_is_mended_and_recorded(page, organiser, club, players):
    match = create_friendly(organiser, club, "footy", *players[:2])
    page.goto(f"/organise/matches/{match.id}/log/")
    page.get_by_label("Type or paste").fill("start\nAda keep kf screemer goal")
    press(page, "Check the log")
    expect(page.get_by_role("alert")).to_contain_text("Line 2, column 13")
    page.get_by_label("Type or paste").fill("start\nAda keep kf screamer goal")
    press(page, "Check the log")
    press(page, "Save it")
    match.refresh_from_db()
    assert match.score["home"]["points"] == 6


@pytest.mark.parametrize(
    ("posted", "words"),
    [
        ({}, "Choose a file"),
        ({"carried": "not base64"}, "Choose a file"),
        ({"text": "Ada 2-1 Bram"}, "Ready to import"),
        ({"text": "Ada 2-1 Bram", "name:Ada": "Nobody", "import": ""}, "neither the file nor"),
        ({"text": "Ada,Bram,1,0", "column:1": "home", "column:2": "home"}, "the same meaning"),
    ],
)
def test_the_page_saves_nothing_until_it_is_right(client, organiser, club, posted, words):
    season = season_of(organiser, club, [])
    client.force_login(organiser)
    assert words in client.post(f"/organise/seasons/{season.id}/files/", posted).text
    assert not season.fixtures.exists()


def test_a_player_cannot_use_the_import_page(client, organiser, club, players):
    season = season_of(organiser, club, players)
    client.force_login(account_for(players[0]))
    posted = {"text": "Ada 2-1 Bram", "import": ""}
    assert client.post(f"/organise/seasons/{season.id}/files/", posted).status_code == 403
