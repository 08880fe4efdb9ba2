"""A write that asks for a dry run never saves, however it asks."""

from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.models import Player
from matches.models import Match
from tests.support.seasons import season_of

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
    assert upload(api, imports, results, dry_run="").json()["dry_run"]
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
