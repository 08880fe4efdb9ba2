import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.notation.reader import read_log_file
from matches.models import Match
from matches.services import create_friendly
from tests.support.club import account_for, api_as, play, result
from tests.support.needs import ROOT

HALF = "start bully home hit 90,30 goal"
AMENDED = f"{HALF}\nbully away\nundo 4\namend 4 ( saved )\nend"


@pytest.fixture
def match(organiser, club, players):
    return create_friendly(organiser, club, "hockey", *players[:2])


def send(api, match, text, query="", content_type="text/plain"):
    return api.post(f"/api/v1/matches/{match.id}/log/{query}", text, content_type=content_type)


def error(response):
    return response.status_code, response.json()["error"]["message"]


@pytest.mark.parametrize("form", ["json", "txt"])
@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_a_whole_log_goes_in_with_one_request_and_comes_out_in_either_form(
    api, club, players, game, form
):
    data = (ROOT / "fixtures" / f"{game}-simulated.{form}").read_bytes()
    state = json.loads(json.dumps(read_log_file(data).replay.state()))
    made = api.post(f"/api/v1/clubs/{club.id}/logs/", data, content_type="application/json").json()
    assert (made["home"], made["status"], made["simulated"]) == (players[0].id, "finished", True)
    assert api.get(f"/api/v1/matches/{made['id']}/state/").json() == state
    for query in ("", "?as=notation"):
        downloaded = api_as().get(f"/api/v1/matches/{made['id']}/log/{query}").content
        assert json.loads(json.dumps(read_log_file(downloaded).replay.state())) == state


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart"])
def test_any_content_type_will_do(api, match, kind):
    if kind == "multipart":
        file = SimpleUploadedFile("log.txt", HALF.encode("utf-16"))
        response = api.post(f"/api/v1/matches/{match.id}/log/", {"file": file}, format="multipart")
    else:
        response = send(api, match, HALF, content_type=kind)
    assert (response.status_code, response.json()["score"]["home"]["goals"]) == (201, 1)


def test_sending_it_again_changes_nothing_and_a_longer_log_carries_on(api, match):
    answers = [send(api, match, text) for text in (HALF, HALF, f"{HALF} end")]
    assert [(each.status_code, each.json()["version"]) for each in answers] == [
        (201, 4),
        (200, 4),
        (201, 5),
    ]


def test_an_illegal_event_is_located_and_nothing_is_stored(api, match):
    response = send(api, match, f"periods: 1\n{HALF}\n  hit")
    refused = response.json()["error"]
    assert (response.status_code, refused["seq"], refused["line"], refused["column"]) == (
        422,
        5,
        3,
        3,
    )
    match.refresh_from_db()
    assert (match.version, match.rules["periods"]) == (0, 2)


def test_replacing_keeps_the_history_and_the_logs_own_numbers(api, match):
    play(match, result(5, 5))
    assert send(api, match, AMENDED).status_code == 409
    state = send(api, match, AMENDED, "?replace=true").json()
    assert (state["version"], state["score"]["home"]["goals"], state["due"]) == (
        10,
        0,
        "period_start",
    )
    assert send(api, match, AMENDED, "?replace=true").status_code == 200


def test_a_match_that_has_not_begun_takes_the_logs_rules(api, match, players):
    player = api_as(account_for(players[0]))
    assert send(player, match, "periods: 1\nstart").status_code == 403
    assert send(player, match, "detail: key\nstart").status_code == 201
    match.refresh_from_db()
    assert match.rules["detail"] == "key"
    status, message = error(send(api, match, "periods: 1\nstart end"))
    assert (status, "`periods`" in message) == (409, True)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("game: footy\nstart", 400, "the match is of Subbuteo Hockey"),
        ("home: BRAM\naway: Ada\nstart", 422, "other way round"),
        ("game: hockey", 400, "no events"),
        ("", 400, "Send the log"),
    ],
)
def test_a_log_that_is_not_this_matchs_is_refused(api, match, text, status, words):
    answered, message = error(send(api, match, text))
    assert (answered, words in message) == (status, True)


def test_only_those_who_may_record_may_upload(client, club, match, players):
    other = account_for(players[2])
    assert send(api_as(), match, HALF).status_code == 401
    assert send(api_as(other), match, HALF).status_code == 403
    log = f"game: hockey\nhome: Ada\naway: Bram\n{HALF}"
    friendly = api_as(other).post(f"/api/v1/clubs/{club.id}/logs/", log, content_type="text/plain")
    assert friendly.status_code == 403
    client.force_login(other)
    assert client.post(f"/organise/matches/{match.id}/log/", {"text": HALF}).status_code == 403
    assert list(Match.objects.values_list("version", flat=True)) == [0]


def test_a_friendly_sent_twice_is_one_match_unless_it_is_only_a_score(api, club, players):
    def send_twice(log):
        address = f"/api/v1/clubs/{club.id}/logs/"
        first, second = (api.post(address, log, content_type="text/plain") for _ in range(2))
        return first.status_code, second.status_code, first.json()["id"] == second.json()["id"]

    assert send_twice((ROOT / "fixtures" / "footy-simulated.txt").read_bytes()) == (201, 200, True)
    assert send_twice("game: hockey\nhome: Ada\naway: Bram\nresult 1 - 0") == (201, 201, False)
    assert Match.objects.count() == 3


def test_an_unknown_player_makes_no_friendly(api, club, players):
    log = f"game: hockey\nhome: ada\naway: Brom\n{HALF}"
    address = f"/api/v1/clubs/{club.id}/logs/"
    assert "“Brom”" in error(api.post(address, log, content_type="text/plain"))[1]
    assert not Match.objects.exists()
    query = f"?away={players[1].id}&played_on=2026-03-23"
    made = api.post(address + query, log, content_type="text/plain").json()
    assert (made["away_name"], made["played_at"][:10]) == ("Bram", "2026-03-23")


def test_the_page_marks_a_fault_and_keeps_the_file_for_mending(client, organiser, match):
    client.force_login(organiser)
    address = f"/organise/matches/{match.id}/log/"
    file = SimpleUploadedFile("log.txt", b'"<b>" start bully home hitt')
    page = client.post(address, {"file": file}).text
    assert "<mark>hitt</mark>" in page
    assert "&quot;&lt;b&gt;&quot; start bully home hitt</textarea>" in page
    assert client.post(address, {"text": HALF}).url == f"/matches/{match.id}/"
    match.refresh_from_db()
    assert match.version == 4


def test_the_page_makes_a_friendly(client, organiser, club, players):
    client.force_login(organiser)
    given = {"text": "game: footy\nhome: Cleo\nresult 3.4 - 2.1", "away": players[3].id}
    client.post(f"/organise/clubs/{club.id}/log/", given)
    made = Match.objects.get()
    assert (str(made), made.score["home"]["points"]) == ("Cleo v Dov", 22)
