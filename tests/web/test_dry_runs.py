"""A write that asks for a dry run never saves, however it asks."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from werkzeug.test import Client as WSGIClient

from clubs.models import Player
from flickroll.wsgi import application
from matches.models import Match
from tests.support.seasons import season_of
from web import dry_runs

LOG = b"game: hockey\nhome: Ada\naway: Bram\nresult 1 - 0"
MISSPELT = ("dryrun", "dry-run", "dryRun", "DRY_RUN", "dry_rn", "dry", "preveiw", "is_preview")


def upload(api, address, content, **fields):
    file = SimpleUploadedFile("a.txt", content)
    return api.post(f"/api/v1/{address}", {"file": file, **fields}, format="multipart")


def refused(answer):
    assert answer.status_code == 400
    return answer.json()["error"]["field"]


def test_a_flag_that_an_upload_would_miss_is_refused(api, organiser, club, players):
    logs, results = f"clubs/{club.id}/logs/", b"Ada 2-1 Bram"
    imports = f"seasons/{season_of(organiser, club, players).id}/import/"
    for address, content in ((logs, LOG), (imports, results)):
        for name in MISSPELT:
            assert refused(upload(api, f"{address}?{name}=1", content)) == name
            assert refused(upload(api, address, content, **{name: "true"})) == name
        assert refused(upload(api, address, content, preview="true")) == "preview"
        assert upload(api, f"{address}?preview=false&dry_run=true", content).status_code == 200
    assert not Match.objects.exists()
    assert upload(api, f"{logs}?review=1&previous=2&_=3", LOG, source="x").status_code == 201


def test_a_route_with_no_dry_run_says_so(api, club, players):
    one, new = f"/api/v1/players/{players[0].id}/", {"club": club.id, "name": "Zed"}
    answer = api.post("/api/v1/players/?dry_run=true", new)
    assert "has no dry run" in answer.json()["error"]["message"]
    form = "application/x-www-form-urlencoded"
    assert refused(api.delete(f"{one}?preview")) == "preview"
    assert refused(api.delete(one, {"dryRun": True})) == "dryRun"
    assert refused(api.delete(one, "dry_run=1", content_type=form)) == "dry_run"
    assert Player.objects.count() == len(players)
    assert api.post("/api/v1/players/?dry_run=false&client=mine", new).status_code == 201
    assert api.delete(one, {"dry_run": False, "why": "left"}).status_code == 204


def test_what_asks_for_no_dry_run_is_saved(api, organiser, club, players):
    imports = f"seasons/{season_of(organiser, club, players[:2]).id}/import/"
    assert upload(api, imports, b"Ada 2-1 Bram", dry_run="").status_code == 201
    form, log = "application/x-www-form-urlencoded", LOG + b"\n# cold & dry\n"
    assert api.post(f"/api/v1/clubs/{club.id}/logs/", log, content_type=form).status_code == 201
    assert api.delete(f"/api/v1/players/{players[3].id}/", {"dry_run": None}).status_code == 204


def test_a_wrong_address_or_method_is_not_blamed_on_the_flag(api):
    assert api.post("/api/v1/seasons/1/import?dry_run=true").status_code == 404
    assert api.put("/api/v1/players/?dry_run=true").status_code == 405


def test_a_body_of_many_names_is_not_searched_to_its_end(client, monkeypatch):
    seen = []
    monkeypatch.setattr(dry_runs, "_means_dry_run", seen.append)
    body = {f"player_{number}": 1 for number in range(3000)}
    assert client.post("/api/v1/players/", body, "application/json").status_code == 401
    assert len(seen) == 1000


@pytest.mark.parametrize("charset", ["hex", "idna"])
def test_a_charset_that_reads_no_text_is_refused(client, charset):
    body = b'--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--x--\r\n'
    kind = f"multipart/form-data; boundary=x; charset={charset}"
    answer = client.generic("POST", "/api/v1/players/", body, kind)
    assert "charset" in answer.json()["error"]["message"]


@pytest.mark.parametrize(
    ("charset", "query", "cause"),
    [("hex", "a=1", "charset"), ("idna", "a=%FF", "charset"), ("utf-8", "dryrun=1", "dryrun")],
)
def test_a_query_is_read_only_once_its_charset_is_checked(transactional_db, charset, query, cause):
    kind = f"application/json; charset={charset}"
    answer = WSGIClient(application).post(f"/api/v1/players/?{query}", content_type=kind)
    assert (answer.status_code, cause in answer.json["error"]["message"]) == (400, True)
