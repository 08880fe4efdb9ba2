"""A request that arrives twice: together, late, changed, or from someone else."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from clubs.members import create_invite
from clubs.models import Club, Token
from leagues.models import Adjustment
from matches.models import Match
from matches.scorer.links import key_of
from tests.leagues.running import Running
from tests.support.club import PASSWORD, api_as
from web.models import Receipt
from web.repeats import receipts
from web.repeats.answers import SENT_TWICE

NEWCOMER = {"username": "esme", "password": PASSWORD, "again": PASSWORD}
KEY = {"Idempotency-Key": "4d0f5a52-8c2e-4a8e-9d3e-0c3d7a1b6f20"}


class Page:
    """A page as one browser loaded it."""

    def __init__(self, address, user=None):
        self.address, self.client = address, Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)
        self.load()

    def load(self):
        html = self.client.get(self.address).text
        self.token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]

    def send(self, follow=True, **fields):
        fields["csrfmiddlewaretoken"] = self.token
        return self.client.post(self.address, fields, follow=follow)

    def twin(self):
        twin = Page.__new__(Page)
        twin.address, twin.token = self.address, self.token
        twin.client = Client(enforce_csrf_checks=True)
        twin.client.cookies = deepcopy(self.client.cookies)
        return twin


@pytest.fixture
def run(api, club):
    return Running(api, club, 2, legs=2)


@pytest.fixture
def adjusting(run, organiser):
    page = Page(f"/organise/seasons/{run.id}/adjustments/", organiser)
    return page, {"player": run.players["Ada"].id, "points": -3, "reason": "Late"}


@pytest.fixture
def together(monkeypatch):
    """Runs calls in threads, each held until all have found that there is no receipt yet."""

    def run(*calls):
        barrier, find, seen = (
            threading.Barrier(len(calls)),
            receipts.find_receipt,
            threading.local(),
        )

        def find_then_wait(attempt):
            found = find(attempt)
            if not vars(seen):
                seen.once = True
                barrier.wait(30)
            return found

        def call(each):
            try:
                return each()
            finally:
                connection.close()

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(calls)) as pool:
            patch.setattr(receipts, "find_receipt", find_then_wait)
            return list(pool.map(call, calls))

    return run


@pytest.mark.django_db(transaction=True)
def test_a_double_click_gives_one_leg_its_score(run, organiser, together):
    page, (ada, bram) = Page(f"/organise/seasons/{run.id}/results/", organiser), run.ids("Ada Bram")
    twin, score = page.twin(), {"home_player": ada, "away_player": bram, "home": 2, "away": 1}
    answers = together(lambda: page.send(**score), lambda: twin.send(**score))
    assert run.points() == {"Ada": 3, "Bram": 0}
    assert all(re.search(r"notice success[^>]*>\w+ v \w+: ", each.text) for each in answers)
    assert sorted(SENT_TWICE in each.text for each in answers) == [False, True]


@pytest.mark.django_db(transaction=True)
def test_a_second_tap_on_joining_is_welcomed_and_signed_in(organiser, club, together):
    page = Page(f"/account/join/{create_invite(organiser, club, 'player')[1]}/")
    twin = page.twin()
    for answer in together(lambda: page.send(**NEWCOMER), lambda: twin.send(**NEWCOMER)):
        assert "Welcome to Riverside" in answer.text
        assert answer.wsgi_request.user == User.objects.get(username="esme")


@pytest.mark.django_db(transaction=True)
def test_copies_of_an_api_write_in_flight_together_make_one_thing(organiser, together):
    clients = [api_as(organiser) for _ in range(4)]
    calls = [lambda c=c: c.post("/api/v1/clubs/", {"name": "Oak"}, headers=KEY) for c in clients]
    answers = {(each.status_code, each.json()["id"]) for each in together(*calls)}
    assert answers == {(201, Club.objects.get().id)}


@pytest.mark.django_db(transaction=True)
def test_of_two_requests_in_flight_with_one_key_one_is_refused(organiser, together):
    first, second = api_as(organiser), api_as(organiser)
    answers = together(
        lambda: first.post("/api/v1/clubs/", {"name": "Oak"}, headers=KEY),
        lambda: second.post("/api/v1/clubs/", {"name": "Elm"}, headers=KEY),
    )
    assert (sorted(each.status_code for each in answers), Club.objects.count()) == ([201, 409], 1)


def test_the_same_again_is_done_from_a_page_loaded_again(adjusting, run):
    page, fields = adjusting
    page.send(**fields)
    assert SENT_TWICE in page.send(**fields).text
    assert run.points()["Ada"] == -3
    page.load()
    page.send(**fields)
    assert run.points()["Ada"] == -6


def test_going_back_and_sending_other_values_is_never_swallowed(organiser, players):
    page = Page(f"/organise/players/{players[0].id}/", organiser)
    for name in ("Adela", "Adah", "Adela"):
        page.send(name=name)
        players[0].refresh_from_db()
        assert players[0].name == name


def test_a_refused_form_is_sent_again_mended_or_once_its_obstacle_has_gone(organiser, club):
    page = Page(f"/account/join/{create_invite(organiser, club, 'player')[1]}/")
    namesake = User.objects.create_user("esme")
    assert "passwords differ" in page.send(**NEWCOMER | {"again": "other"}).text
    assert "already has this username" in page.send(**NEWCOMER).text
    namesake.delete()
    assert "Welcome" in page.send(**NEWCOMER).text


def test_a_new_token_is_shown_again_to_its_session_alone_and_stored_encrypted(organiser):
    page = Page("/account/", organiser)
    shown = [re.search(r"flick_[\w-]{40,}", page.send(name="Script").text)[0] for _ in range(2)]
    assert shown[0] == shown[1] and Token.objects.count() == 1
    stored = Receipt.objects.get()
    assert bytes(stored.answer).startswith(b"gAAAA")  # as every Fernet token does
    assert not any(secret in str(vars(stored)) for secret in (shown[0], page.token))
    page.client.logout()
    answer = page.send(name="Script")
    assert answer.status_code == 409 and shown[0] not in answer.text


def test_a_sign_in_is_not_repeated_to_another_browser(organiser):
    own, other = Page("/account/sign-in/"), Page("/account/sign-in/")
    other.token = own.token
    assert own.send(False, username="organiser", password=PASSWORD).status_code == 302
    assert other.send(False, username="organiser", password=PASSWORD).status_code == 409
    assert "sessionid" not in other.client.cookies


def test_a_write_whose_process_died_before_answering_is_not_done_again(adjusting):
    page, fields = adjusting
    page.send(**fields)
    Receipt.objects.update(answer=None, written_at=F("written_at") - receipts.ANSWER_SECONDS)
    assert "was saved the first time" in page.send(**fields).text
    assert Adjustment.objects.count() == 1


def test_a_key_belongs_to_one_request_of_one_account(api, run):
    path, other = "/api/v1/account/tokens/", api_as(run.account("Ada"))
    first = api.post(path, {"name": "One"}, headers=KEY)
    for address, name in ((path, "Two"), ("/api/v1/clubs/", "One")):
        refused = api.post(address, {"name": name}, headers=KEY)
        assert (refused.status_code, refused.json()["error"]["code"]) == (409, "conflict")
    assert other.post(path, {"name": "One"}, headers=KEY).json()["token"] != first.json()["token"]
    Token.objects.all().delete()
    assert api.post(path, {"name": "One"}, headers=KEY).status_code == 401


def test_a_refused_request_leaves_its_key_free(organiser):
    def sign_in(password):
        body = {"username": "organiser", "password": password}
        return api_as().post("/api/v1/account/sign-in/", body, headers=KEY).status_code

    assert [sign_in("wrong"), sign_in(PASSWORD), sign_in(PASSWORD)] == [401, 201, 201]
    assert Token.objects.count() == 1


def test_a_key_expires_and_its_receipt_is_deleted(api):
    for key in "ab":
        api.post("/api/v1/clubs/", {"name": key}, headers={"Idempotency-Key": key})
    Receipt.objects.update(written_at=F("written_at") - receipts.HOURS_KEPT * 3600)
    answer = api.post("/api/v1/clubs/", {"name": "c"}, headers={"Idempotency-Key": "a"})
    assert (answer.status_code, Receipt.objects.count()) == (201, 1)


@pytest.mark.parametrize("key", ["", "x" * 256, "clé"])
def test_a_bad_key_is_refused_by_name(api, key):
    answer = api.post("/api/v1/clubs/", {"name": "Oak"}, headers={"Idempotency-Key": key})
    assert answer.status_code == 400 and "Idempotency-Key" in answer.json()["error"]["message"]


def test_a_tap_pays_for_a_key_only_if_it_sends_one(run):
    match = Match.objects.first()
    link = Client(headers={"Authorization": f"Bearer {key_of(match)}"})

    def tap(version, **options):
        body = {"expected_version": version, "events": [{"type": "note", "text": "Hi"}]}
        path = f"/api/v1/matches/{match.id}/events/"
        return link.post(path, body, "application/json", **options).status_code

    with CaptureQueriesContext(connection) as queries:
        assert tap(0) == 201
    assert not any("receipt" in query["sql"] for query in queries)
    assert [tap(1, headers=KEY), tap(1, headers=KEY), tap(1)] == [201, 201, 409]
