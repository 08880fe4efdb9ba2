"""A plain `save()` tells the workers nothing, so each write has to say what it put out of date."""

import json

from django.db import transaction
from django.test import Client
from drf_spectacular.generators import SchemaGenerator

from clubs.tokens import create_token
from clubs.writing import Outdated
from stats.outdated import enqueue_outdated
from stats.worker import settle
from tests.support.forms import post_form
from tests.support.routes import fill_in
from tests.support.statistics import stored_statistics
from tests.support.writes import SHEET, Stage

_NO_STATISTICS = ("account/", "members/", "first-run/", "invites/")


def send(api, method, address, body):
    if "file" in body:
        return post_form(api, {k: [v if v == SHEET else str(v)] for k, v in body.items()}, address)
    return api.generic(method, address, json.dumps(body), "application/json")


def test_after_each_write_of_the_api_the_statistics_are_up_to_date(organiser):
    stage, sent = Stage(organiser), 0
    api = Client(headers={"Authorization": f"Bearer {create_token(organiser)[1]}"})
    settle()
    for path, operations in SchemaGenerator().get_schema(public=True)["paths"].items():
        for method, operation in operations.items():
            if method == "get" or any(part in path for part in _NO_STATISTICS):
                continue
            with transaction.atomic():
                write = stage.write(method, path.removeprefix("/api/v1/"))
                address = path.format_map(fill_in(path, operation, stage.ids | write.ids))
                settle()
                assert send(api, method, address, write.body or {}).status_code < 300, path
                settle()
                stored = stored_statistics()
                enqueue_outdated(stage.club.id, Outdated(every_season=True))
                settle()
                assert stored == stored_statistics(), (method, path)
                sent += 1
                transaction.set_rollback(True)
    assert sent > 50
