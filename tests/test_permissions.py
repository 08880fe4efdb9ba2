"""Walks every route in the URLconf as everyone who should be refused.

A route is held to the strictest rule unless a list here says otherwise: only an organiser of the
club may write to it, or read it if it is under /organise/. So a new route cannot be forgotten.
"""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from clubs.services import create_club
from clubs.tokens import create_token
from dashboard.views import page as dashboard_page
from matches.scorer.links import key_of
from tests.support.club import result
from tests.support.routes import MARK, BusyClub, all_routes

# These hold nothing of any club. Those with a secret in the address have tests of their own.
OF_NO_CLUB = (
    "^api/",
    "api/docs/",
    "api/v1/schema/",
    "^_dash/",
    "_dash/_dash-component-suites/",
    "account/start/",
    "account/join/",
    "account/reset/",
)
# They change nothing in anyone else's club.
OPEN_WRITES = {
    "account/",
    "account/matches/",
    "account/password/",
    "account/sign-in/",
    "account/sign-out/",
    "api/v1/account/first-run/",
    "api/v1/account/join/",
    "api/v1/account/password/",
    "api/v1/account/reset-password/",
    "api/v1/account/sign-in/",
    "api/v1/account/sign-up/",
    "api/v1/account/tokens/",
    "api/v1/clubs/",
    "organise/",
    "organise/backup/",
    "organise/clubs/new/",
    "play/",
    "_dash/_dash-update-component",
    "clubs/<int:pk>/games/<slug:key>/explore/_dash-update-component",
    "healthz",
}
# One of the two players of a match may use these.
FOR_ITS_PLAYERS = {
    "api/v1/clubs/<int:pk>/logs/",
    "api/v1/matches/",
    "api/v1/matches/<int:pk>/clock/",
    "api/v1/matches/<int:pk>/confirm/",
    "api/v1/matches/<int:pk>/detail/",
    "api/v1/matches/<int:pk>/events/",
    "api/v1/matches/<int:pk>/log/",
    "api/v1/matches/<int:pk>/result/",
    "api/v1/matches/<int:pk>/scoring/",
    "api/v1/matches/<int:pk>/throws/",
    "organise/matches/<int:pk>/log/",
    "organise/matches/<int:pk>/result/",
    "score/<int:pk>/",
}
# Any member may open these forms, to start a friendly that they play in.
FOR_MEMBERS = {
    "organise/clubs/<int:pk>/friendly/",
    "organise/clubs/<int:pk>/log/",
    "play/clubs/<int:pk>/",
}
# Reads outside /organise/ that are for organisers alone, even in a public club.
ORGANISERS_READS = {
    "api/v1/clubs/<int:pk>/duplicates/",
    "api/v1/clubs/<int:pk>/invites/",
    "api/v1/clubs/<int:pk>/members/",
    "api/v1/matches/<int:pk>/scoring/",
    "api/v1/matches/<int:pk>/scoring-link/",
    "api/v1/seasons/<int:pk>/entries/<int:entry>/withdrawal/",
}
ROUTES = [route for route in all_routes() if not route.pattern.startswith(OF_NO_CLUB)]


def body_for(route, world):
    """A valid body, where a route has to read it to know whose club or match is meant."""
    ada, bram = (player.id for player in world.players[:2])
    club = world.ids["clubs"]
    log = {"game": "hockey", "home": f"{MARK} Ada", "away": f"{MARK} Bram", "events": []}
    return {
        "api/v1/players/": {"club": club, "name": "New"},
        "api/v1/leagues/": {"club": club, "name": "New", "game": "hockey"},
        "api/v1/circuits/": {"club": club, "name": "New"},
        "api/v1/seasons/": {"league": world.ids["leagues"], "name": "New"},
        "api/v1/matches/": {"club": club, "game": "hockey", "home": ada, "away": bram},
        "api/v1/clubs/<int:pk>/logs/": {**log, "events": [result(1, 0)]},
    }.get(route.pattern, {})


@dataclass
class Answer:
    status: int
    text: str
    to_sign_in: bool
    wrote: bool

    @property
    def refused(self):
        return (self.status in (401, 403, 404) or self.to_sign_in) and not self.wrote


class Caller:
    """Uses the API by token and the pages by session, and leaves the database as it was."""

    def __init__(self, name, user=None, key=None):
        self.name, self.browser, self.key = name, Client(), key
        secret = key or (user and create_token(user)[1])
        self.script = Client(headers={"Authorization": f"Bearer {secret}"} if secret else {})
        if user:
            self.browser.force_login(user)

    def send(self, method, address, body=None, as_json=False):
        api = address.startswith("/api/")
        options = {"content_type": "application/json"} if api or as_json else {}
        if self.key and not api:
            options["query_params"] = {"key": self.key}
        send = getattr(self.script if api else self.browser, method)
        writes = []

        def watch(execute, sql, parameters, many, context):
            done = execute(sql, parameters, many, context)
            changes = sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount
            writes.append(changes or sql.startswith("INSERT"))
            return done

        with transaction.atomic(), connection.execute_wrapper(watch):
            response = send(address, **options) if body is None else send(address, body, **options)
            transaction.set_rollback(True)
        return Answer(
            response.status_code,
            response.getvalue().decode(errors="replace") + str(response.headers),
            response.get("Location", "").startswith("/account/sign-in/"),
            any(writes),
        )


def outsiders(world):
    rival = User.objects.create_user("rival")
    create_club(rival, "Rivals")
    return [
        Caller("a visitor"),
        Caller("a stranger", User.objects.create_user("stranger")),
        Caller("another club's organiser", rival),
        Caller("another match's link", key=key_of(world.other_match)),
    ]


def not_organisers(world):
    """Gives, for a route, those who must be refused."""
    outside = outsiders(world)
    watching = Caller("a player", world.watching)
    playing = Caller("a player of the match", world.playing)

    def refused_on(route):
        if route.pattern in FOR_MEMBERS:
            return outside
        return [*outside, watching, *([] if route.pattern in FOR_ITS_PLAYERS else [playing])]

    return refused_on


def test_the_exceptions_name_real_routes():
    patterns = {route.pattern for route in all_routes()}
    assert (OPEN_WRITES | FOR_ITS_PLAYERS | FOR_MEMBERS | ORGANISERS_READS) - patterns == set()


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
def test_every_write_refuses_whoever_lacks_the_role(organiser, public):
    world = BusyClub(organiser, public)
    owner, others, faults = Caller("its organiser", organiser), not_organisers(world), []
    for route in ROUTES:
        for method in [] if route.pattern in OPEN_WRITES else route.writes:
            request = method, route.address(world.ids), body_for(route, world)
            allowed = owner.send(*request)
            if allowed.status == 405:
                continue
            # Or the refusals below might only mean that the address is wrong.
            if allowed.refused:
                faults.append(f"{method} {route.pattern}: {allowed.status} for its organiser")
            for caller in others(route):
                if not (answer := caller.send(*request)).refused:
                    faults.append(f"{method} {route.pattern}: {answer.status} for {caller.name}")
    assert not faults, "\n".join(faults)


def test_organisers_pages_of_a_public_club_are_theirs_alone(organiser):
    world = BusyClub(organiser, public=True)
    owner, others, faults = Caller("its organiser", organiser), not_organisers(world), []
    for route in ROUTES:
        if route.pattern in ORGANISERS_READS or (
            route.pattern.startswith("organise/") and "<" in route.pattern
        ):
            address = route.address(world.ids)
            if owner.send("get", address).status == 405:
                continue
            for caller in others(route):
                if not (answer := caller.send("get", address)).refused:
                    faults.append(f"{route.pattern}: {answer.status} for {caller.name}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("pattern", sorted(FOR_MEMBERS))
def test_a_player_starts_only_their_own_friendlies(organiser, pattern):
    world = BusyClub(organiser, public=True)
    (address,) = (route.address(world.ids) for route in ROUTES if route.pattern == pattern)
    log = json.dumps({"game": "hockey", "events": [result(1, 0)]})
    form = {"home": world.match.home_id, "away": world.match.away_id, "text": log}
    form |= {"game": "hockey", "detail": "full"}
    if pattern.startswith("play/"):
        form |= {"home": world.match.home.name, "away": world.match.away.name, "friendly": ""}
    assert Caller("one of the two", world.playing).send("post", address, form).wrote
    assert not Caller("a player", world.watching).send("post", address, form).wrote


def test_a_scoring_link_is_shown_to_nobody_but_an_organiser(organiser):
    world = BusyClub(organiser, public=True)
    addresses = [route.address(world.ids) for route in ROUTES if route.reads]

    def showing_it(caller):
        return [a for a in addresses if key_of(world.match) in caller.send("get", a).text]

    assert showing_it(Caller("its organiser", organiser))
    assert showing_it(Caller("a player", world.watching)) == []


def readings(world):
    """Every address that can be read, and each list again with a filter that asks for the club."""
    ids = world.ids
    asking = f"?club={ids['clubs']}&league={ids['leagues']}&player={ids['players']}&q=ush&name=ush"
    for route in ROUTES:
        if route.reads:
            address = route.address(ids)
            yield route, address
            if "<" not in route.pattern:
                yield route, address + asking


def test_nothing_of_a_private_club_is_read_without_a_role(organiser):
    world = BusyClub(organiser, public=False)
    owner, others, faults = Caller("its organiser", organiser), outsiders(world), []
    missing = dict.fromkeys(world.ids, 999_999)
    for route, address in readings(world):
        allowed = owner.send("get", address)
        if allowed.status == 405:
            continue
        of_the_club = "<" in route.pattern
        # An embed is as a fan would see it, whoever is signed in.
        if of_the_club and allowed.refused != route.pattern.startswith("embed/"):
            faults.append(f"{address}: {allowed.status} for its organiser")
        for caller in others:
            answer = caller.send("get", address)
            # A 403 admits that it exists, unless what does not exist gets one too.
            hidden = answer.refused and (
                answer.status != 403 or caller.send("get", route.address(missing)).status == 403
            )
            if MARK in answer.text or (of_the_club and not hidden):
                faults.append(f"{address}: {answer.status} for {caller.name}")
    assert not faults, "\n".join(faults)


def test_the_dashboards_callbacks_keep_a_private_club_private(organiser):
    world = BusyClub(organiser, public=False)
    member, others = Caller("a player", world.watching), outsiders(world)
    pages = [address for route, address in readings(world) if route.view is dashboard_page]
    assert pages

    def fetched(caller, address):
        wanted = {"id": "wanted", "property": "data", "value": address}
        body = json.dumps({"output": "answer.data", "inputs": [wanted]})
        drawn = caller.send("post", "/_dash/_dash-update-component", body, as_json=True)
        polled = caller.send("get", "/_dash/live/?" + urlencode({"address": address}))
        return MARK in drawn.text, MARK in polled.text

    for address in pages:
        # The member goes first, so that anything cached for them is there to leak.
        assert fetched(member, address) == (True, True), address
        for caller in others:
            assert fetched(caller, address) == (False, False), (address, caller.name)


def _division(player):
    return {"name": f"Of {player}", "players": [player]}


def test_ids_of_a_private_club_are_no_use_inside_ones_own(organiser):
    theirs = BusyClub(organiser, public=False)
    rival = User.objects.create_user("rival")
    own, caller = BusyClub(rival, public=True, mark="Own"), Caller("a rival", rival)
    them, us = theirs.ids["players"], own.ids["players"]
    season, club = f"/api/v1/seasons/{own.ids['seasons']}", own.ids["clubs"]
    circuit = f"/api/v1/circuits/{own.ids['circuits']}/"
    requests = [
        ("post", f"{season}/entries/", {"player": them}),
        ("post", f"{season}/adjustments/", {"player": them, "points": 1, "reason": "x"}),
        ("post", f"{season}/deciders/", {"players": [us, them]}),
        ("post", f"{season}/matches/", {"home": us, "away": them}),
        ("post", f"{season}/night/", {"present": [us, them], "tables": 1}),
        ("post", f"{season}/finals/", {"system": "knockout", "seeds": [us, them]}),
        ("post", "/api/v1/matches/", {"club": club, "game": "hockey", "home": us, "away": them}),
        ("put", f"{season}/divisions/", {"divisions": [_division(us), _division(them)]}),
        ("patch", circuit, {"events": [{"season": theirs.ids["seasons"]}]}),
        ("post", f"{circuit}seeding/", {"season": theirs.ids["seasons"]}),
        ("post", f"/api/v1/players/{us}/merge/", {"into": them}),
        ("post", f"/api/v1/clubs/{club}/invites/", {"role": "player", "player": them}),
        ("patch", f"/api/v1/members/{own.ids['members']}/", {"player": them}),
    ]
    for request in requests:
        answer = caller.send(*request)
        assert (answer.status, MARK in answer.text) == (422, False), (request, answer.text)

    inner = ("entries", "adjustments", "deciders", "matches", "vs")
    mixed = {**own.ids, **{word: theirs.ids[word] for word in inner}}
    for route in ROUTES:
        if (address := route.address(mixed)) != route.address(own.ids):
            for method in ["get", *route.writes]:
                answer = caller.send(method, address, {})
                assert answer.refused or answer.status == 405, (method, address)


def test_an_id_too_large_for_the_database_is_not_found(organiser):
    world = BusyClub(organiser, public=True)
    owner, faults = Caller("its organiser", organiser), []
    for route in ROUTES:
        real = route.address(world.ids)
        for word in world.ids:
            if (address := route.address({**world.ids, word: 10**30})) != real:
                for method in ["get"] if route.reads else route.writes:
                    if not 400 <= (status := owner.send(method, address).status) < 500:
                        faults.append(f"{method} {address}: {status}")
    assert not faults, "\n".join(faults)
