from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.people import merge_players
from clubs.services import create_player
from leagues.seasons.schedule import schedule
from matches.models import Match
from matches.play import starting
from tests.support.browser import PHONE
from tests.support.club import PASSWORD, account_for, api_as, play, result
from tests.support.seasons import fixture_between, season_of


@pytest.fixture
def ada(client, players):
    user = account_for(players[0])
    client.force_login(user)
    return user


@pytest.fixture
def start(client, club):
    def post(home, away, **more):
        form = {"home": home, "away": away, "game": "hockey", "detail": "full", **more}
        return client.post(f"/play/clubs/{club.id}/", form)

    return post


def test_three_taps_from_the_home_page(transactional_db, live_server, new_page, players):
    page, user = new_page(PHONE), account_for(players[0])
    page.goto(f"{live_server.url}/account/sign-in/?next=/")
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Play now").click()
    page.wait_for_url("**/play/clubs/*/")
    for name in ("Cleo", "Ada"):
        page.get_by_role("button", name=name).click()
    page.get_by_role("button", name="Start the 1st").wait_for()
    assert str(Match.objects.get()) == "Cleo v Ada"


def test_a_member_runs_the_names_that_they_add_and_nobody_else_does(client, ada, start, players):
    address = start("Reds", " the  Blues ").url
    assert (client.get(address).status_code, str(Match.objects.get())) == (200, "Reds v the Blues")
    assert start("reds", "THE BLUES").url == address
    client.force_login(account_for(players[1]))
    assert client.get(address).status_code == 403
    assert "has to be you" in start("Reds", "Cleo").text


def test_an_organiser_lets_one_member_run_a_whole_league(client, organiser, club, players, ada):
    season = season_of(organiser, club, players)
    schedule(organiser, season)
    address = f"/api/v1/matches/{fixture_between(season, *players[2:]).match_id}/events/"
    batch = {"expected_version": 0, "events": [result(1, 0)]}
    assert api_as(ada).post(address, batch).status_code == 403
    client.force_login(organiser)
    runs = {f"player{player.id}": ada.memberships.get().id for player in players[1:]}
    client.post(f"/organise/clubs/{club.id}/run-by/", runs)
    assert api_as(ada).post(address, batch).status_code == 201
    assert season.fixtures.counted().count() == 1


def test_running_a_player_ends_with_a_merge_or_an_account(client, organiser, club, ada, start):
    addresses = [start(name, "Cleo").url for name in ("Typo", "Guest")]
    named = {player.name: player for player in club.players.all()}
    merge_players(organiser, named["Typo"], named["Dov"])
    account_for(named["Guest"])
    assert [client.get(address).status_code for address in addresses] == [403, 403]


def test_a_name_like_a_players_is_asked_about(organiser, club, ada, start):
    create_player(organiser, club, "Zoë Hart")
    assert 'value="Zoë Hart"' in start("Ada", "Zoe Hart").text
    assert not Match.objects.exists()
    start("Ada", "Zoe Hart", away_is="Zoë Hart")
    start("Ada", "Zoe Hart", settled="away")
    assert [match.away.name for match in Match.objects.all()] == ["Zoë Hart", "Zoe Hart"]


def test_a_waiting_fixture_is_offered_before_a_friendly(organiser, club, players, ada, start):
    season = season_of(organiser, club, players[:2])
    schedule(organiser, season)
    match = season.fixtures.get().match
    names = match.home.name, match.away.name
    assert f'href="/score/{match.id}/"' in start(*names[::-1]).text
    assert start(*names, friendly="").url not in (None, f"/score/{match.id}/")


def test_a_second_phone_is_offered_the_friendly_that_the_first_opened(client, players, ada, start):
    address = start("Ada", "Bram").url
    client.force_login(account_for(players[1]))
    assert f'href="{address}"' in start("Bram", "Ada").text
    play(Match.objects.get(), {"type": "period_start"})
    for names in (("Ada", "Bram"), ("Bram", "Ada")):
        assert f'href="{address}"' in start(*names, game="footy").text
    assert Match.objects.count() == 1
    Match.objects.update(played_at=timezone.now() - timedelta(days=1))
    assert start("Ada", "Bram").url != address


@pytest.mark.parametrize(
    ("home", "away", "words"),
    [
        ("Ada", " ada", "two different"),
        ("Reds", "\u200b", "cannot be empty"),
        ("X", "Y", "You run"),
    ],
)
def test_a_refusal_leaves_no_player_behind(club, ada, start, monkeypatch, home, away, words):
    monkeypatch.setattr(starting, "MOST_PLAYERS_RUN", 1)
    assert words in start(home, away).text
    assert (club.players.count(), Match.objects.count()) == (4, 0)
