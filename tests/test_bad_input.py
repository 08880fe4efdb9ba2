"""No input gives a 500: every form of every page, every field of the API, every query string.

Each request is a good one with one value spoilt, so that it gets as far as it can.
"""

import json
import re
from http.cookies import SimpleCookie
from random import Random

import pytest
from django.db import transaction
from django.test import Client
from drf_spectacular.generators import SchemaGenerator

from clubs.tokens import create_token
from tests.dashboard.support import ask_dash
from tests.support.forms import Forms, encoded, pages, post_form, signed_in
from tests.support.full_club import EFFORT, FullClub
from tests.support.routes import all_routes, fill_in
from tests.support.writes import SHEET, WHEN, Stage

MISSING = object()
TEXTS = [
    *(
        MISSING,
        "",
        " ",
        "x" * 20_000,
        "a\0b",
        "\ud800",
        "a\r\nb",
        "ß" * 100,
        "[",
        '{"1": "\\ud800"}',
    ),
    *("-1", "0", "40000", "2147483648", "9" * 19, "9" * 5000, "1e999", "nan", "²", "1.5"),
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00+23:59", "9999-12-31T23:59", "2031-02-30"),
]
VALUES = [*TEXTS, None, True, -1, 40_000, 2**31, 2**53, 10**30, 1e308, [], {}, [[]], [None]]
VALUES += [[2**53, 2**31], ["\ud800"], {"a\0": 1}, {"\ud800": "\ud800"}]
FILTERS = (
    *("at", "tab", "game", "season", "player", "page", "sort", "group", "kind", "q"),
    *("key", "next", "to_play", "played", "address", "stamp", "drawn", "cursor"),
)


class Trial:
    """Sends requests, notes those that fail, and leaves the database as it was."""

    def __init__(self):
        self.rng, self.faults, self.sent = Random(EFFORT), {}, 0

    def some(self, values, count):
        return self.rng.sample(values, min(count * EFFORT, len(values)))

    def send(self, what, request, *arguments, **options):
        self.sent += 1
        with transaction.atomic():
            try:
                answer = request(*arguments, **options)
                # A 503 too: it is how an error in the database is answered.
                assert getattr(answer, "status_code", 200) < 500, answer.status_code
            except Exception as error:
                answer = None
                self.faults.setdefault((arguments[-1], f"{error!a:.150}"), f"{what!a:.150}")
            transaction.set_rollback(True)
        return answer

    def finish(self, at_least):
        print(f"{self.sent} requests")
        assert not self.faults, "\n".join(f"{key} {what}" for key, what in self.faults.items())
        assert self.sent >= at_least


def spoilt(good, name, value):
    """`name` may be a tuple: the way to a value inside another."""
    if isinstance(name, tuple):
        name, *inner = name
        value = spoilt(good[name], tuple(inner), value) if inner else value
    if isinstance(good, list):
        return [*good[:name], *([] if value is MISSING else [value]), *good[name + 1 :]]
    rest = {key: kept for key, kept in good.items() if key != name}
    return rest if value is MISSING else rest | {name: value}


def places_in(value, *way):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*way, key)
            yield from places_in(value[key], *way, key)


def one_of_each_kind(names):
    """A form may have dozens of boxes alike: `tiebreak_1`, or `rules-dice-…`."""
    return {tuple(re.sub(r"\d", "", name).split("-")[:2]): name for name in names}.values()


def test_no_form_can_be_made_to_fail(organiser):
    world, trial, seen = FullClub(organiser), Trial(), set()
    client = signed_in(organiser)
    session = client.cookies["sessionid"].value

    def browser(signed):
        client.cookies = SimpleCookie({"sessionid": session} if signed else {})
        return client

    def try_forms(address, page, signed):
        for action, fields in [] if page.streaming else Forms(address, page.text).posts:
            buttons = fields.get("action", "")
            shape = re.sub(r"\d", "", action), str(buttons), *fields
            if shape in seen:
                continue
            seen.add(shape)
            answer = trial.send(fields, post_form, browser(signed), fields, action)
            for name in one_of_each_kind(fields):
                for value in trial.some(TEXTS, 1):
                    bad = spoilt(fields, name, value)
                    trial.send((name, value), post_form, browser(signed), bad, action)
            # A preview, or a question, has a form of its own.
            if answer and not answer.redirect_chain:
                try_forms(action, answer, signed)

    for address in pages(world):
        for signed in (True, False) if address.startswith("/account/") else (True,):
            trial.send("nothing", post_form, browser(signed), {}, address)
            if address.startswith(("/account/", "/organise/")):
                try_forms(address, browser(signed).get(address), signed)
    assert len(seen) > 50
    trial.finish(at_least=300)


def test_no_address_can_be_made_to_fail(organiser):
    world, trial, client = FullClub(organiser), Trial(), signed_in(organiser)
    texts = [text for text in TEXTS if text is not MISSING]

    def get(query, address):
        return client.get(f"{address}?{encoded(query)}")

    for address in pages(world):
        if client.get(address).status_code == 405:
            continue
        for text in trial.some(texts, 2):
            query = dict.fromkeys(FILTERS, text)
            trial.send(text, get, query, address)
            if not address.startswith(("/account/", "/organise/")):
                trial.send(text, ask_dash, client, f"{address}?{encoded(query)}")
                poll = query | {"address": address}
                trial.send((address, text), get, poll, "/_dash/live/")
    for text in texts:
        trial.send(text, get, dict.fromkeys(FILTERS, text), "/_dash/live/")
    for route in all_routes():
        for name in {word for word, _ in route.parameters} & set(world.ids):
            for number in trial.some(["0", str(2**31), str(2**63), "9" * 30], 1):
                address = route.address(world.ids | {name: number})
                for method in ("get", *route.writes):
                    trial.send(method, getattr(client, method), address)
    trial.finish(at_least=400)


@pytest.fixture(scope="module")
def openapi():
    return SchemaGenerator().get_schema(public=True)


def test_no_field_of_the_api_can_be_made_to_fail(organiser, openapi):
    stage, trial = Stage(organiser), Trial()
    api = Client(headers={"Authorization": f"Bearer {create_token(organiser)[1]}"})

    def call(method, body, query, address):
        address = f"{address}?{encoded(query)}"
        if "file" in (body or {}):
            return post_form(
                api, {n: [v if v == SHEET else str(v)] for n, v in body.items()}, address
            )
        return api.generic(method, address, json.dumps(body), "application/json")

    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            write = stage.write(method, path.removeprefix("/api/v1/"))
            address = path.format_map(fill_in(path, operation, stage.ids | write.ids))
            inner = [way for way in places_in(write.body) if len(way) > 1]
            for name in [*fields_of(operation, openapi), *inner]:
                for value in trial.some(VALUES, 4):
                    body = spoilt(write.body or {}, name, value)
                    trial.send((name, value), call, method, body, {}, address)
            for name in (p["name"] for p in operation.get("parameters", ()) if p["in"] == "query"):
                for text in trial.some(TEXTS, 3):
                    query = spoilt({}, name, text)
                    trial.send((name, text), call, method, write.body, query, address)
    trial.finish(at_least=600)


def fields_of(operation, openapi):
    for content in operation.get("requestBody", {}).get("content", {}).values():
        if name := content["schema"].get("$ref", "").rpartition("/")[2]:
            return list(openapi["components"]["schemas"][name]["properties"])
    return []


def test_rounds_on_one_day_cannot_skip_that_day(organiser, api):
    season = Stage(organiser).new_season()["seasons"]
    body = {"starts_at": WHEN, "every_days": 0, "skip": [WHEN[:10]]}
    answer = api.post(f"/api/v1/seasons/{season}/schedule/", body)
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, "skip")


@pytest.mark.parametrize("wrong", [True, 7])
def test_a_throws_id_is_text(organiser, api, wrong):
    match = Stage(organiser).friendly("footy", {"type": "period_start"})["matches"]
    answer = api.post(f"/api/v1/matches/{match}/throws/", {"expected_version": 1, "id": wrong})
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, "id")
