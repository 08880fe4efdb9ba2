from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F

from clubs.models import Invite, Membership
from clubs.services import create_club, create_player
from tests.support.club import PASSWORD, account_for, api_as


@pytest.fixture
def invite(api, club):
    return lambda **body: api.post(f"/api/v1/clubs/{club.id}/invites/", {"role": "player", **body})


def sign_up(invitation, username):
    body = {"secret": invitation.json()["secret"], "username": username, "password": PASSWORD}
    return api_as().post("/api/v1/account/sign-up/", body)


def join(invitation, user):
    return api_as(user).post("/api/v1/account/join/", {"secret": invitation.json()["secret"]})


def address(user):
    return f"/api/v1/members/{user.memberships.get().id}/"


def at_once(*calls):
    def run(call):
        try:
            return call().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls))


def test_an_invitation_ties_an_account_to_its_player_and_is_stored_hashed(invite, players):
    made = invite(player=players[0].id)
    assert made.json()["secret"] not in str(Invite.objects.values().get())
    (member,) = sign_up(made, "ada").json()["account"]["memberships"]
    assert (member["role"], member["player"]) == ("player", players[0].id)
    assert sign_up(made, "second").status_code == 404
    assert invite(player=players[0].id).status_code == 409


def test_a_second_invitation_for_a_claimed_player_makes_no_account(invite, players):
    first, second = invite(player=players[0].id), invite(player=players[0].id)
    assert [sign_up(first, "ada").status_code, sign_up(second, "eve").status_code] == [201, 409]
    assert not User.objects.filter(username="eve").exists()


def test_a_shared_invitation_lasts_until_it_expires_or_is_revoked(api, invite):
    made, revoked = invite(single_use=False, days=2), invite(single_use=False)
    assert [sign_up(made, name).status_code for name in ("a", "b", "A")] == [201, 201, 409]
    Invite.objects.update(expires_at=F("expires_at") - timedelta(days=2))
    assert api.delete(f"/api/v1/invites/{revoked.json()['id']}/").status_code == 204
    assert sign_up(made, "c").status_code == sign_up(revoked, "c").status_code == 404


def test_some_invitations_are_refused(invite, organiser, players):
    outsider = create_player(organiser, create_club(organiser, "Other"), "Zed")
    assert invite(role="organiser", single_use=False).status_code == 422
    assert invite(player=players[0].id, single_use=False).status_code == 422
    assert invite(player=outsider.id).status_code == 422
    assert invite(days=10**30).status_code == 400


def test_an_invitation_promotes_but_never_demotes(invite, organiser, players):
    tried = invite()
    assert join(tried, organiser).status_code == 409
    assert sign_up(tried, "still-unused").status_code == 201
    assert join(invite(player=players[1].id), organiser).json()["role"] == "organiser"
    assert join(invite(role="organiser"), account_for(players[0])).json()["role"] == "organiser"


def test_the_last_organiser_cannot_go(api, organiser, players):
    assert api.patch(address(organiser), {"role": "player"}).status_code == 422
    assert api.delete(address(organiser)).status_code == 422
    assert api.patch(address(account_for(players[0])), {"role": "organiser"}).status_code == 200
    assert api.delete(address(organiser)).status_code == 204


def test_a_former_organiser_cannot_come_back_by_their_own_invitation(invite, organiser, players):
    ada, kept_back = account_for(players[0]), invite(role="organiser")
    ada.memberships.update(role="organiser")
    assert api_as(ada).patch(address(organiser), {"role": "player"}).status_code == 200
    assert join(kept_back, organiser).status_code == 404


def test_a_member_is_tied_to_a_free_player_and_may_leave(api, organiser, players):
    ada = account_for(players[0])
    assert api.patch(address(organiser), {"player": players[0].id}).status_code == 409
    assert api.patch(address(ada), {"player": None}).json()["player"] is None
    assert api.patch(address(organiser), {"player": players[0].id}).status_code == 200
    assert api_as(ada).delete(address(ada)).status_code == 204


@pytest.mark.django_db(transaction=True)
def test_races_use_an_invitation_once_and_leave_an_organiser(api, invite, organiser):
    made = invite(role="organiser")
    racers = (lambda n=n: sign_up(made, f"racer{n}") for n in range(4))
    assert at_once(*racers) == [201, 404, 404, 404]
    winner = User.objects.get(username__startswith="racer")
    leavers = [(api_as(user), address(user)) for user in (organiser, winner)]
    assert at_once(*(lambda c=c, a=a: c.delete(a) for c, a in leavers)) == [204, 422]
    assert Membership.objects.get().role == "organiser"
