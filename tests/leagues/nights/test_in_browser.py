"""A club night, a dispute and the finals, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.leagues.running import Running
from tests.support.browser import PHONE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def phone_of(new_page, live_server, client):
    def sign_in(user, path):
        client.cookies.clear()
        client.force_login(user)
        page = new_page(PHONE, base_url=live_server.url)
        cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([cookie | {"url": live_server.url}])
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    return sign_in


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.errors == []


def save_in_row(page, row, scores):
    for name, score in scores.items():
        row.get_by_label(f"{name}’s score").fill(score)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_night_takes_a_result_and_a_late_arrival(api, club, organiser, phone_of):
    run = Running(api, club, 5)
    page = phone_of(organiser, f"/organise/seasons/{run.id}/night/")
    for name in ("Ada", "Bram"):
        page.get_by_label(name).check()
    press(page, "Plan the night")
    save_in_row(page, page.locator(".wave.current"), {"Ada": "2", "Bram": "1"})
    assert run.points()["Ada"] == 3
    page.get_by_label("Cleo").check()
    press(page, "Plan the rest again")
    page.reload()
    expect(page.locator(".wave")).to_have_count(3)
    expect(page.locator(".wave.current")).to_contain_text("Scorer:")
    press(page, "Sheet with QR codes")
    expect(page.locator("svg.qr")).to_have_count(2)


def test_players_dispute_a_result_and_the_organiser_settles_it(api, club, organiser, phone_of):
    run = Running(api, club, 2, needs_confirmation=True)
    ada = phone_of(run.account("Ada"), "/account/matches/")
    save_in_row(ada, ada.locator(".match-row"), {"Ada": "2", "Bram": "1"})
    expect(ada.get_by_role("button", name="Confirm")).to_have_count(0)
    bram = phone_of(run.account("Bram"), "/account/matches/")
    press(bram, "Enter a different result")
    bram.get_by_label("Bram", exact=True).fill("3")
    press(bram, "Save result")
    assert run.status("Ada Bram") == "disputed"
    press(phone_of(organiser, f"/organise/seasons/{run.id}/results/"), "Accept")
    assert run.points() == {"Ada": 3, "Bram": 0}


def test_finals_run_through_a_shoot_out_and_a_late_correction(api, club, organiser, phone_of):
    run = Running(api, club, 3)
    run.favourites_win()
    page = phone_of(organiser, f"/organise/seasons/{run.id}/finals/")

    def enter(link, **boxes):
        if link:
            press(page, link)
        for name, score in boxes.items():
            page.locator(f"[name={name}]").fill(score)
        press(page, "Save result")

    press(page, "Set up the finals")
    enter("Enter result", home="2", away="2")
    enter(None, shootout_home="4", shootout_away="3")
    enter("Enter result", home="0", away="1")
    expect(page.locator(".champion")).to_contain_text("Bram")
    enter("Correct", shootout_away="5")
    assert run.champion() == "Bram"
    press(page, "Void it and go ahead")
    assert (run.champion(), run.pair("final")) == (None, "Ada Cleo")
