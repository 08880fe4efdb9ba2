"""What an owner sees and does on the server's page, backups aside."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F

from clubs.members import create_invite
from clubs.models import Club, Membership
from clubs.services import create_club, create_player
from flickroll.owner.club_removal import delete_club
from leagues.finals.services import set_finals
from leagues.nights.services import start_night
from leagues.seasons.entries import enter_many
from leagues.seasons.rulings import adjust
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from matches.services import create_friendly
from stats import jobs
from stats.models import Job
from stats.worker import settle
from tests.support.club import account_for, play, result
from tests.support.database import drop_triggers

PAGE = "/organise/server/"


@pytest.fixture
def owner(client, organiser, club):
    client.force_login(organiser)
    return client


def test_a_fellow_organiser_has_no_part_in_the_server(client, club):
    fellow = User.objects.create_user("fellow", password="anything")
    Membership.objects.create(user=fellow, club=club, role="organiser")
    client.force_login(fellow)
    assert PAGE not in client.get("/organise/").text
    assert client.get(PAGE).status_code == client.post(f"{PAGE}back-up/").status_code == 403


def test_workers_that_lag_or_fail_are_shown(owner, club):
    assert "Up to date" in owner.get(PAGE).text
    jobs.enqueue(Job.Kind.TABLE, [7], club.id)
    assert "At work" in owner.get(PAGE).text
    Job.objects.update(pending_since=F("pending_since") - 600)
    assert "has waited 10\xa0minutes" in owner.get(PAGE).text
    jobs.fail(Job.objects.get(), KeyError("<b>"))
    page = owner.get(PAGE).text
    assert "Table of season 7</strong> · Riverside" in page
    assert "KeyError(&#x27;&lt;b&gt;&#x27;)" in page


def test_damage_that_verify_finds_is_shown_on_every_organisers_page(
    owner, organiser, club, players
):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    play(match, result(1, 0))
    assert "as it was recorded: 1 in all" in owner.post(f"{PAGE}verify/", follow=True).text
    assert "damaged" not in owner.get("/organise/").text
    drop_triggers()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE events_event SET recorded_by = 'someone else'")
    assert f"Match {match.id}, seq 1" in owner.post(f"{PAGE}verify/", follow=True).text
    assert "events are damaged" in owner.get(f"/organise/clubs/{club.id}/").text
    owner.force_login(account_for(players[0]))
    assert "damaged" not in owner.get("/organise/").text


def test_a_club_with_everything_but_play_goes_without_a_trace(organiser, club):
    def counts():
        return {model: model.objects.count() for model in apps.get_models()}

    rival = User.objects.create_user("rival")
    before, theirs = counts(), create_club(rival, "Rivals")
    people = [create_player(rival, theirs, name) for name in ("Ada", "Bram", "Cleo")]
    season = create_season(rival, create_league(rival, theirs, "League", "hockey"), "Winter")
    enter_many(rival, season, people)
    schedule(rival, season)
    set_finals(rival, season, "knockout", 2)
    start_night(rival, season, [player.id for player in people], tables=1)
    adjust(rival, season, people[0].id, -1, "Late")
    create_friendly(rival, theirs, "footy", *people[:2])
    create_invite(rival, theirs, "player", people[0])
    settle()
    delete_club(organiser, theirs)
    assert counts() == before


def test_only_clubs_without_play_are_deleted(owner, organiser, club, players):
    play(create_friendly(organiser, club, "hockey", *players[:2]), result(1, 0))
    player = account_for(players[0])
    first, second, kept = (create_club(player, name) for name in ("One", "Two", "Three"))
    page = owner.post(f"{PAGE}empty-clubs/", {"club": [club.id, first.id]}, follow=True).text
    assert "Riverside has recorded play" in page
    owner.force_login(player)
    assert "Delete the club" in owner.get(f"/organise/clubs/{second.id}/settings/").text
    owner.post(f"/organise/clubs/{second.id}/delete/")
    assert list(Club.objects.all()) == [club, kept]
