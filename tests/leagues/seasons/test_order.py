"""Seasons come in the order in which they were played."""

import pytest

from clubs.people import anonymise_player
from leagues.models import Season
from leagues.seasons.setup import create_season
from tests.imports.sheets import send


@pytest.fixture
def last_year(api, organiser, season):
    """Made and imported after this year's, which has its players."""
    earlier = create_season(organiser, season.league, "2026")
    send(api, earlier, "2020-03-03 Xan 2-1 Yuri")
    return earlier


def names(api):
    return [season["name"] for season in api.get("/api/v1/seasons/").json()["results"]]


def entrants(name):
    return {entry.player.name for entry in Season.objects.get(name=name).entries.all()}


@pytest.mark.parametrize("begun", [True, False])
def test_last_year_imported_later_is_still_last_year(
    api, client, organiser, season, last_year, begun
):
    if begun:
        send(api, season, "2021-03-02 Ada 1-0 Bram")
        assert client.get("/").status_code == 200
    assert names(api) == ["2026", "2027"]
    client.force_login(organiser)
    assert client.get(f"/organise/seasons/{season.id}/").context["following"] is None
    page = f"/organise/leagues/{season.league_id}/new-season/"
    assert client.get(page).context["form"].initial["name"] == "2028"
    client.post(page, {"season-name": "2028", "season-copy": "on"})
    client.post(
        page, {"season-name": "Reunion", "season-copy": "on", "season-source": last_year.id}
    )
    assert (entrants("2028"), entrants("Reunion")) == (entrants("2027"), {"Xan", "Yuri"})
    assert names(api) == ["2026", "2027", "2028", "Reunion"]


def test_the_organisers_order_holds_and_new_seasons_still_go_by_date(
    api, client, organiser, season, last_year
):
    client.force_login(organiser)
    page, route = (
        f"/{at}/leagues/{season.league_id}/season-order/" for at in ("organise", "api/v1")
    )
    _, _, earlier = client.get(f"/organise/leagues/{season.league_id}/").context["seasons"][0]
    for _ in range(2):
        client.post(page, {"order": earlier})
    send(api, season, "2021-03-02 Ada 1-0 Bram")
    oldest = create_season(organiser, season.league, "2019")
    send(api, oldest, "2019-03-05 Ada 1-0 Bram")
    assert names(api) == ["2019", "2027", "2026"]
    assert api.put(route, {"seasons": [season.id, season.id, oldest.id]}).status_code == 409
    order = [season.id, oldest.id, last_year.id]
    assert api.put(route, {"seasons": order}).json() == {"seasons": order}
    api.delete(route)
    assert names(api) == ["2019", "2026", "2027"]


def test_a_corrected_date_moves_its_season(api, season, last_year):
    send(api, season, "2019-03-02 Ada 1-0 Bram")
    assert names(api) == ["2027", "2026"]
    api.post(
        f"/api/v1/matches/{season.fixtures.get().match_id}/result/", {"played_at": "2021-03-02"}
    )
    assert names(api) == ["2026", "2027"]


def test_an_anonymised_player_is_not_carried_into_the_next_season(api, url, organiser, players):
    anonymise_player(organiser, players[0])
    api.post(f"{url}next/")
    assert entrants("2028") == {"Bram", "Cleo", "Dov"}
