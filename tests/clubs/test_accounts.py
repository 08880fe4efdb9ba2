from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from clubs import passwords
from clubs.accounts import first_run_path
from clubs.models import Club, Membership, Owner, PasswordGuess, ResetLink, Token
from clubs.services import create_club
from tests.support.club import PASSWORD, account_for, api_as

pytestmark = pytest.mark.django_db
NEW = {"password": "a new password 7", "again": "a new password 7"}
CLUB = {"name": "Quay", "time_zone": "Europe/London", "date_order": "month_first", "public": False}


def sign_in(username, password=PASSWORD, address="192.0.2.1"):
    body = {"username": username, "password": password}
    return api_as().post("/api/v1/account/sign-in/", body, REMOTE_ADDR=address)


def reset_link(api, user):
    return api.post(f"/api/v1/members/{user.memberships.first().id}/reset-link/")


def use_link(link, password="a new password 7"):
    body = {"secret": link.json()["secret"], "password": password}
    return api_as().post("/api/v1/account/reset-password/", body)


def test_the_first_run_link_makes_an_account_and_a_club_once(client):
    path = first_run_path()
    assert client.post(path, {"username": "Noor", **NEW, **CLUB}).status_code == 302
    assert Club.objects.values(*CLUB).get() == CLUB
    assert Membership.objects.values_list("user__username", "role").get() == ("noor", "organiser")
    assert client.get("/organise/").status_code == 200
    assert first_run_path() is None
    assert Client().post(path, {"username": "late", **NEW, **CLUB}).status_code == 404


@pytest.mark.parametrize(
    ("change", "status", "field"),
    [
        ({}, 201, None),
        ({"secret": "0" * 32}, 404, None),
        ({"username": "two words"}, 400, "username"),
        ({"password": "short"}, 400, "password"),
        ({"password": "password123"}, 400, "password"),
        ({"club": {"name": "Quay", "time_zone": "../etc"}}, 400, "time_zone"),
    ],
)
def test_a_first_run_by_the_api_is_whole_or_nothing(change, status, field):
    secret = first_run_path().split("/")[-2]
    body = {"secret": secret, "username": "noor", "password": PASSWORD, "club": CLUB, **change}
    answer = api_as().post("/api/v1/account/first-run/", body)
    assert answer.status_code == status
    assert answer.json().get("error", {}).get("field") == field
    assert User.objects.count() == Club.objects.count() == (status == 201)


def test_signing_in_ignores_the_case_of_the_name_and_gives_a_working_token(club):
    api = api_as()
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {sign_in(' Organiser').json()['token']}")
    assert api.get("/api/v1/account/").json()["memberships"][0]["club"] == club.id


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(organiser):
    wrong = sign_in("organiser", "wrong")
    assert wrong.status_code == 401
    assert sign_in("nobody").json() == wrong.json()


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/account/", "/account/"), ("//elsewhere.test/", "/organise/"), ("account", "/organise/")],
)
def test_signing_in_leads_only_to_this_site(client, organiser, wanted, reached):
    body = {"username": "organiser", "password": PASSWORD}
    assert client.post(f"/account/sign-in/?next={wanted}", body).url == reached
    client.post("/account/sign-out/")
    assert client.get("/account/").status_code == 302


def test_guessing_is_stopped_for_a_while_without_locking_the_owner_out(client, organiser):
    assert {sign_in("organiser", f"guess {n}").status_code for n in range(10)} == {401}
    refused = sign_in("ORGANISER")
    assert refused.status_code == 429
    assert 800 < int(refused["Retry-After"]) <= 900
    body = {"username": "organiser", "password": PASSWORD}
    page = client.post("/account/sign-in/", body, REMOTE_ADDR="192.0.2.1")
    assert "Too many wrong passwords" in page.text
    assert sign_in("organiser", address="192.0.2.2").status_code == 201
    PasswordGuess.objects.update(at=F("at") - passwords.GUESS_WINDOW)
    assert sign_in("organiser").status_code == 201


def test_guessing_is_stopped_across_addresses_and_across_accounts(organiser, monkeypatch):
    monkeypatch.setattr(passwords, "GUESSES_AT_ACCOUNT", 3)
    monkeypatch.setattr(passwords, "GUESSES_FROM_ADDRESS", 3)
    spread = [sign_in("organiser", "guess", f"198.51.100.{n}").status_code for n in range(4)]
    sprayed = [sign_in(f"user{n}", "guess").status_code for n in range(4)]
    assert spread == sprayed == [401, 401, 401, 429]


def test_a_club_of_clumsy_typists_behind_one_address_all_get_in():
    for number in range(40):
        name = User.objects.create_user(f"member{number}", password=PASSWORD).username
        tries = [sign_in(name, password).status_code for password in ("oops", "oops", PASSWORD)]
        assert tries == [401, 401, 201]


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(client, organiser):
    other = Client()
    for device in (client, other):
        device.force_login(organiser)
    wrong = client.post("/account/password/", {"old_password": "wrong", **NEW})
    assert "not your present password" in wrong.text
    assert client.post("/account/password/", {"old_password": PASSWORD, **NEW}).status_code == 302
    assert [device.get("/account/").status_code for device in (client, other)] == [200, 302]
    back = {"old_password": NEW["password"], "password": PASSWORD}
    assert api_as(organiser).post("/api/v1/account/password/", back).status_code == 204
    assert sign_in("organiser").status_code == 201


def test_a_reset_link_works_once_and_ends_old_tokens_and_the_lockout(api, players):
    ada = account_for(players[0])
    old_token = api_as(ada)
    for _ in range(10):
        sign_in(ada.username, "forgot")
    link = reset_link(api, ada)
    assert link.json()["secret"] not in str(ResetLink.objects.values().get())
    assert use_link(link, "short").status_code == 400
    assert [use_link(link).status_code for _ in range(2)] == [201, 404]
    assert sign_in(ada.username, "a new password 7").status_code == 201
    assert old_token.get("/api/v1/account/").status_code == 401


def test_a_reset_link_expires_and_a_new_one_replaces_it(api, players):
    ada = account_for(players[0])
    first, second = reset_link(api, ada), reset_link(api, ada)
    assert use_link(first).status_code == 404
    ResetLink.objects.update(expires_at=F("expires_at") - timedelta(hours=24))
    assert use_link(second).status_code == 404


@pytest.mark.parametrize("rights", ["another club", "administrator"])
def test_an_organiser_cannot_take_over_an_account_with_rights_elsewhere(api, players, rights):
    Owner.objects.create(user=User.objects.create_user("owner"))
    ada = account_for(players[0])
    made_before = reset_link(api, ada)
    if rights == "another club":
        create_club(ada, "Ada's own", public=False)
    else:
        User.objects.filter(pk=ada.pk).update(is_superuser=True)
    assert reset_link(api, ada).status_code == 403
    assert use_link(made_before).status_code == 404


def test_a_reset_link_dies_with_its_makers_role(api, organiser, players):
    link = reset_link(api, account_for(players[0]))
    organiser.memberships.update(role="player")
    assert use_link(link).status_code == 404


def test_a_token_cannot_be_turned_into_its_own_accounts_password(api, organiser, club):
    assert reset_link(api, organiser).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_the_owner_can_reset_any_password_by_command(client, organiser):
    printed = StringIO()
    call_command("reset-password", "Organiser", stdout=printed)
    assert client.post(printed.getvalue().split()[-1], NEW).status_code == 302
    assert sign_in("organiser", NEW["password"]).status_code == 201
    with pytest.raises(CommandError, match="no account called nobody"):
        call_command("reset-password", "nobody")


def test_users_make_list_and_revoke_only_their_own_tokens(api, players):
    made = api.post("/api/v1/account/tokens/", {"name": "Script"}).json()
    listed = api.get("/api/v1/account/tokens/")
    assert listed.json()["results"][-1]["name"] == "Script"
    assert made["token"] not in listed.text + str(list(Token.objects.values()))
    script = api_as()
    script.credentials(HTTP_AUTHORIZATION=f"Bearer {made['token']}")
    address = f"/api/v1/account/tokens/{made['id']}/"
    assert api_as(account_for(players[0])).delete(address).status_code == 404
    assert script.get("/api/v1/account/").status_code == 200
    assert api.delete(address).status_code == 204
    assert script.get("/api/v1/account/").status_code == 401
