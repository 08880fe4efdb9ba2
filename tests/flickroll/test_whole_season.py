"""An organiser with only a phone takes an empty install to a crowned champion."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.club import PASSWORD
from tests.support.server import Server, wait_until

# Ada and Bram finish level on everything, and Cleo is third.
LAST_WEEK = "Ada 1-1 Bram\nAda 2-0 Cleo\nBram 2-0 Cleo"
PATIENCE = 60_000


class Organiser:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE)

    def press(self, name, role="button", within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role(role, name=name, exact=True).first.click()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def follow(self, name):
        self.press(name, "link")

    def fill(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(text)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible(timeout=PATIENCE)


def test_from_an_empty_install_to_a_crowned_champion(tmp_path, new_page):
    page = new_page(PHONE)
    organiser = Organiser(page)
    with Server(tmp_path) as server:
        link = wait_until(
            lambda: re.search(r"http\S+/account/start/\S+", server.output), "the link"
        )
        page.goto(link[0])
        for name, text in {"username": "kim", "password": PASSWORD, "again": PASSWORD}.items():
            page.locator(f"[name={name}]").fill(text)
        page.get_by_label(re.compile("Club.s name")).fill("Riverside")
        page.get_by_label("Time zone").select_option("Europe/London")
        organiser.press("Start the club")

        page.get_by_label("Subbuteo Hockey").check()
        organiser.fill({"League’s name": "Tuesday League", "First season’s name": "2027"})
        organiser.press("Start the league")

        for tab in page.get_by_role("navigation", name="Season").get_by_role("link").all():
            expect(tab).to_be_in_viewport(ratio=1)

        organiser.follow("Import a spreadsheet")
        organiser.fill({"Or paste results": LAST_WEEK})
        organiser.press("Preview")
        organiser.press("Import")

        organiser.follow("Players")
        organiser.fill({"New players": "Dov"})
        organiser.press("Enter them")
        organiser.follow("Schedule")
        organiser.fill({"First round’s date": "2027-03-23", "Time": "19:30"})
        organiser.press("Draw the schedule")
        organiser.sees("Added 3 matches.")
        organiser.sees("Tue 30 Mar 2027, 19:30")

        organiser.follow("Finals")
        page.get_by_label("Knock-out", exact=True).check()
        organiser.fill({"Players in a knock-out": "2"})
        organiser.press("Set up the finals")

        organiser.follow("Club night")
        for player in ("Ada", "Bram", "Cleo", "Dov"):
            page.get_by_label(player, exact=True).check()
        organiser.press("Plan the night")
        for winner in ("Ada", "Bram", "Cleo"):
            match = page.get_by_role("form", name=re.compile(f"{winner} v Dov|Dov v {winner}"))
            match.get_by_label(f"{winner}’s score").fill("3")
            match.get_by_label("Dov’s score").fill("1")
            organiser.press("Save", within=match)

        organiser.follow("Finals")
        organiser.sees("Ada and Bram are level on everything")
        organiser.follow("Record a decider")
        page.get_by_label("Position 1").select_option(label="Ada")
        page.get_by_label("Position 2").select_option(label="Bram")
        organiser.press("Record the decider")

        organiser.follow("Go to the finals")
        organiser.follow("Enter result")
        organiser.fill({"Ada": "1", "Bram": "2"})
        organiser.press("Save result")
        organiser.follow("Overview")
        organiser.sees("Bram is the champion")
        # The final leaves the table as it was.
        expect(page.locator("tbody th")).to_have_text(["Ada", "Bram", "Cleo", "Dov"])
        expect(page.locator("tbody .key")).to_have_text(["7", "7", "3", "0"])

        fan = new_page(PHONE)
        fan.goto(page.url.replace("/organise", ""))
        expect(fan.locator("main")).to_contain_text("Bram is the champion", timeout=PATIENCE)

        organiser.follow("Start the next season")
        organiser.press("Start the season")
        organiser.sees("4 players are in")
        assert page.errors + fan.errors == []
