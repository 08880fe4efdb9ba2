"""A whole open in Chromium, as an organiser would run it."""

import pytest
from playwright.sync_api import expect

from leagues.models import Season

pytestmark = pytest.mark.django_db(transaction=True)

# Strongest first.
PLAYERS = {
    "Zoë Featherstonehaugh-Marlowe": "Leeds",
    "Þórunn Guðmundsdóttir": "Reykjavík",
    "João Pedro Albuquerque": "Leeds",
    "Siobhán Ó Súilleabháin": "",
    "Bram Okafor": "Leeds",
    "Małgorzata Wiśniewska": "Kraków",
    "Nguyễn Thị Minh Anh": "",
    "Dov Lindqvist": "York",
    "François-Xavier Delacroix": "York",
    "Esme <b>Tan</b>": "",
    "Konstantinos Papadopoulos": "Reykjavík",
    "Hana Dvořáková": "Kraków",
    "Gus O’Neill": "",
    "İpek Yıldırım": "York",
}


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def play_first_table(page):
    """The stronger player wins by the gap between them. Gives how many tables were busy."""
    tables = page.locator(".desk-table:has(.score-input)")
    busy, table, order = tables.count(), tables.first, list(PLAYERS)
    names = table.locator(".match-row > :is(.home, .away)").all_inner_texts()
    for name, other in (names, names[::-1]):
        goals = max(order.index(other) - order.index(name), 0)
        table.get_by_label(f"{name}’s score").fill(str(goals))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return busy


def test_an_open_of_fourteen_runs_from_pasted_names_to_a_champion_and_a_plate_winner(
    club, organiser, client, new_page, live_server
):
    client.force_login(organiser)
    page = new_page(base_url=live_server.url)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    page.context.add_cookies([cookie | {"url": live_server.url}])
    page.goto(f"/organise/clubs/{club.id}/")
    press(page, "Run a tournament")
    page.get_by_label("Subbuteo Hockey").check()
    page.get_by_label("Tournament’s name").fill("Spring Open")
    page.get_by_label("Players").fill("\n".join(map("\t".join, PLAYERS.items())))
    page.get_by_label("Tables").fill("4")
    press(page, "See the formats that fit")
    expect(page.locator(".proposal").first).to_contain_text("3 to 6 (30 in all)")
    press(page, "See the draw for 4 groups of 3 or 4, a knock-out and a plate")

    groups = page.locator(".draw > .card")
    assert sorted(group.locator(".drawn").count() for group in groups.all()) == [3, 3, 4, 4]
    expect(groups.filter(has_text="Leeds")).to_have_count(3)
    page.get_by_label("Gus O’Neill").and_(page.get_by_role("checkbox")).check()
    page.get_by_label("İpek Yıldırım").and_(page.get_by_role("checkbox")).check()
    press(page, "Swap the two who are ticked")
    shown = [
        group.locator("input").evaluate_all("l => l.map(e => +e.value)") for group in groups.all()
    ]
    season = Season.objects.get()
    assert not season.fixtures.exists()
    press(page, "Make the draw and start the day")
    slots = season.stages.first().slots.values_list("entry__player", flat=True)
    assert [list(slots.filter(group=name)) for name in "ABCD"] == shown

    assert max(play_first_table(page) for _ in range(30)) == 4
    expect(page.locator(".desk-done")).to_be_visible()
    press(page, "Overview")
    names = list(PLAYERS)
    in_plate = season.stages.last().slots.values_list("entry__player__name", flat=True)
    plate_winner = min(in_plate, key=names.index)
    expect(page.locator(".badge.winner")).to_have_text(
        [f"Champion: {names[0]}", f"Winner: {plate_winner}"]
    )
    places = page.locator(".placings .seed").all_inner_texts()
    assert list(map(int, places)) == [1, 2, 3, 3, 5, 5, 5, 5, 9, 10, 11, 11, 13, 13]
    expect(page.locator(".placings li").nth(8)).to_contain_text(plate_winner)
    assert page.errors == []
