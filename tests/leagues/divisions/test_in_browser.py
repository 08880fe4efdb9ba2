"""Two divisions through two seasons in Chromium, as an organiser would run them."""

import pytest
from playwright.sync_api import expect

from clubs.services import create_player
from leagues.models import Season
from stats.worker import settle
from tests.leagues.tournaments.test_in_browser import PLAYERS, press
from tests.support.club import play, result
from tests.support.seasons import season_of

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = list(PLAYERS)[:8]
NEWCOMER = "İpek Yıldırım"


def play_out(season, order):
    for fixture in season.fixtures.outstanding().filter(stage_number=1):
        home, away = (order.index(each.name) for each in (fixture.match.home, fixture.match.away))
        play(fixture.match, result(int(home < away), int(away < home)))


def badged(page, badge):
    rows = page.locator(".division th[scope=row]").filter(has=page.get_by_text(badge, exact=True))
    return [text.split(" ")[0] for text in rows.all_inner_texts()]


def win_the_play_off(page, goals):
    press(page, "Overview")
    with page.expect_navigation():
        page.locator(".tie").get_by_role("link", name="Enter result").click()
    for box, score in zip(page.locator(".score-input").all(), goals, strict=False):
        box.fill(score)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_two_divisions_go_through_two_seasons(club, organiser, client, new_page, live_server):
    season = season_of(organiser, club, [create_player(organiser, club, name) for name in NAMES])
    client.force_login(organiser)
    page = new_page(base_url=live_server.url)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    page.context.add_cookies([cookie | {"url": live_server.url}])
    page.goto(f"/organise/seasons/{season.id}/settings/")
    page.get_by_text("split it into divisions").evaluate("e => e.closest('details').open = true")
    press(page, "split it into divisions")
    page.get_by_label("Play off to stay").fill("1")
    page.get_by_label("Play off to go up").fill("1")
    press(page, "Save the divisions")
    expect(page.locator(".zone-key > *")).to_have_text(
        ["Relegation play-off: 3rd", "Relegation: 4th", "Promotion: 1st", "Promotion play-off: 2nd"]
    )

    play_out(season, NAMES)
    win_the_play_off(page, ("0", "2"))
    assert badged(page, "Champion") == ["Zoë", "Bram"]
    assert badged(page, "Promoted") == ["Bram", "Małgorzata"]
    press(page, "Preview the next season")
    page.get_by_label(NAMES[1]).select_option("Leaving")
    page.get_by_label("New to the club").fill(NEWCOMER)
    press(page, "Start the season as shown")
    expect(page.get_by_role("alert")).to_contain_text("Nothing has been started")
    expect(page.locator(".mover", has_text=NAMES[2])).to_contain_text("Stays in a leaver’s place")
    press(page, "Start the season as shown")

    following = Season.objects.get(name="2028")
    play_out(following, [NEWCOMER, *NAMES[::-1]])
    win_the_play_off(page, ("1", "0"))
    assert badged(page, "Champion") == ["Małgorzata", "İpek"]
    assert (badged(page, "Relegated"), badged(page, "Promoted")) == (["Zoë"], ["İpek"])

    settle()
    press(page, "See this season on the dashboard")
    expect(page.locator(".lede")).to_contain_text(f"{NEWCOMER} is the champion of Division 2.")
    expect(page.locator("tr.zone-down")).to_contain_text(NAMES[0])
    page.get_by_role("link", name=NAMES[5], exact=True).first.click()
    expect(page.get_by_label("Through the divisions").locator("tbody tr")).to_contain_text(
        ["Division 1 Champion", "Division 2 Promoted"]
    )
    assert page.errors == []
