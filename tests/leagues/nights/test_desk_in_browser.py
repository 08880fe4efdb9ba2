import pytest
from playwright.sync_api import expect

from tests.leagues.nights.test_day import Desk
from tests.leagues.tournaments.open import GROUPS
from tests.support.browser import PHONE

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_desk_and_a_phone_follow_a_result_and_keep_what_is_typed(
    api, club, organiser, client, new_page, live_server
):
    run = Desk(api, club, 8, GROUPS).start(2)
    first, second = run.day()["playing"]
    client.force_login(organiser)
    desk, phone = (new_page(PHONE, base_url=live_server.url) for _ in range(2))
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    desk.context.add_cookies([cookie | {"url": live_server.url}])
    desk.goto(run.page)
    phone.goto(f"/seasons/{run.id}/day/?player={first['home']['id']}")
    expect(phone.locator("#me")).to_contain_text("Playing on table 1")
    box = desk.get_by_label(f"{second['home']['name']}’s score")
    box.fill("4")

    run.score(first)
    called = run.day()["playing"][0]["home"]["name"]
    expect(desk.get_by_label(f"{called}’s score")).to_be_visible(timeout=20_000)
    expect(phone.locator("#me")).not_to_contain_text("Playing", timeout=20_000)
    expect(box).to_have_value("4")
    expect(box).to_be_focused()
    for page in (desk, phone):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert page.errors == []
