"""What a scorer is told: who cancelled what, what may still be done, and whether it counts."""

from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from leagues.finals.services import set_finals, start_finals
from leagues.results.services import void_result
from leagues.seasons.fixtures import change_fixture
from leagues.seasons.schedule import schedule
from matches.scorer.links import key_of
from matches.services import create_friendly
from tests.support.club import account_for, api_as, play, result
from tests.support.seasons import beat, season_of

START = {"type": "period_start"}
SAMPLES = {
    "undo": {"type": "undo"},
    "amend": {"type": "amend", "target": 1, "events": [START]},
    "note": {"type": "note", "text": "Well played."},
    "result": result(5, 0),
}


def by_link(match):
    return APIClient(headers={"Authorization": f"Bearer {key_of(match)}"})


def news(api, match):
    return api.get(f"/api/v1/matches/{match.id}/scoring/").json()


def send(api, match, *events):
    match.refresh_from_db()
    batch = {"expected_version": match.version, "events": list(events)}
    return api.post(f"/api/v1/matches/{match.id}/events/", batch)


def fixture_of(organiser, club, players, **settings):
    season = season_of(organiser, club, players[:2], **settings)
    schedule(organiser, season)
    return season.fixtures.get()


@pytest.mark.parametrize(
    ("who", "minutes", "may"),
    [
        ("link", 0, ["undo", "note"]),
        ("link", 11, []),
        ("player", 0, ["undo", "amend", "note", "result"]),
        ("player", 11, ["note"]),
        ("organiser", 11, ["undo", "amend", "note", "result"]),
    ],
)
def test_after_the_whistle_just_what_is_offered_works(
    organiser, club, players, monkeypatch, who, minutes, may
):
    account, began = account_for(players[0]) if who == "player" else organiser, timezone.now()
    for kind, event in SAMPLES.items():
        monkeypatch.setattr(timezone, "now", lambda: began)
        match = create_friendly(organiser, club, "hockey", *players[:2])
        api = by_link(match) if who == "link" else api_as(account)
        send(api, match, START, result(1, 0))
        monkeypatch.setattr(timezone, "now", lambda: began + timedelta(minutes=minutes))
        told = news(api, match)
        assert [each for each in told["may"] if each in SAMPLES] == may
        assert (told["may_until"] is None) == (minutes > 10)
        assert send(api, match, event).status_code == (201 if kind in may else 403)


def test_a_cancellation_is_put_down_to_a_player_and_never_to_an_account(
    api, organiser, club, players
):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    for sender in (api_as(account_for(players[1])), api, by_link(match)):
        send(sender, match, START, SAMPLES["undo"])
    assert news(by_link(match), match)["cancelled_by"] == {
        "2": "Bram",
        "4": "An organiser",
        "6": "Another phone",
    }


def test_a_match_that_is_called_off_says_so(organiser, club, players):
    fixture = fixture_of(organiser, club, players)
    match, link = fixture.match, by_link(fixture.match)
    change_fixture(organiser, fixture, state="cancelled")
    told = news(link, match)
    assert "cancelled" in told["result"]["caveat"]
    assert "cancelled" in told["cannot_finish"]
    change_fixture(organiser, fixture, state="planned")
    play(match, START)
    assert news(link, match)["result"]["caveat"] is None
    void_result(organiser, match)
    assert "will not count" in news(link, match)["result"]["caveat"]


def test_a_result_that_needs_confirming_says_by_whom(organiser, club, players):
    match = fixture_of(organiser, club, players, needs_confirmation=True).match
    ada = api_as(account_for(players[0]))
    send(ada, match, result(1, 0))
    assert "waiting for Bram to confirm" in news(ada, match)["result"]["caveat"]


def test_a_link_records_the_shoot_out_of_a_level_final(organiser, club, players):
    season = fixture_of(organiser, club, players).season
    set_finals(organiser, season, "knockout", 2)
    beat(season, players[0], 1, 0, players[1])
    season.refresh_from_db()
    if not season.fixtures.filter(stage="finals").exists():
        start_finals(organiser, season)
    final = season.fixtures.get(stage="finals").match
    link = by_link(final)
    send(link, final, result(2, 2))
    assert news(link, final)["result"]["needs_shootout"]
    send(link, final, {"type": "shootout", "score": {"home": 3, "away": 4}})
    season.refresh_from_db()
    assert (season.champion, news(link, final)["result"]["caveat"]) == (final.away, None)


@pytest.mark.parametrize(
    ("event", "plain"),
    [
        (
            {"face": "goal"},
            "Ada is to roll the yellow Midfield die in midfield. Its faces are handball w,",
        ),
        ({"face": "whistle", "side": "away"}, "It is not Bram's roll. Ada is to roll"),
        ({"face": "punched_away"}, "Punched Away is not on that die."),
    ],
)
def test_a_refusal_comes_with_names_and_words(api, organiser, club, players, event, plain):
    match = create_friendly(organiser, club, "footy", *players[:2])
    play(match, START, {"type": "roll", "side": "home", "face": "keep"})
    assert plain in send(api, match, {"type": "roll", **event}).json()["error"]["plain"]
