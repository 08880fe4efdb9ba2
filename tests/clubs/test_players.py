import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from clubs.names import look_alike
from clubs.services import create_player
from tests.support.club import account_for


def test_a_club_is_made_read_and_changed(api):
    made = api.post("/api/v1/clubs/", {"name": " The  Quay "}).json()
    address = f"/api/v1/clubs/{made['id']}/"
    assert api.patch(address, {"time_zone": "Australia/Perth", "public": False}).status_code == 200
    changed = {"name": "The Quay", "time_zone": "Australia/Perth", "public": False}
    assert api.get(address).json() == {**made, **changed}
    assert "Europe/Lisbon" in api.patch(address, {"time_zone": "europe/lisbon"}).text
    assert api.patch(address, {}).status_code == 200


def test_a_name_is_taken_in_any_case_spacing_or_unicode_form(api, club, players):
    def add(name):
        return api.post("/api/v1/players/", {"club": club.id, "name": name}).status_code

    assert [add("Zoë Hart"), add("ZOE\u0308  hart"), add("\u200b"), add(7)] == [201, 409, 400, 400]
    ada = f"/api/v1/players/{players[0].id}/"
    assert api.patch(ada, {"name": "bram"}).status_code == 409
    assert api.patch(ada, {"name": "ADA"}).json()["name"] == "ADA"


def test_several_players_are_added_at_once_or_none_is(client, organiser, club, players):
    client.force_login(organiser)
    page = f"/organise/clubs/{club.id}/people/"
    assert "line 3" in client.post(page, {"names": "Esme\n\n" + "x" * 101}).text
    assert club.players.count() == 4
    answer = client.post(page, {"names": "\ufeffEsme\t\r\n\r\nada\rFinn\nesme"}, follow=True)
    assert "Added 2 players" in answer.text
    assert "Already in the club: Ada, Esme." in answer.text


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Ada Voss", "A. Voss", True),
        ("Ada Voss", "Voss, Ada", True),
        ("Ada Voss", "Ada Vos", True),
        ("Ada Voss", "Ada V", True),
        ("Ada Voss", "Ada", True),
        ("Zoë", "Zoe", True),
        ("Mary-Jane", "Maryjane", True),
        ("Cleo", "Celo", True),
        ("Ada Voss", "Bram Voss", False),
        ("Ada Voss", "Ada Marsh", False),
        ("Dan", "Don", False),
        ("Table 1", "Table 2", False),
        ("Manchester City", "Manchester United", False),
        ("?", "!", False),
    ],
)
def test_names_that_look_alike(one, other, alike):
    assert look_alike(one, other) is look_alike(other, one) is alike


@given(st.text("ab cé.1", max_size=9), st.text("ab cé.1", max_size=9))
def test_looking_alike_holds_both_ways_and_whatever_the_case(name, other):
    assert look_alike(f"a {name}", f"A  {name.upper()}")
    assert look_alike(name, other) == look_alike(other, name)


@pytest.mark.parametrize(
    "address",
    [
        "/organise/clubs/{}/people/",
        "/organise/clubs/{}/members/",
        "/api/v1/clubs/{}/members/",
        "/api/v1/clubs/{}/duplicates/",
        "/api/v1/players/?club={}",
    ],
)
def test_a_longer_list_takes_no_more_queries(client, organiser, club, players, address):
    client.force_login(organiser)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(address.format(club.id)).status_code == 200
        return len(made)

    before = queries()
    for player in players:
        account_for(create_player(organiser, club, f"{player.name} Voss"))
    assert queries() == before
