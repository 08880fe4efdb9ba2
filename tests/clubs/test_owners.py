"""Who owns the server, and who may start clubs."""

from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from clubs import owners
from clubs.accounts import close_account, first_run, first_run_path
from clubs.models import Club, Membership, Owner
from clubs.people import anonymise_player
from clubs.services import create_club
from tests.support.club import PASSWORD, account_for, api_as

pytestmark = pytest.mark.django_db


def account(name, club=None, role="player", password=PASSWORD):
    user = User.objects.create_user(name, password=password)
    if club:
        Membership.objects.create(user=user, club=club, role=role)
    return user


def names():
    return [owner.username for owner in owners.owners()]


def start(user, name="Mine"):
    return api_as(user).post("/api/v1/clubs/", {"name": name})


def test_the_set_up_link_makes_the_owner_whatever_scripts_did_before():
    create_club(account("script", password=None), "Scripted")
    assert names() == []
    noor, _ = first_run(first_run_path().split("/")[-2], "noor", PASSWORD, {"name": "Riverside"})
    noor.memberships.all().delete()
    assert names() == ["noor"]


def test_an_upgrade_finds_the_founder_though_a_player_has_started_a_club(organiser, club):
    create_club(account("player", club), "A player’s own")
    User.objects.create_superuser("admin")
    owners.record_founder()
    assert [each.user for each in Owner.objects.all()] == [organiser]


def test_with_the_founder_gone_it_is_the_first_clubs_organiser_and_no_player(organiser, club):
    create_club(account("player", club), "A player’s own")
    account("successor", club, "organiser")
    organiser.memberships.all().delete()
    close_account(organiser)
    assert names() == ["successor"]


@pytest.mark.parametrize("role", ["player", "organiser"])
def test_on_a_server_run_by_token_the_first_to_be_invited_is_no_owner(role):
    admin = User.objects.create_superuser("admin")
    club = create_club(admin, "Riverside")
    create_club(invited := account("invited", club, role), "Their own")
    assert names() == ["admin"]
    invited.memberships.filter(club=club).delete()
    assert names() == ["admin"]


def test_an_upgrade_finds_the_founder_though_a_script_made_a_club_first():
    for pk, user in enumerate((account("script", password=None), account("noor")), 1):
        Membership.objects.create(id=pk, user=user, club=Club.objects.create(), role="organiser")
    assert names() == ["noor"]


def test_an_owner_resets_a_player_who_has_a_club_and_no_organiser_resets_an_owner(
    organiser, club, api
):
    player, fellow = account("player", club), account("fellow", club, "organiser")
    create_club(player, "A player’s own")

    def reset(by, whom):
        member = whom.memberships.get(club=club)
        return api_as(by).post(f"/api/v1/members/{member.id}/reset-link/").status_code

    assert reset(organiser, player) == 201
    assert reset(fellow, organiser) == 403


def test_anonymising_an_owners_player_leaves_their_account(organiser, players):
    owners.add_owner(second := account_for(players[0]))
    anonymise_player(organiser, players[0])
    assert User.objects.get(pk=second.pk).is_active


def test_any_account_starts_clubs_up_to_the_cap(organiser, club):
    outsider, script = account("outsider"), account("script", password=None)
    assert [start(outsider).status_code for _ in range(11)] == [201] * 10 + [403]
    assert "limit is 10" in start(outsider).json()["error"]["message"]
    owners.set_club_policy(organiser, "anyone", 1)
    assert {start(user).status_code for user in (organiser, script) for _ in range(2)} == {201}


def test_the_owner_can_keep_starting_clubs_to_owners(client, organiser, club):
    player = account("player", club)
    client.force_login(organiser)
    client.post("/organise/server/club-policy/", {"who": "owners", "most_each": 10})
    assert start(player).status_code == 403
    client.force_login(player)
    form = {"name": "Mine", "time_zone": "UTC", "date_order": "day_first", "public": True}
    assert "Only this server’s owner" in client.post("/organise/clubs/new/", form).text
    assert Club.objects.count() == 1


def test_ownership_is_handed_over_and_never_left_empty(client, organiser, club):
    account("noor", club)
    client.force_login(organiser)

    def post(action, name):
        return client.post("/organise/server/accounts/", {"action": action, "account": name})

    assert "is the only owner" in post("remove-owner", "organiser").text
    assert "no account with this username" in post("make-owner", "nobody").text
    assert "/account/reset/" in post("reset", "Noor").text
    post("make-owner", "Noor")
    assert names() == ["organiser", "noor"]
    post("remove-owner", "organiser")
    assert names() == ["noor"]
    assert client.get("/organise/server/").status_code == 403


def test_the_command_adds_an_owner(organiser, club):
    account("noor")
    call_command("owner", "noor", stdout=(printed := StringIO()))
    assert printed.getvalue() == "Owners: organiser, noor.\n"
