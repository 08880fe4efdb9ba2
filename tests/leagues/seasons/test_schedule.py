from collections import Counter

import pytest

from clubs.services import create_player
from leagues.seasons.entries import enter_many
from leagues.standings import season_table
from tests.support.club import result
from tests.support.seasons import beat, fixture_between, points_by_name, season_of


def matches(api, url):
    return api.get(f"{url}matches/").json()["results"]


def assert_nobody_plays_twice_in_a_round(listed):
    places = [(match["round"], match[side]) for match in listed for side in ("home", "away")]
    assert len(places) == len(set(places))


@pytest.fixture
def esme(organiser, club):
    return create_player(organiser, club, "Esme")


def test_five_players_once_round_get_no_points_for_resting(api, url, season, esme):
    api.post(f"{url}entries/", {"player": esme.id})
    answer = api.post(f"{url}schedule/", {"legs": 1})
    assert (answer.status_code, answer.json()["added"]) == (201, 10)
    assert Counter(m["round"] for m in matches(api, url)) == dict.fromkeys(range(1, 6), 2)
    assert set(points_by_name(season).values()) == {0}


def test_scheduling_twice_adds_nothing_and_a_further_leg_adds_only_itself(api, url):
    first = api.post(f"{url}schedule/", {"legs": 1}).json()["results"]
    api.patch(f"{url}matches/{first[0]['id']}/", {"state": "cancelled"})
    assert api.post(f"{url}schedule/", {"legs": 1}).json()["added"] == 0
    assert api.post(f"{url}schedule/", {"legs": 2}).json()["added"] == 6
    assert len({(m["home"], m["away"]) for m in matches(api, url)}) == 12


def test_redating_keeps_the_number_of_legs_and_fewer_legs_are_refused(api, url):
    api.post(f"{url}schedule/", {"legs": 2})
    dated = api.post(f"{url}schedule/", {"starts_at": "2027-03-23T19:30"}).json()
    assert (dated["legs"], dated["added"]) == (2, 0)
    assert all(match["starts_at"] for match in dated["results"])
    assert api.post(f"{url}schedule/", {"legs": 1}).status_code == 409


def test_a_redraw_puts_an_extra_match_outside_the_rounds(api, url, players):
    api.post(f"{url}schedule/")
    api.post(f"{url}matches/", {"home": players[0].id, "away": players[1].id, "round": 1})
    redrawn = api.post(f"{url}schedule/", {"redraw": True}).json()["results"]
    assert [match["round"] for match in redrawn] == [1, 1, 2, 2, 3, 3, None]


def test_a_late_joiner_keeps_both_results_and_all_old_ids(api, url, season, players, esme):
    ada, bram, cleo, dov = players
    api.post(f"{url}schedule/", {"legs": 1})
    beat(season, ada, 2, 0, dov)
    beat(season, bram, 1, 1, cleo)
    before = matches(api, url)
    assert api.post(f"{url}entries/", {"player": esme.id}).status_code == 201
    after = matches(api, url)
    assert len(after) == 10
    assert all(match in after for match in before)
    assert_nobody_plays_twice_in_a_round(after)

    redrawn = api.post(f"{url}schedule/", {"legs": 1, "redraw": True}).json()["results"]
    assert {match["id"] for match in redrawn} == {match["id"] for match in after}
    assert redrawn[-1]["round"] < after[-1]["round"]
    assert_nobody_plays_twice_in_a_round(redrawn)
    assert points_by_name(season) == {"Ada": 3, "Bram": 1, "Cleo": 1, "Esme": 0, "Dov": 0}


def test_joining_before_any_play_or_dates_takes_the_fewest_rounds(api, url, esme):
    api.post(f"{url}schedule/", {"legs": 2})
    api.post(f"{url}entries/", {"player": esme.id})
    assert Counter(m["round"] for m in matches(api, url)) == dict.fromkeys(range(1, 11), 2)
    assert_nobody_plays_twice_in_a_round(matches(api, url))


@pytest.mark.parametrize("first", ["2027-03-23T19:30", "2027-03-23T20:30+01:00"])
def test_rounds_keep_the_clubs_wall_clock_over_daylight_saving(api, url, club, first):
    club.time_zone = "Europe/London"
    club.save()
    api.post(f"{url}schedule/", {"legs": 1, "starts_at": first, "skip": ["2027-04-06"]})
    assert {m["round"]: m["starts_at"] for m in matches(api, url)} == {
        1: "2027-03-23T19:30:00Z",
        2: "2027-03-30T18:30:00Z",
        3: "2027-04-13T18:30:00Z",
    }


def test_moving_postponing_and_cancelling_each_raise_the_sequence(api, url, season, players):
    api.post(f"{url}schedule/", {"starts_at": "2027-03-23T19:30"})
    before = fixture_between(season, *players[:2])
    steps = [
        ({"starts_at": "2027-05-04T19:00"}, "planned", 1),
        ({"starts_at": "2027-05-04T19:00"}, "planned", 1),
        ({"state": "postponed"}, "postponed", 2),
        ({"starts_at": "2027-05-11T19:00"}, "planned", 3),
        ({"state": "cancelled"}, "cancelled", 4),
    ]
    for change, state, sequence in steps:
        assert api.patch(f"{url}matches/{before.match_id}/", change).json()["state"] == state
        now = fixture_between(season, *players[:2])
        assert (now.uid, now.sequence) == (before.uid, sequence)


def test_a_postponed_match_is_no_draw_and_a_real_nil_all_is(api, url, season, players):
    ada, bram, cleo, dov = players
    api.post(f"{url}schedule/")
    postponed = fixture_between(season, cleo, dov)
    api.patch(f"{url}matches/{postponed.match_id}/", {"state": "postponed"})
    beat(season, ada, 0, 0, bram)
    assert [row.record.drawn for row in season_table(season)] == [1, 1, 0, 0]


def test_play_puts_a_postponed_match_back_on_but_not_a_cancelled_one(api, url):
    first, second, *_ = api.post(f"{url}schedule/").json()["results"]
    batch = {"expected_version": 0, "events": [result(1, 0)]}
    for match, state, status in ((first, "postponed", 201), (second, "cancelled", 422)):
        api.patch(f"{url}matches/{match['id']}/", {"state": state})
        assert api.post(f"/api/v1/matches/{match['id']}/events/", batch).status_code == status
    assert [(match["state"], match["status"]) for match in matches(api, url)[:2]] == [
        ("planned", "finished"),
        ("cancelled", "scheduled"),
    ]


def test_moving_a_round_leaves_its_played_matches_alone(api, url, season, players):
    api.post(f"{url}schedule/", {"starts_at": "2027-03-23T19:30"})
    beat(season, players[0], 1, 0, players[3])
    api.patch(f"{url}rounds/1/", {"starts_at": "2027-03-25T20:00"})
    assert {m["status"]: m["starts_at"] for m in matches(api, url)[:2]} == {
        "finished": "2027-03-23T19:30:00Z",
        "scheduled": "2027-03-25T20:00:00Z",
    }
    assert api.patch(f"{url}rounds/9/", {"starts_at": "2027-03-25T20:00"}).status_code == 422


def test_a_played_match_is_never_cancelled_deleted_or_cleared(api, url, season, players):
    api.post(f"{url}schedule/")
    played = beat(season, players[0], 1, 0, players[1])
    assert api.patch(f"{url}matches/{played.id}/", {"state": "cancelled"}).status_code == 422
    assert api.delete(f"{url}matches/{played.id}/").status_code == 409
    assert api.delete(f"{url}schedule/").status_code == 204
    assert [match["id"] for match in matches(api, url)] == [played.id]
    assert api.post(f"{url}schedule/").json()["added"] == 5


def test_a_match_is_added_between_two_different_entrants(api, url, players, esme):
    ada, bram = (player.id for player in players[:2])
    made = api.post(f"{url}matches/", {"home": ada, "away": bram}).json()
    assert (made["home"], made["away"], made["round"]) == (ada, bram, None)
    assert api.get(f"/api/v1/matches/{made['id']}/state/").json()["status"] == "scheduled"
    for away in (ada, esme.id):
        assert api.post(f"{url}matches/", {"home": ada, "away": away}).status_code == 422
    assert api.post(f"{url}schedule/").json()["added"] == 5
    assert api.delete(f"{url}matches/{made['id']}/").status_code == 204


@pytest.mark.parametrize(
    "body",
    [
        {"legs": 0},
        {"legs": 10**30},
        {"starts_at": "0001-01-01T00:00+14:00"},
        {"starts_at": "9999-12-31T23:59"},
        {"starts_at": "2200-12-31T19:30"},
        {"starts_at": "2027-02-31T19:30"},
        {"skip": ["soon"]},
    ],
)
def test_a_bad_schedule_is_refused_and_saves_nothing(api, url, body):
    assert api.post(f"{url}schedule/", body).status_code == 400
    assert matches(api, url) == []
    assert api.get(url).json()["legs"] is None


def test_a_schedule_needs_two_players_and_has_a_limit(api, organiser, club, players):
    season = season_of(organiser, club, players[:1])
    url = f"/api/v1/seasons/{season.id}/schedule/"
    assert api.post(url).status_code == 422
    enter_many(organiser, season, [], [f"Player {n}" for n in range(33)])
    assert api.post(url, {"legs": 20}).status_code == 413


def test_a_longer_list_of_matches_takes_no_more_queries(api, url, django_assert_max_num_queries):
    api.post(f"{url}schedule/", {"legs": 4})
    with django_assert_max_num_queries(5):
        assert len(matches(api, url)) == 24


def test_a_late_joiners_rounds_keep_up_the_seasons_rhythm(api, url, season, esme):
    dates = {"starts_at": "2127-03-04T19:30", "every_days": 14, "skip": ["2127-03-18"]}
    api.post(f"{url}schedule/", {"legs": 1, **dates})
    api.post(f"{url}entries/", {"player": esme.id})
    zone = season.league.club.zone
    starts = {f.round: f"{f.starts_at.astimezone(zone):%d %b %H:%M}" for f in season.fixtures.all()}
    assert [starts[n] for n in (3, 4, 5)] == ["15 Apr 19:30", "29 Apr 19:30", "13 May 19:30"]
