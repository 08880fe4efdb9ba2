"""Whose log it is, and what is said about it before it is saved."""

import re
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from basics.sides import Pair
from clubs.services import rename_player
from games.log import Log
from games.registry import get_game
from games.swapping import swap_sides
from leagues.seasons.schedule import schedule
from matches.models import Match
from matches.services import create_friendly
from tests.matches.logs.test_uploads import send
from tests.support.seasons import season_of

WIN = "start\nbully home\nhit 90,30\ngoal\nend\nstart\nend"


@pytest.fixture
def match(organiser, club, players):
    for player, name in zip(players, ("Ada Voss", "Bram Okafor", "Cleo Diaz"), strict=False):
        rename_player(organiser, player, name)
    return create_friendly(organiser, club, "hockey", *players[:2])


def stamp_in(page):
    return re.search(r'name="save" value="(\w+)"', page.text)[1]


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("home: Bram\naway: Ada", "other way round"),
        ("away: Voss", "other way round"),
        ("home: B. Okafor", "other way round"),
        ("home: Cleo\naway: Dov", "home player is Cleo Diaz"),
        ("home: Ada\naway: Dov", "away player is Dov"),
    ],
)
def test_a_log_of_other_sides_is_refused(api, match, header, words):
    refused = send(api, match, f"{header}\n{WIN}")
    assert (refused.status_code, words in refused.json()["error"]["message"]) == (422, True)


@pytest.mark.parametrize("typed", ["Nunez", "nunez ibanez", "Ibáñez", "J. Núñez"])
def test_part_of_a_name_is_known_without_its_accents_or_hyphen(api, organiser, match, typed):
    rename_player(organiser, match.away, "José María Núñez-Ibáñez")
    assert "other way round" in send(api, match, f"home: {typed}\n{WIN}").text


def test_a_log_is_turned_round_when_asked(api, match):
    assert send(api, match, f"home: Bram\n{WIN}", "?swap=true").json()["winner"] == "away"


@pytest.mark.parametrize("key", ["footy", "hockey"])
@pytest.mark.parametrize("detail", ["full", "key"])
def test_turning_a_log_round_swaps_its_whole_box_score(key, detail):
    game = get_game(key)
    rules = game.rules_type(detail=detail)
    for seed in range(5):
        log = Log(game, rules, game.simulate(rules, Pair(0.8, 0.4), Random(seed)))
        was, now = (each.replay().state()["box"] for each in (log, swap_sides(log)))
        assert (now["home"], now["away"]) == (was["away"], was["home"])


@pytest.mark.parametrize(
    ("text", "query", "words", "line"),
    [
        (WIN.removesuffix("end"), "", "Period 2 has no “end”", None),
        ("start end", "", "1 of the 2 periods", None),
        (WIN.replace("90,30", "70,30"), "", "outside the circle", 4),
        (WIN.replace("hit", "x #9, x #9, x #9, x #9").replace("goal", ""), "", "fourth", 3),
        (WIN.replace("hit", "5:00 hit").replace("goal", "1:00 goal"), "", "earlier than", 4),
        (f"{WIN}\nresult 0 - 1", "", "overrides the 1–0", 8),
        (WIN, "&played_on=2162-03-01", "1 March 2162, is in the future", None),
        (f"home: Reds\n{WIN}", "", "taken to mean Ada Voss", None),
        (f"offside: no\n{WIN}", "", "rules: offside", None),
    ],
)
def test_a_preview_gives_each_doubt_and_saves_nothing(api, match, text, query, words, line):
    answer = send(api, match, text, f"?preview=true{query}")
    (doubt,) = answer.json()["doubts"]
    assert (answer.status_code, words in doubt["message"], doubt["line"]) == (200, True, line)
    match.refresh_from_db()
    assert (match.version, match.rules["offside"]) == (0, True)
    assert send(api, match, text, f"?{query}").json()["doubts"] == [doubt]


@pytest.mark.parametrize("query", ["preview", "dry_run=true"])
def test_a_dry_run_saves_nothing_however_it_is_asked_for(api, match, query):
    assert send(api, match, WIN, f"?{query}").status_code == 200
    assert Match.objects.get().version == 0
    assert send(api, match, WIN, "?preview=false").status_code == 201


def test_the_page_saves_only_what_it_has_shown(client, organiser, match):
    client.force_login(organiser)
    address, log = f"/organise/matches/{match.id}/log/", f"home: Bram\naway: Ada\n{WIN}"
    page = client.post(address, {"file": SimpleUploadedFile("a.txt", log.encode()), "preview": ""})
    assert "turned round" in page.text
    assert f"{log}</textarea>" in page.text
    changed = client.post(address, {"text": WIN, "save": stamp_in(page)})
    assert (changed.status_code, Match.objects.get().version) == (200, 0)
    client.post(address, {"text": log.replace("\n", "\r\n"), "save": stamp_in(page)})
    assert Match.objects.get().winner == "away"


def test_a_friendly_names_the_fixture_that_is_waiting(api, client, organiser, club, players):
    season = season_of(organiser, club, players[:2])
    schedule(organiser, season)
    match = season.fixtures.get().match
    log = f"game: hockey\nhome: {match.away}\naway: {match.home}\n{WIN}"
    address = f"/api/v1/clubs/{club.id}/logs/"
    (waiting,) = api.post(address, log, content_type="text/plain").json()["waiting_fixtures"]
    assert (waiting["match"], waiting["place"]) == (match.id, "Tuesday League 2027, round 1")

    client.force_login(organiser)
    page = client.post(f"/organise/clubs/{club.id}/log/", {"text": log, "preview": ""})
    offered = re.search(r'formaction="([^"]+)"', page.text)[1]
    page = client.post(offered, {"text": log, "preview": ""})
    client.post(offered, {"text": log, "save": stamp_in(page)})
    assert (season.fixtures.counted().get().match.winner, Match.objects.count()) == ("away", 2)


def test_the_page_refuses_with_names_and_offers_the_line(client, organiser, match):
    client.force_login(organiser)
    page = client.post(f"/organise/matches/{match.id}/log/", {"text": "start\nbully away\nbully h"})
    assert "It is Bram Okafor&#x27;s flick" in page.text
    assert "Go to line 3" in page.text


def test_a_format_in_quotes_is_told_so(api, match):
    assert (
        "no quotes" in send(api, match, '{"format": "1", "events": []}').json()["error"]["message"]
    )
