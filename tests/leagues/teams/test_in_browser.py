"""A team season in Chromium: an organiser, a captain on a phone, and a fan who watches."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from clubs.models import Player
from leagues.models import Season
from stats.worker import settle
from tests.leagues.tournaments.test_in_browser import PLAYERS, press
from tests.support.browser import LAPTOP, PHONE
from tests.support.club import account_for, play

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = list(PLAYERS)
SQUADS = {
    "Reykjavík Flick & Slide": NAMES[:5],
    "Kraków Wanderers Reserves": NAMES[5:10],
    "<i>York</i>": NAMES[10:],
}


def test_a_team_match_goes_from_line_ups_to_the_table(club, organiser, new_page, live_server):
    def open_as(user, viewport):
        client, page = Client(), new_page(viewport, base_url=live_server.url)
        client.force_login(user)
        cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([cookie | {"url": live_server.url}])
        return page

    page = open_as(organiser, LAPTOP)
    page.goto(f"/organise/clubs/{club.id}/")
    page.get_by_label("Subbuteo Hockey").check()
    page.get_by_label("League’s name").fill("County Teams")
    press(page, "Start the league")
    press(page, "Enter players")
    press(page, "play this season in teams")
    press(page, "Make it a team season")
    for team, names in SQUADS.items():
        page.get_by_label("Team’s name").fill(team)
        page.get_by_label("Squad").fill("\n".join(names))
        press(page, "Enter the team")
    press(page, "Next: draw the schedule")
    press(page, "Draw the schedule")
    season = Season.objects.get()
    match = season.fixtures.exclude(match__home__name="<i>York</i>")
    match = match.exclude(match__away__name="<i>York</i>").get().match
    home, away = SQUADS[match.home.name], SQUADS[match.away.name]

    captain = open_as(account_for(Player.objects.get(name=home[0])), PHONE)
    captain.goto("/account/matches/")
    with captain.expect_navigation():
        captain.get_by_role("group", name=str(match)).get_by_role("link").click()
    captain.get_by_label("Game 4").select_option(label=home[4])
    press(captain, "Name the line-up")
    expect(captain.locator(".lede")).to_contain_text(f"Waiting for the line-up of {match.away}.")

    fan = new_page(base_url=live_server.url)
    fan.goto(f"/matches/{match.id}/")
    expect(fan.locator("#page")).to_contain_text("No games yet")
    page.goto(f"/organise/team-matches/{match.id}/")
    press(page, "Name the line-up")
    expect(fan.locator("#page .match-row").last).to_contain_text(f"{home[4]}v{away[3]}")

    def enter(number, *goals):
        row = page.locator(".match-row").nth(number - 1)
        for box, typed in zip(row.locator(".score-input").all(), goals, strict=True):
            box.fill(str(typed))
        with page.expect_navigation():
            row.get_by_role("button", name="Save").click()

    enter(1, 2, 1)
    enter(2, 0, 0)
    play(match.games.get(board=3), {"type": "period_start"})
    expect(fan.locator("#page h1 .score")).to_have_text("1–0")
    expect(fan.locator("#page .match-row .score")).to_have_text(["2–1", "0–0", "0–0", "v"])
    page.reload()
    settle()
    fan.goto(f"/clubs/{club.id}/screen/")
    expect(fan.locator("#page .team-game .points")).to_have_text(["2–1", "0–0", "0–0", "v"])
    enter(4, 4, 0)
    press(page, "Enter the result")
    page.get_by_label(home[2], exact=True).fill("1")
    page.get_by_label(away[2], exact=True).fill("3")
    press(page, "Save result")
    expect(page.locator("h1")).to_have_text(f"{match.home} 2–1 {match.away}")
    expect(fan.locator("#page .team-tile .tile .points")).to_have_text(["2", "1"])

    settle()
    fan.goto(f"/seasons/{season.id}/")
    top = fan.locator("#page .ladder tbody tr").first
    expect(top.locator("th")).to_contain_text(match.home.name)
    expect(top.locator("td")).to_contain_text(["1", "1", "1", "0", "0", "7–4", "2–1", "+1", "3"])
    assert page.errors == captain.errors == fan.errors == []
