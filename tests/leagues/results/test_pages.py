"""The pages for results, club nights and finals, as forms."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from matches.models import Match
from tests.leagues.running import Running


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def desk(organiser):
    return signed_in(organiser)


def result_page(run, pair):
    return f"/organise/matches/{run.match(pair).id}/result/"


def test_a_result_between_two_players_takes_their_fixture_and_then_adds_one(api, club, desk):
    run = Running(api, club, 2, game="footy")
    fixture = run.match("Ada Bram")
    entry = {"home_player": fixture.away_id, "away_player": fixture.home_id}
    for matches in (1, 2):
        desk.post(f"/organise/seasons/{run.id}/results/", entry | {"home": "12.10", "away": "7"})
        assert Match.objects.count() == matches
        assert run.points()[fixture.away.name] == 4 * matches


def test_a_score_that_cannot_be_read_is_named_and_kept_in_its_box(api, club, desk):
    run = Running(api, club, 2)
    page = desk.post(result_page(run, "Ada Bram"), {"home": "two", "away": "1"}).text
    assert "“two” is not a score" in page
    assert 'value="two"' in page


def test_a_stale_page_does_not_overwrite_a_result(api, club, desk):
    run = Running(api, club, 2)
    run.report("Ada Bram", 2, 1, by="Ada")
    page = desk.post(result_page(run, "Ada Bram"), {"home": "5", "away": "5", "version": "0"})
    assert "Someone else has just recorded" in page.text
    assert run.points()["Ada"] == 3


def test_nonsense_in_a_form_changes_nothing_and_goes_nowhere_else(api, club, desk):
    run = Running(api, club, 2)
    odd = {"version": "²" * 30, "next": "//elsewhere.test/", "tables": "9" * 40, "size": "\0"}
    pages = [f"/organise/seasons/{run.id}/{tab}/" for tab in ("results", "night", "finals")]
    for path in (*pages, result_page(run, "Ada Bram")):
        for action in (
            "",
            "accept:\0",
            "forfeit:x",
            "confirm",
            "void",
            "restore",
            "start",
            "close",
        ):
            answer = desk.post(f"{path}?to_play=1e999", odd | {"action": action})
            assert answer.status_code == 200 or answer.url == path
    assert run.match("Ada Bram").version == 0
    saved = desk.post(result_page(run, "Ada Bram"), odd | {"home": "1", "away": "0"})
    assert saved.url == result_page(run, "Ada Bram")


def test_the_organisers_pages_are_closed_to_everyone_else(api, club):
    run = Running(api, club, 3)
    tabs = ("results", "night", "night/sheet", "finals")
    paths = [*(f"/organise/seasons/{run.id}/{tab}/" for tab in tabs), result_page(run, "Ada Bram")]
    player, stranger = signed_in(run.account("Cleo")), signed_in(User.objects.create_user("other"))
    club.public = False
    club.save()
    for path in paths:
        for method in ("get", "post"):
            answers = [
                getattr(who, method)(path).status_code for who in (Client(), player, stranger)
            ]
            assert answers == [302, 403, 404]


def test_no_page_takes_more_queries_as_its_lists_grow(api, club, desk):
    run = Running(api, club, 8, needs_confirmation=True)
    ada = signed_in(run.account("Ada"))
    base = f"/organise/seasons/{run.id}"
    pages = [(desk, f"{base}/{tab}/") for tab in ("results", "night", "night/sheet", "finals")]

    def counts(present, reported, entered):
        run.make(f"seasons/{run.id}/night/", present=run.ids(present), tables=2)
        for name in reported.split():
            run.report(f"Ada {name}", 1, 0, by=name)
        for name in entered.split():
            run.report(f"Ada {name}", 1, 0)
        found = []
        for client, path in (*pages, (ada, "/account/matches/")):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    few = counts("Ada Bram Cleo Dov", "Bram", "Cleo")
    assert counts(" ".join(run.players), "Dov Esme", "Finn Gus") == few


def test_a_result_that_might_be_a_final_or_not_is_not_guessed(api, club, desk):
    run = Running(api, club, 2, legs=0)
    run.set_finals("knockout")
    ada, bram = run.ids("Ada Bram")
    entry = {"home_player": ada, "away_player": bram, "home": "2", "away": "1"}
    answers = [desk.post(f"/organise/seasons/{run.id}/results/", entry) for _ in range(2)]
    assert "due to meet in the finals" in answers[1].text
    assert run.champion() is None
