"""Schemathesis against a real server: no 500, and no answer outside the OpenAPI.

Random ids find nothing and random bodies are refused at the first field. So most requests go to
things that exist, and mix what is generated into a body that is known to be good.
"""

import os
import subprocess
from collections import defaultdict
from random import Random
from urllib.parse import urlsplit

import pytest
import schemathesis
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from hypothesis import Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from clubs.tokens import create_token
from stats import jobs
from tests.support.club import PASSWORD
from tests.support.full_club import EFFORT, FullClub
from tests.support.routes import fill_in
from tests.support.server import FLICKROLL, Server, wait_until
from tests.support.writes import Stage

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
# It works only while there is no account.
NEVER_SUCCEEDS = {"POST /api/v1/account/first-run/"}


@pytest.fixture
def server(transactional_db, tmp_path):
    """On this test's database, so that the test can set the stage for each request."""
    name, url = connection.settings_dict["NAME"], os.environ["DATABASE_URL"]
    if url:
        url = urlsplit(url)._replace(path=f"/{name}").geturl()
    else:
        (tmp_path / "flickroll.sqlite3").symlink_to(name)
    with Server(tmp_path, DATABASE_URL=url, FLICKROLL_RATE_LIMIT="0") as running:
        yield running


class Trial:
    def __init__(self, server, organiser):
        self.url, self.rng = server.url, Random(7)
        self.headers = {"Authorization": f"Bearer {create_token(organiser)[1]}"}
        self.statuses, self.faults = defaultdict(list), {}

    def send(self, case):
        label = case.operation.label
        if case.path.endswith("/live/"):  # or the answer would never end
            case.query = {"once": "true"}
        response = case.call(base_url=self.url, headers=self.headers, timeout=120)
        self.statuses[label].append(response.status_code)
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                sent = f"{case.path_parameters} {case.query} {case.body!r:.300}"
                self.faults.setdefault((label, failure.title), f"{sent}\n{failure.message:.600}")
        return response

    def send_good(self, operation, ids, body=None):
        given = {"path_parameters": in_address(operation, ids)}
        if body is not None:
            kind = "multipart/form-data" if "file" in body else "application/json"
            given |= {"body": body, "media_type": kind}
        return self.send(operation.Case(**given)).status_code < 300

    def send_generated(self, case, ids, good=None):
        if self.rng.random() < 0.9:
            sheet = case.path_parameters.get("sheet")
            case.path_parameters = in_address(case.operation, ids)
            if isinstance(sheet, str) and sheet.isalpha():
                case.path_parameters["sheet"] = sheet
        if good and isinstance(case.body, dict) and self.rng.random() < 0.8:
            names = self.rng.sample(sorted(case.body), min(2, len(case.body)))
            case.body = good | {name: case.body[name] for name in names}
        self.send(case)


def in_address(operation, ids):
    return fill_in(operation.path, operation.definition.raw, ids)


def generated(operation):
    """Cases that fit the schema, then cases that do not."""
    cases, has_input = [], operation.body or operation.query
    for mode in GenerationMode if has_input else [GenerationMode.POSITIVE]:

        @seed(EFFORT)
        @settings(max_examples=(4 if has_input else 1) * EFFORT, phases=[Phase.generate])
        @given(operation.as_strategy(mode))
        def collect(case):
            cases.append(case)

        collect()
    return cases


@pytest.mark.timeout(900 * EFFORT)
def test_no_answer_is_an_error_or_outside_the_schema(server, organiser):
    # The server knows only real hashers.
    organiser.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=1)
    organiser.save()
    trial, views = Trial(server, organiser), list(FullClub(organiser).views())
    schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/schema/", timeout=120)
    operations = [each.ok() for each in schema.get_all_operations()]
    reads = [each for each in operations if each.method == "get"]

    stage = Stage(organiser)
    writes = [each for each in operations if each.method != "get"]
    # A generated password may be accepted, so signing in has to come first.
    for operation in sorted(writes, key=lambda each: each.path.endswith("/password/")):
        name = operation.method, operation.path.removeprefix("/api/v1/")
        for _ in range(2):
            write = stage.write(*name)
            if trial.send_good(operation, stage.ids | write.ids, write.body):
                break
            # An earlier write has spoilt it.
            stage = Stage(organiser)
        for case in generated(operation):
            write = stage.write(*name) if trial.statuses[operation.label][-1] < 300 else write
            trial.send_generated(case, stage.ids | write.ids, write.body)

    # A generated id may have hit any club so far, so one more has everything to read.
    views += [stage.ids, Stage(organiser).ids]
    wait_until(lambda: not jobs.pending().exists(), "the worker")
    for operation in reads:
        for ids in views:
            trial.send_good(operation, ids)
        for case in generated(operation):
            trial.send_generated(case, trial.rng.choice(views))

    succeeded = {label for label, seen in trial.statuses.items() if min(seen) < 300}
    seen = [status for statuses in trial.statuses.values() for status in statuses]
    print(f"{len(seen)} requests, {sum(status < 300 for status in seen)} of them 2xx;", end=" ")
    print(f"{len(succeeded)} of {len(operations)} operations reached a 2xx")
    assert not trial.faults, "\n\n".join(f"{key} {text}" for key, text in trial.faults.items())
    assert "Traceback" not in server.output, server.output
    assert {each.label for each in operations} - succeeded == NEVER_SUCCEEDS


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    command = [*FLICKROLL, "spectacular", "--validate", "--fail-on-warn"]
    environment = os.environ | {"FLICKROLL_DATA": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
