import gzip
import re
import traceback
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from werkzeug.routing import Map

from clubs.people import merge_players
from clubs.services import change_club, create_player
from dashboard import bundles
from games.registry import all_games
from leagues.finals.services import set_finals
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.support import (
    ask_dash,
    links_in,
    page_at,
    poll,
    text_of,
    with_their_tabs,
)
from tests.games.pennies import GAME as PENNIES
from tests.support.club import account_for, play, result
from tests.support.seasons import beat, season_of
from tests.support.statistics import simulated


def test_every_page_is_labelled_simulated_and_every_link_leads_somewhere(client, organiser, busy):
    client.force_login(organiser)
    addresses, links = with_their_tabs(client, busy.addresses), set()
    for address in addresses:
        page = page_at(client, address)
        assert "Simulated data" in text_of(page), address
        assert "Still updating" not in text_of(page), address
        links.update(links_in(page["content"]))
    one_of_each_kind = {re.sub(r"\d+|=[^&]*", "", link): link for link in sorted(links)}.values()
    assert [link for link in one_of_each_kind if client.get(link).status_code >= 400] == []


def test_a_private_club_shows_only_to_its_members(client, organiser, club, players, busy):
    left_open = {address: page_at(client, address) for address in busy.addresses[1:]}
    change_club(organiser, club, public=False)
    for address, page in left_open.items():
        assert poll(client, address, page, cursor="start").status_code == 404
        assert client.get(address).status_code == 404
        assert ask_dash(client, address) is None
        assert poll(client, address, cursor="start").status_code == 404
    for home in (client.get("/?q=Bram").text, ask_dash(client, "/?q=Br"), poll(client, "/").text):
        assert "Riverside" not in home
        assert "/players/" not in home

    member = client.__class__()
    member.force_login(account_for(players[1]))
    for address in busy.addresses:
        assert ask_dash(member, address)
        assert poll(member, address).status_code == 200
    assert poll(client, busy.addresses[1]).status_code == 404


def test_the_table_says_who_leads_and_why(client, organiser, club, players):
    ada, bram, cleo, dov = players
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    beat(season, ada, 1, 0, cleo)
    beat(season, bram, 4, 0, dov)
    assert "Still updating" in text_of(page_at(client, f"/seasons/{season.id}/"))
    settle()
    text = text_of(page_at(client, f"/seasons/{season.id}/"))
    assert "1 Bram W 1 1 0 0 4 0 +4 3 W 2 Ada W 1 1 0 0 1 0 +1 3" in text
    assert "Bram above Ada. Level on points and wins; ahead on score difference" in text
    assert "From 2 matches." in text
    assert "Bram leads Ada." in text_of(page_at(client, "/"))
    assert "<title>Table · Tuesday League, 2027" in client.get(f"/seasons/{season.id}/").text


def test_a_result_alone_is_not_shown_as_zeros(client, busy):
    text = text_of(page_at(client, f"/matches/{busy.score_only.id}/"))
    assert "3–1" in text
    assert "Only the result was recorded" in text
    assert "Shots" not in text


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_a_match_not_yet_counted_is_not_called_unrecorded(client, organiser, club, players, game):
    match = create_friendly(organiser, club, game, *players[:2])
    play(match, *simulated(match))
    for address in with_their_tabs(client, [f"/matches/{match.id}/"]):
        text = text_of(page_at(client, address))
        assert "Still updating" in text, address
        assert "Not recorded" not in text, address
    settle()
    assert "Box score" in text_of(page_at(client, f"/matches/{match.id}/"))


@pytest.mark.parametrize("cup", [False, True])
def test_a_place_in_the_table_needs_a_match_in_it(client, organiser, club, players, cup):
    ada, bram = players[:2]
    season = season_of(organiser, club, [ada, bram])
    if not cup:
        schedule(organiser, season)
        beat(season, bram, 1, 0, ada)
    set_finals(organiser, season, "knockout", seeds=[bram.id, ada.id] if cup else None)
    final = season.fixtures.get(match__version=0).match
    play(final, result(0, 2))
    settle()
    assert "Champion" in text_of(page_at(client, f"/players/{ada.id}/"))
    text = text_of(page_at(client, f"/players/{bram.id}/"))
    assert ("Top of the table" in text, "1st" in text) == (not cup, not cup)


def test_only_organisers_and_the_two_players_are_offered_the_scorer(
    client, organiser, club, players
):
    match = create_friendly(organiser, club, "hockey", *players[:2])

    def offered(user):
        client.force_login(user)
        return f"/score/{match.id}/" in links_in(
            page_at(client, f"/matches/{match.id}/")["content"]
        )

    assert offered(organiser)
    assert offered(account_for(players[0]))
    assert not offered(account_for(players[2]))


def test_a_merged_player_redirects(client, organiser, players):
    ada, bram, cleo, _ = players
    merge_players(organiser, ada, bram)
    moved = {
        f"/players/{ada.id}/?tab=rivals": f"/players/{bram.id}/?tab=rivals",
        f"/players/{cleo.id}/vs/{ada.id}/": f"/players/{cleo.id}/vs/{bram.id}/",
        f"/players/{ada.id}/vs/{bram.id}/": f"/players/{bram.id}/",
    }
    for old, new in moved.items():
        response = client.get(old)
        assert (response.status_code, response["Location"]) == (301, new)
    assert "Nobody has that name" in text_of(page_at(client, "/?q=ada"))
    assert "Nobody has that name" not in text_of(page_at(client, "/?q=%20BRA"))


def test_a_game_without_drawings_has_plain_pages(client, organiser, club, players, monkeypatch):
    monkeypatch.setitem(all_games(), "pennies", PENNIES)
    season = season_of(organiser, club, players, "pennies")
    schedule(organiser, season)
    match = season.fixtures.first().match
    period = [{"type": "period_start"}, {"type": "shove", "lands": "bed"}, {"type": "period_end"}]
    play(match, *period, *period)
    settle()
    address = f"/matches/{match.id}/"
    assert "2 Shoves 0" in text_of(page_at(client, address))
    assert poll(client, address, cursor="start").news["feed"]["moments"][1]["score"] == "1–0"
    others = (
        f"/seasons/{season.id}/",
        f"/players/{match.home_id}/",
        f"/clubs/{club.id}/games/pennies/",
    )
    for each in with_their_tabs(client, [address, *others]):
        assert "Riverside" in text_of(page_at(client, each))


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_an_empty_club_has_every_page(client, organiser, club, players, game):
    season = season_of(organiser, club, [], game)
    one, two = players[0].id, players[1].id
    addresses = ["/", f"/clubs/{club.id}/screen/", f"/clubs/{club.id}/games/{game}/"]
    addresses += [
        f"/seasons/{season.id}/",
        f"/players/{one}/?game={game}",
        f"/players/{one}/vs/{two}/",
    ]
    for catch_up in (lambda: None, settle):
        catch_up()
        for address in with_their_tabs(client, addresses):
            assert "Riverside" in text_of(page_at(client, address))


def test_no_page_asks_more_queries_as_the_club_grows(client, organiser, club, players, busy):
    addresses = with_their_tabs(client, busy.addresses)

    def queries(address):
        with CaptureQueriesContext(connection) as asked:
            client.get(address)
        return len(asked)

    before = {address: queries(address) for address in addresses}
    newcomers = [create_player(organiser, club, f"Newcomer {n}") for n in range(3)]
    enter_many(organiser, busy.seasons["hockey"], newcomers)
    for number in range(2):
        league = create_league(organiser, club, f"League {number}", "hockey")
        season = create_season(organiser, league, "2028")
        enter_many(organiser, season, [players[0], *newcomers])
        schedule(organiser, season)
        for fixture in season.fixtures.all()[:4]:
            play(fixture.match, result(2, 1))
    settle()
    assert {address: queries(address) for address in addresses} == before


def test_every_query_of_a_page_is_made_by_stats(client, busy):
    folders = tuple(
        f"{Path(bundles.__file__).parents[1] / name}/" for name in ("dashboard", "stats")
    )
    askers = set()

    def note_who_asks(execute, *query):
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
        askers.add(next((name for name in files if name.startswith(folders)), None))
        return execute(*query)

    with connection.execute_wrapper(note_who_asks):
        for address in with_their_tabs(client, busy.addresses):
            page_at(client, address)
        poll(client, f"/matches/{busy.live.id}/", cursor="start")
    assert {Path(name).parent.name for name in askers if name} == {"queries"}


def test_nonsense_in_an_address_is_a_404_or_ignored(client, club, busy):
    huge = "9" * 30
    for address in (f"/matches/{huge}/", f"/seasons/{huge}/", "/players/0/", "/no/such/page/"):
        assert client.get(address).status_code == 404
    assert client.get(f"/clubs/{club.id}/games/chess/").status_code == 404
    nonsense = "&".join(f"{name}=%E2%9C%93" for name in ("at", "page", "sort", "season", "group"))
    for address in with_their_tabs(client, busy.addresses):
        assert client.get(f"{address}{'&' if '?' in address else '?'}{nonsense}").status_code == 200
    for address in ("", "//[", "/api/v1/clubs/", "/_dash/live/", "/\0"):
        assert ask_dash(client, address) is None
        assert poll(client, address).status_code in (400, 404)
    for body in ("", "[]", '{"output": "x", "inputs": []}', "[" * 5000, b"\xff"):
        response = client.post("/_dash/_dash-update-component", body, "application/json")
        assert response.status_code == 400


def test_scripts_are_compressed_and_kept(client):
    response = client.get(bundles.PLOTLY, headers={"Accept-Encoding": "gzip, deflate"})
    assert "immutable" in response["Cache-Control"]
    assert b"plotly.js" in gzip.decompress(response.content)[:100]
    for path in ("dash/dash.py", "os/path.js", "dash/../dash/dcc/async-graph.js"):
        assert client.get(f"/_dash/_dash-component-suites/{path}").status_code == 404


def test_no_request_makes_a_dash_app(client, monkeypatch):
    """Python 3.11 can fail when two threads compile routes, as a first visitor's scripts would."""
    resolve("/")
    bundles._scripts.cache_clear()
    monkeypatch.delattr(Map, "add")
    assert client.get(bundles.PLOTLY).status_code == 200


def test_a_long_career_has_a_tab_for_all_its_seasons(client, organiser, club, players):
    for _ in range(5):
        season_of(organiser, club, players, "hockey")
    settle()
    address = f"/players/{players[0].id}/"

    def seasons_at(address):
        links = links_in(page_at(client, address)["content"])
        return [link for link in links if link.startswith("/seasons/")]

    assert (len(seasons_at(address)), len(seasons_at(f"{address}?tab=seasons"))) == (4, 5)
