"""Every form and every write of the API, found by walking the site, is sent twice."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy

from django.db import connection, transaction
from django.test import Client
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator

from clubs.services import create_player
from clubs.tokens import create_token
from leagues.divisions.setup import Plan, set_divisions
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from tests.support.forms import Forms, pages, post_form
from tests.support.full_club import FullClub
from tests.support.routes import fill_in
from tests.support.seasons import beat
from tests.support.teams import team_season
from tests.support.writes import SHEET, Stage

_CHANGE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
_NO_EFFECT = {"django_session", "web_receipt"}


@contextmanager
def tables_written():
    """Gives a set, which ends up with the tables that a committed write changed."""
    tables, marks = set(), []

    def note(execute, sql, *rest):
        if sql.startswith("SAVEPOINT"):
            marks.append((sql.split()[-1], set(tables)))
        elif sql.startswith("ROLLBACK TO"):
            tables.intersection_update(dict(marks)[sql.split()[-1]])
        elif (change := _CHANGE.match(sql)) and change[1] not in _NO_EFFECT:
            tables.add(change[1])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield tables


def is_repeat(first, second):
    seen = [(each.status_code, each.get("Location"), each.content) for each in (first, second)]
    return seen[0] == seen[1] and second.get("Idempotent-Replayed") == "true"


class Walk:
    def __init__(self):
        self.tried, self.routes, self.effective, self.faults = set(), set(), set(), []

    def page(self, client, address, html):
        for action, fields in Forms(address, html, token=True).posts:
            route = resolve(action.partition("?")[0]).route
            shape = route, str(fields.get("action")), *fields
            self.routes.add(route)
            # A form with nothing in it, not even a button, says why it cannot be used now.
            if fields and shape not in self.tried:
                cookies = deepcopy(client.cookies)
                with transaction.atomic():
                    self.post_twice(client, action, fields, shape)
                    transaction.set_rollback(True)
                client.cookies = cookies

    def post_twice(self, client, action, fields, shape):
        def send():
            return post_form(client, fields, action, follow=False)

        cookies = deepcopy(client.cookies)
        with tables_written() as written:
            first = send()
        assert "csrfmiddlewaretoken" in fields, action
        if written:
            self.effective.add(shape[0])
            self.tried.add(shape)
        # A double click has the cookies from before; a form sent again has those from after.
        for sent_with in (deepcopy(client.cookies), cookies):
            client.cookies = sent_with
            with tables_written() as again:
                second = send()
            if again or (written and not is_repeat(first, second)):
                self.faults.append((action, fields, again, second.status_code))
        # A preview, or a question, has a form of its own.
        if first.status_code == 200 and not first.streaming and shape not in self.tried:
            self.tried.add(shape)
            self.page(client, action, first.text)
            self.tried.remove(shape)


def not_begun(world):
    """The ids of things with no play yet, whose pages have other forms: empty, then scheduled."""
    user, club = world.organiser, world.club
    for scheduled in (False, True):
        league = create_league(user, club, f"New {scheduled}", "hockey")
        season = create_season(user, league, "New")
        ids = {"leagues": league.id, "seasons": season.id}
        ids["entries"] = enter_many(user, season, world.players[:2])[0].id
        ids["players"] = create_player(user, club, f"Idle {scheduled}").id
        if scheduled:
            schedule(user, season)
            ids["matches"] = season.fixtures.get().match_id
        yield world.ids | ids


def played_out(world):
    """A season that is ready to be closed."""
    user, (ada, bram) = world.organiser, world.players[:2]
    season = create_season(user, create_league(user, world.club, "Over", "hockey"), "Over")
    entry = enter_many(user, season, [ada, bram])[0]
    schedule(user, season)
    beat(season, ada, 1, 0, bram)
    return world.ids | {"seasons": season.id, "entries": entry.id}


def in_divisions(world):
    """A season with divisions before any play, and one that has been played out."""
    user, players = world.organiser, world.players[:4]
    pairs = {"Upper": players[:2], "Lower": players[2:]}
    for played in (False, True):
        league = create_league(user, world.club, f"Divided {played}", "hockey")
        season = create_season(user, league, "Divided")
        entry = enter_many(user, season, players)[0]
        set_divisions(user, season, [Plan(n, [p.id for p in own]) for n, own in pairs.items()])
        for winner, loser in pairs.values() if played else ():
            beat(season, winner, 1, 0, loser)
        yield world.ids | {"seasons": season.id, "entries": entry.id}


def with_teams(world):
    """A team season with no line-ups yet, and a season that could become one."""
    season, _ = team_season(world.organiser, world.club, ["Oak"], size=3)
    entry = season.entries.get().id
    yield world.ids | {"seasons": season.id, "entries": entry, "squads": entry}
    league = create_league(world.organiser, world.club, "Empty", "hockey")
    yield world.ids | {"seasons": create_season(world.organiser, league, "Empty").id}


def test_each_form_posted_twice_has_one_effect(organiser):
    world, walk = FullClub(organiser), Walk()
    more = *not_begun(world), played_out(world), *in_divisions(world), *with_teams(world)
    found = pages(world, *more)
    addresses = [each for each in found if each.startswith(("/account/", "/organise/"))]
    for user in (organiser, world.playing, None):
        client = Client(enforce_csrf_checks=True)
        if user:
            client.force_login(user)
        for address in addresses:
            if user is organiser or address.startswith("/account/"):
                page = client.get(address)
                if page.status_code == 200 and not page.streaming:
                    walk.page(client, address, page.text)
    assert not walk.faults
    # A form that the walk cannot fill in proves nothing: teach `TYPED` its boxes.
    assert walk.routes - walk.effective == {"account/sign-out/", "organise/backup/"}
    assert len(walk.effective) > 30
    print(f"{len(walk.tried)} forms on {len(walk.effective)} routes")


def test_each_api_write_sent_twice_with_a_key_has_one_effect(organiser):
    stage, sent = Stage(organiser), 0
    api = Client(headers={"Authorization": f"Bearer {create_token(organiser)[1]}"})

    def send(method, address, body):
        api.defaults["HTTP_IDEMPOTENCY_KEY"] = f"{method} {address}"
        with tables_written() as written:
            if "file" in (body or {}):
                fields = {name: [v if v == SHEET else str(v)] for name, v in body.items()}
                return post_form(api, fields, address), written
            return api.generic(method, address, json.dumps(body or {}), "application/json"), written

    for path, operations in SchemaGenerator().get_schema(public=True)["paths"].items():
        for method, operation in operations.items():
            takes_key = any(p["name"] == "Idempotency-Key" for p in operation.get("parameters", ()))
            assert takes_key == (method != "get"), (method, path)
            if not takes_key or path.endswith("first-run/"):
                continue
            with transaction.atomic():
                write = stage.write(method, path.removeprefix("/api/v1/"))
                address = path.format_map(fill_in(path, operation, stage.ids | write.ids))
                first, tables = send(method, address, write.body)
                second, again = send(method, address, write.body)
                assert first.status_code < 300, (method, path, first.text)
                assert not again and (is_repeat(first, second) or not tables), (method, path)
                sent += bool(tables)
                transaction.set_rollback(True)
    assert sent > 50
