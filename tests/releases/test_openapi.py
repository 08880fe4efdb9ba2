"""Every route, parameter and field that a release offered is still offered."""

from copy import deepcopy

import pytest

from tests.releases.comparing import report
from tests.releases.openapi import withdrawn
from tests.releases.release import RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_nothing_in_a_released_openapi_is_withdrawn(client, release):
    lines = list(withdrawn(release.saved("openapi"), client.get("/api/v1/schema/").json()))
    if lines:
        pytest.fail(report(lines, f"The OpenAPI of {release.name} offered more:"), pytrace=False)


@pytest.fixture(scope="module")
def released():
    document = RELEASES[0].saved("openapi")
    return document | {"paths": {"/api/v1/players/": document["paths"]["/api/v1/players/"]}}


def _listing(document):
    return document["paths"]["/api/v1/players/"]["get"]


def _schema(document, name):
    return document["components"]["schemas"][name]


def _new_player(document):
    return _schema(document, "PlayerInputRequest")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d["paths"]["/api/v1/players/"].pop("post"), "POST /api/v1/players/ is gone"),
        (lambda d: _listing(d)["parameters"].pop(0), "club (query) is gone"),
        (lambda d: _listing(d)["parameters"][0].update(required=True), "has become required"),
        (lambda d: _schema(d, "PlayerOutput")["properties"].pop("name"), "results.*.name is gone"),
        (lambda d: _new_player(d)["properties"]["club"].update(type="string"), "no longer takes"),
        (lambda d: _new_player(d)["properties"]["name"].update(enum=["Ada"]), "now takes only"),
        (
            lambda d: _new_player(d).update(
                properties=_new_player(d)["properties"] | {"age": {}}, required=["age"]
            ),
            "age is new and required",
        ),
    ],
)
def test_each_kind_of_break_is_seen(released, change, said):
    changed = deepcopy(released)
    change(changed)
    assert said in "\n".join(withdrawn(released, changed))


def test_a_new_optional_field_is_no_break(released):
    changed = deepcopy(released)
    _new_player(changed)["properties"]["age"] = {"type": "integer"}
    assert list(withdrawn(released, changed)) == []
