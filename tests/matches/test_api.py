import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import User

from games.log import read_log
from matches import policy
from matches.services import create_friendly
from tests.support.club import account_for, api_as, result

START = {"type": "period_start"}
NOTE = {"type": "note", "text": "What a match"}


@pytest.fixture
def match(organiser, club, players):
    return create_friendly(organiser, club, "hockey", *players[:2])


def send(api, match, version, *events):
    body = {"expected_version": version, "events": events}
    return api.post(f"/api/v1/matches/{match.id}/events/", body)


def stream(api, match, query=""):
    return api.get(f"/api/v1/matches/{match.id}/events/{query}").json()["results"]


def refusal(answer):
    error = answer.json()["error"]
    return answer.status_code, error["code"], error.get("seq")


def with_id(event):
    return {**event, "id": str(uuid4())}


def test_a_friendly_keeps_every_rule_it_started_with(api, club, players):
    body = {"club": club.id, "game": "hockey", "home": players[0].id, "away": players[1].id}
    made = api.post("/api/v1/matches/", body | {"rules": {"periods": 1}})
    assert made.status_code == 201
    assert made.json()["rules"]["periods"] == 1
    assert made.json()["rules"]["offside"] is True
    assert made.json()["score"] is None


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"game": "chess"}, 400),
        ({"rules": {"perods": 1}}, 400),
        ({"home": "x"}, 400),
        ({"home": 10**25}, 400),
        ({"colour": "red"}, 400),
        ({"home": 999_999}, 422),
        ({"club": 999_999}, 404),
    ],
)
def test_a_bad_friendly_is_refused(api, club, players, change, status):
    body = {"club": club.id, "game": "hockey", "home": players[0].id, "away": players[1].id}
    assert api.post("/api/v1/matches/", body | change).status_code == status


def test_an_illegal_event_in_a_batch_stores_nothing_and_is_named(api, match):
    send(api, match, 0, NOTE)
    assert refusal(send(api, match, 1, START, START, NOTE)) == (422, "illegal", 3)
    assert len(stream(api, match)) == 1
    assert send(api, match, 1, START).json()["version"] == 2


def test_a_stale_version_is_a_conflict(api, match):
    send(api, match, 0, START)
    assert refusal(send(api, match, 0, NOTE)) == (409, "conflict", 1)
    assert refusal(send(api, match, 5, NOTE))[0] == 409


def test_a_retry_is_found_before_the_version_is_checked(api, match):
    batch = with_id(START), with_id(NOTE)
    assert send(api, match, 0, *batch).status_code == 201
    send(api, match, 2, NOTE)
    again = send(api, match, 0, *batch)
    assert (again.status_code, again.json()["version"]) == (200, 3)


def test_a_retry_with_newer_events_behind_it_stores_only_those(api, match):
    first, second = with_id(START), with_id(NOTE)
    send(api, match, 0, first)
    assert send(api, match, 0, first, second).status_code == 201
    assert [row["event"]["id"] for row in stream(api, match)] == [first["id"], second["id"]]


def test_an_id_cannot_be_used_for_other_content(api, match):
    note = with_id(NOTE)
    send(api, match, 0, note)
    assert refusal(send(api, match, 1, note | {"text": "Other"})) == (409, "conflict", 2)
    assert refusal(send(api, match, 1, with_id(START), note))[0] == 409
    twice = with_id(NOTE)
    assert refusal(send(api, match, 1, twice, twice)) == (400, "unreadable", 3)


@pytest.mark.parametrize(
    "event",
    [
        '{"type": "period_start", "t": NaN}',
        '{"type": "period_start", "t": 1e999}',
        '{"type": "period_start", "t": %s}' % ("9" * 5000),
        '{"type": "period_start", "t": "soon"}',
        '{"type": "period_start", "t": 1, "t": 2}',
        '{"type": "note", "text": "a\\u0000b"}',
        '{"type": "note", "text": "\\ud800"}',
        '{"type": "note", "text": "%s"}' % ("x" * 2001),
        '{"type": ["note"]}',
        "7",
    ],
    ids=lambda event: event[:40],
)
def test_an_unreadable_event_is_a_400_that_names_its_seq(api, match, event):
    body = f'{{"expected_version": 0, "events": [{json.dumps(NOTE)}, {event}]}}'
    answer = api.post(f"/api/v1/matches/{match.id}/events/", body, content_type="application/json")
    assert refusal(answer) == (400, "unreadable", 2)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b"\xff\xfe", 400),
        (b"[" * 100_000, 400),
        (b'{"expected_version": true, "events": [{"type": "undo"}]}', 400),
        (b'{"expected_version": 0, "events": []}', 400),
        (b" " * (5 * 2**20 + 1), 413),
        (json.dumps({"expected_version": 0, "events": [NOTE] * 20_001}).encode(), 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused(api, match, body, status):
    answer = api.post(f"/api/v1/matches/{match.id}/events/", body, content_type="application/json")
    assert answer.status_code == status
    assert answer.json()["error"]["message"]


def test_the_stream_marks_what_was_cancelled_and_amended(api, match):
    amend = {"type": "amend", "target": 1, "events": []}
    send(api, match, 0, NOTE, START, {"type": "undo"}, amend)
    marks = [(row["seq"], row["cancelled"], row["amended_by"]) for row in stream(api, match)]
    assert marks == [(1, False, 4), (2, True, None), (3, False, None), (4, False, None)]
    assert [row["seq"] for row in stream(api, match, "?after=3")] == [4]
    assert stream(api, match, "?after=9") == []


def test_the_state_can_be_read_as_it_was_and_has_an_etag(api, match):
    send(api, match, 0, START, result(2, 1))
    address = f"/api/v1/matches/{match.id}/state/"
    statuses = [api_as().get(f"{address}?at={at}").json()["status"] for at in range(3)]
    assert statuses == ["scheduled", "live", "finished"]
    assert [api.get(f"{address}?at={at}").status_code for at in (3, -1, "x")] == [404, 400, 400]
    tag = api.get(address)["ETag"]
    assert api.get(address, HTTP_IF_NONE_MATCH=tag).status_code == 304
    send(api, match, 2, NOTE)
    assert api.get(address, HTTP_IF_NONE_MATCH=tag).status_code == 200


def test_the_log_replays_to_the_same_state(api, match):
    state = send(api, match, 0, START, {"type": "bully", "half": "home", "to": [40, 9]}).json()
    log = api_as().get(f"/api/v1/matches/{match.id}/log/").json()
    assert (log["home"], log["away"]) == ("Ada", "Bram")
    assert json.loads(json.dumps(read_log(log).replay().state())) == state


def test_only_its_players_and_organisers_record_a_match(match, players):
    stranger = User.objects.create_user("stranger")
    senders = None, stranger, account_for(players[2]), account_for(players[0])
    assert [send(api_as(user), match, 0, NOTE).status_code for user in senders] == [
        401,
        403,
        403,
        201,
    ]


def test_a_player_may_take_back_only_their_own_fresh_final_whistle(
    api, match, players, monkeypatch
):
    ada, bram = (api_as(account_for(player)) for player in players[:2])
    send(ada, match, 0, result(1, 0))
    assert send(bram, match, 1, result(0, 1)).status_code == 403
    assert send(bram, match, 1, NOTE).status_code == 201
    assert send(ada, match, 2, result(2, 0)).status_code == 201
    monkeypatch.setattr(policy, "SECOND_THOUGHTS", timedelta(0))
    assert send(ada, match, 3, result(3, 0)).status_code == 403
    assert send(api, match, 3, result(3, 0)).status_code == 201


def test_the_openapi_types_every_event(api):
    schemas = api.get("/api/v1/schema/").json()["components"]["schemas"]
    assert {"flick", "foul", "undo", "amend"} <= set(
        schemas["HockeyEvent"]["discriminator"]["mapping"]
    )
    assert schemas["Note"]["properties"]["type"] == {"enum": ["note"], "type": "string"}
