"""What programs lean on: read-only tokens, filters, the cursor, other origins and tidy sheets."""

import csv
import io
from datetime import UTC, date, datetime

import pytest
from rest_framework.test import APIClient

from clubs.models import Club
from clubs.people import merge_players
from clubs.services import create_player
from leagues.results.services import void_result
from matches.models import Match
from matches.services import create_friendly
from matches.when import When
from stats import change_feed
from stats.models import Change
from stats.worker import settle
from tests.stats.conftest import make_season  # noqa: F401
from tests.support.club import api_as, play, result
from tests.support.routes import BusyClub, all_routes
from tests.support.statistics import simulated


@pytest.fixture
def season(make_season):  # noqa: F811
    return make_season()


def test_a_read_only_token_reads_a_private_club_and_writes_nothing(api, organiser):
    world, reader = BusyClub(organiser, public=False), APIClient()
    made = api.post("/api/v1/account/tokens/", {"read_only": True}).json()
    reader.credentials(HTTP_AUTHORIZATION=f"Bearer {made['token']}")
    assert reader.get(f"/api/v1/matches/{world.match.id}/state/").status_code == 200
    assert reader.get("/api/v1/account/tokens/").json()["results"][-1]["read_only"] is True

    asked = [("get", f"/api/v1/matches/{world.match.id}/scoring-link/")]
    for route in all_routes():
        if route.pattern.startswith("api/v1/"):
            asked += [(method, route.address(world.ids)) for method in route.writes]
    assert len(asked) > 40
    for method, address in asked:
        answer = getattr(reader, method)(address)
        assert (answer.status_code, "read-only" in answer.text) == (403, True), (method, address)


def test_the_account_page_makes_a_read_only_token(client, organiser):
    client.force_login(organiser)
    assert "Read-only" in client.post("/account/", {"name": "Website", "access": "read"}).text
    client.post("/account/", {"name": "Scores"})
    assert [token.read_only for token in organiser.tokens.all()] == [True, False]


def test_matches_are_filtered_by_season_and_by_when_they_were_played(
    api, organiser, club, players, season
):
    season, (timed, dated, *_) = season
    friendly = create_friendly(organiser, club, "hockey", *players[:2])

    def listed(query):
        answer = api.get(f"/api/v1/matches/?{query}").json()
        assert "unknown_filters" not in answer
        return {match["id"]: match["season"] for match in answer["results"]}

    assert set(listed(f"season={season.id}&limit=50&offset=0").values()) == {season.id}
    assert listed(f"club={club.id}")[friendly.id] is None

    # In Auckland, both are on 4 March: one at 09:00, and one with no time.
    Club.objects.update(time_zone="Pacific/Auckland")
    Match.objects.filter(pk=timed.pk).update(played_at=datetime(2027, 3, 3, 20, tzinfo=UTC))
    noon = When.on(date(2027, 3, 4)).at
    Match.objects.filter(pk=dated.pk).update(played_at=noon, played_timed=False)
    assert set(listed("since=2027-03-04")) == {timed.id, dated.id}
    assert set(listed("since=2027-03-04T09:00")) == {timed.id}
    assert listed("since=2027-03-03T20:01Z") == listed("since=2027-03-05") == {}
    for wrong in ("yesterday", "0001-01-01"):
        assert api.get(f"/api/v1/matches/?since={wrong}").status_code == 400


def test_an_unknown_filter_is_named_and_changes_nothing_else(api, players, season):
    for path in ("matches/?game=hockey", f"players/{players[0].id}/stats/?game=hockey"):
        plain, odd = (api.get(f"/api/v1/{path}{more}") for more in ("", "&seasn=3&é%0A=1"))
        assert odd.json() == plain.json() | {"unknown_filters": ["seasn", "é\n"]}
        assert "Flickroll-Unknown-Filters" not in plain
    sheet = api.get(f"/api/v1/seasons/{season[0].id}/plays.csv?player=1&é%0A=1")
    assert sheet["Flickroll-Unknown-Filters"] == "player, %C3%A9%0A"
    assert api.get("/api/v1/matches/?" + "a=1&" * 2000).json()["error"]["code"] == "unreadable"


def test_the_cursor_lists_what_has_changed_once(api, organiser, club, players, season, monkeypatch):
    monkeypatch.setattr(change_feed, "PAGE", 4)
    season, matches = season
    address = f"/api/v1/clubs/{club.id}/changes/"
    cursor = "0"

    def changed(everything=False):
        nonlocal cursor
        settle()
        found, more = [], f"{address}?cursor={cursor}"
        while more:
            page = api.get(more).json()
            assert page["everything"] == (everything and not found)
            found += [(r["kind"], -r["id"] if r["deleted"] else r["id"]) for r in page["results"]]
            cursor, more = page["cursor"], page["next"]
        assert len(found) == len(set(found))
        return set(found)

    assert len(changed(everything=True)) == len(players) + 1 + len(matches)
    assert changed() == set()
    first, the_season = matches[0], ("season", season.id)
    play(first, {"type": "period_start"})
    assert changed() == {("match", first.id)}
    play(first, result(1, 0))
    assert changed() == {("match", first.id), the_season}
    void_result(organiser, Match.objects.get(pk=first.pk))
    assert changed() == {("match", first.id), the_season}

    twin = create_player(organiser, club, "Ada M")
    friendly = create_friendly(organiser, club, "hockey", twin, players[0])
    assert changed() == {("player", twin.id), ("match", friendly.id)}
    merge_players(organiser, twin, players[0])
    assert changed() == {("player", twin.id), ("match", -friendly.id), the_season}

    Change.objects.all().delete()  # as a restore does
    assert len(changed(everything=True)) == len(players) + 2 + len(matches)
    cursor = str(int(cursor) + 10**9)  # the same, on a machine whose clock is behind
    assert len(changed(everything=True)) == len(players) + 2 + len(matches)
    assert changed() == set()
    assert api.get(f"{address}?cursor=monday").json()["error"]["field"] == "cursor"


def test_another_site_may_read_as_nobody_and_do_no_more(season):
    address, origin = f"/api/v1/seasons/{season[0].id}/table/", {"Origin": "https://club.example"}
    answer = api_as().get(address, headers=origin)
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (200, "*")
    asking = api_as().options(address, headers=origin | {"Access-Control-Request-Method": "POST"})
    assert asking["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert asking["Access-Control-Allow-Headers"] == "if-none-match, last-event-id"
    assert not any("Access-Control-Allow-Credentials" in each for each in (answer, asking))
    assert "Access-Control-Allow-Origin" not in api_as().get("/account/sign-in/", headers=origin)
    Club.objects.update(public=False)
    assert api_as().get(address, headers=origin).status_code == 404


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_a_matchs_analysis_and_commentary_are_tables(api, organiser, club, players, game):
    match = create_friendly(organiser, club, game, *players[:2], {"periods": 1})
    play(match, *simulated(match))
    settle()

    def sheet(path):
        content = api.get(f"/api/v1/matches/{match.id}/{path}.csv").content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    analysis = api.get(f"/api/v1/matches/{match.id}/stats/").json()["analysis"]
    lines = {line["seq"]: line for line in sheet("moments/commentary")}
    assert all(sheet(f"stats/{name}") for name in match.rulebook.analysis_sheets)
    if game == "footy":
        swing, row = analysis["swings"][0], sheet("stats/swings")[0]
        assert (row["face"], float(row["luck"])) == (swing["face"], swing["luck"])
        line = lines[row["seq"]]
        assert (line["event.face"], line["position.zone"] != "") == (swing["face"], True)
    else:
        shot, row = analysis["shots"][0], sheet("stats/shots")[0]
        assert [float(row["x"]), float(row["y"])] == shot["at"]
        line = lines[row["seq"]]
        assert "position.ball.1" in line
    assert (line["side"], line["name"]) == (row["side"], row["name"])
