import io
import re
from zipfile import ZipFile

import pytest
from django.db import connection
from playwright.sync_api import expect

from clubs.services import change_club
from dashboard.sharing import site_map
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_season
from matches.scorer.links import key_of
from stats.worker import settle
from tests.dashboard.support import MARKUP
from tests.support.browser import PHONE
from tests.support.club import account_for
from tests.support.routes import BusyClub
from tests.support.seasons import season_of


def download(client, club):
    return client.get(f"/organise/clubs/{club.id}/website.zip")


def files_in(response):
    archive = ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    return {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def broken_links(files):
    links = (re.findall(r'(?:href|src|<option value)="([^"#]*)', text) for text in files.values())
    return {link for found in links for link in found if link and link not in files}


def test_the_website_opens_from_disk_and_holds_only_what_is_public(
    client, organiser, club, players, busy, new_page, tmp_path
):
    earlier = create_season(organiser, busy.seasons["footy"].league, "Another year")
    account = account_for(players[1])
    account.username = "brams-account"
    account.save()
    BusyClub(organiser, public=False, mark="Secret")
    client.force_login(organiser)
    files = files_in(download(client, club))

    assert broken_links(files) == set()
    matches = club.matches.values_list("id", flat=True)
    wanted = [f"matches-{pk}.html" for pk in matches] + [f"players-{p.id}.html" for p in players]
    assert set(wanted) - files.keys() == set()
    everything = "".join(text for name, text in files.items() if name.endswith(".html"))
    private = ("Secret", "brams-account", "csrf", "Organise", "Score this", key_of(busy.live))
    assert [word for word in (*private, "<img src=x", "Loading") if word in everything] == []

    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    page, asked = new_page(PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: page.errors.append(request.url))
    page.goto((tmp_path / "index.html").as_uri())
    page.locator(f"a[href='seasons-{busy.seasons['footy'].id}.html']").click()
    page.get_by_role("combobox").select_option(label="Another year")
    expect(page).to_have_url(re.compile(f"seasons-{earlier.id}.html"))
    page.go_back()
    expect(page.get_by_role("rowheader", name=MARKUP)).to_be_visible()
    expect(page.locator(".chart .sketch")).to_be_visible()
    page.get_by_role("link", name="Results", exact=True).click()
    page.locator(f"a[href='matches-{busy.logged['footy'].id}.html']").click()
    expect(page.get_by_role("list", name="Commentary")).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.errors == []
    assert [url for url in asked if not url.startswith(tmp_path.as_uri())] == []


def test_every_kind_of_page_is_found_by_its_links(client, organiser):
    world = BusyClub(organiser, public=True)
    client.force_login(organiser)
    files = files_in(download(client, world.club))
    assert broken_links(files) == set()
    kinds = {re.sub(r"\d+", "N", name) for name in files}
    assert {"circuits-N.html", "seasons-N-tab-teams.html", "seasons-N-tab-finals.html"} <= kinds
    teams = world.club.players.filter(is_team=True)
    assert teams
    assert all(f"players-{team.id}.html" in files for team in teams)


@pytest.fixture
def season(client, organiser, club, players):
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    settle()
    client.force_login(organiser)
    return season


def test_past_its_limit_a_website_says_so_and_has_no_broken_link(client, club, season, monkeypatch):
    monkeypatch.setattr(site_map, "MOST_PAGES", 20)
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql.split()[0])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        files = files_in(download(client, club))
    assert sum(name.endswith(".html") for name in files) == 20
    assert "20 in all" in files["left-out.txt"]
    assert broken_links(files) == set()
    assert set(statements) == {"SELECT"}


def test_one_is_made_at_a_time_and_only_while_the_club_is_public(client, organiser, club, season):
    first = download(client, club)
    parts = [next(first.streaming_content)]
    refused = client.get(download(client, club)["Location"])
    assert "Another website is being made" in refused.text

    change_club(organiser, club, public=False)
    archive = ZipFile(io.BytesIO(b"".join([*parts, *first.streaming_content])))
    later = [archive.read(name).decode() for name in archive.namelist()[1:] if ".html" in name]
    assert later
    assert all("This page has gone" in text for text in later)
    assert "This club is private" in client.get(download(client, club)["Location"]).text
