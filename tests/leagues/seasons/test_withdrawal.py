import pytest

from clubs.people import anonymise_player
from leagues.seasons.schedule import schedule
from leagues.standings import season_table
from tests.support.club import play, result
from tests.support.seasons import beat, fixture_between, points_by_name

LEFT_WITH = {
    "award": {"Ada": 3, "Bram": 3, "Cleo": 3, "Dov": 3},
    "void": {"Ada": 3, "Bram": 3, "Cleo": 0, "Dov": 3},
    "wipe": {"Ada": 3, "Bram": 0, "Cleo": 0},
}


@pytest.fixture
def dov(organiser, season, players, url):
    """The address of Dov's entry. He leaves before playing Cleo."""
    ada, bram, _, dov = players
    schedule(organiser, season)
    beat(season, dov, 2, 0, ada)
    beat(season, bram, 1, 0, dov)
    beat(season, ada, 1, 0, bram)
    return f"{url}entries/{season.entries.get(player=dov).id}/"


def entry_url(url, season, player):
    return f"{url}entries/{season.entries.get(player=player).id}/"


def test_deleting_someone_who_has_played_is_refused_and_withdrawal_offered(api, season, dov):
    answer = api.delete(dov)
    assert answer.status_code == 409
    assert "Withdraw them instead" in answer.json()["error"]["message"]
    assert api.get(answer.json()["error"]["withdrawal"]).status_code == 200
    assert season.entries.count() == 4


def test_someone_yet_to_play_is_deleted_with_their_fixtures(api, url, season, players, dov):
    api.post(f"{url}adjustments/", {"player": players[2].id, "points": -1, "reason": "Late"})
    assert api.delete(entry_url(url, season, players[2])).status_code == 204
    assert (season.fixtures.count(), season.adjustments.count()) == (3, 0)


@pytest.mark.parametrize("policy", LEFT_WITH)
def test_each_policy_does_what_its_preview_says_and_can_be_taken_back(api, season, dov, policy):
    before = season_table(season)
    assert api.get(f"{dov}withdrawal/").json()["next"] is None
    previews = {each["policy"]: each for each in api.get(f"{dov}withdrawal/").json()["results"]}
    assert season_table(season) == before

    answer = api.post(f"{dov}withdrawal/", {"policy": policy})
    assert (answer.status_code, answer.json()["withdrawn"]) == (201, policy)
    assert points_by_name(season) == LEFT_WITH[policy]
    assert [tuple(row.values()) for row in previews[policy]["rows"]] == [
        (row.position, row.player, row.record.played, row.record.points)
        for row in season_table(season)
    ]
    assert season.fixtures.outstanding().count() == 2
    assert api.post(f"{dov}withdrawal/", {"policy": policy}).status_code == 409

    assert api.delete(f"{dov}withdrawal/").status_code == 204
    assert season_table(season) == before
    assert (season.fixtures.outstanding().count(), season.fixtures.count()) == (3, 6)


def test_wiped_results_count_nowhere(api, season, dov):
    api.post(f"{dov}withdrawal/", {"policy": "wipe"})
    assert season.fixtures.counted().count() == 1


def test_anonymising_a_leaver_changes_no_number(api, organiser, season, players, dov):
    api.post(f"{dov}withdrawal/", {"policy": "award"})
    before = season_table(season)
    anonymise_player(organiser, players[3])
    assert season_table(season) == before


def test_a_leaver_gets_no_more_matches(api, url, season, players, dov):
    api.post(f"{dov}withdrawal/", {"policy": "void"})
    assert api.post(f"{url}schedule/", {"legs": 2}).json()["added"] == 3
    pair = {"home": players[0].id, "away": players[3].id}
    assert api.post(f"{url}matches/", pair).status_code == 422
    cancelled = fixture_between(season, *players[2:]).match_id
    assert api.patch(f"{url}matches/{cancelled}/", {"state": "planned"}).status_code == 422


def test_reinstating_keeps_a_result_entered_over_the_forfeit(api, season, players, dov):
    api.post(f"{dov}withdrawal/", {"policy": "award"})
    play(fixture_between(season, *players[2:]).match, result(1, 1))
    api.delete(f"{dov}withdrawal/")
    assert points_by_name(season)["Cleo"] == 1


def test_a_match_that_comes_back_against_a_later_leaver_follows_their_policy(
    api, url, season, players, dov
):
    api.post(f"{dov}withdrawal/", {"policy": "void"})
    api.post(f"{entry_url(url, season, players[2])}withdrawal/", {"policy": "award"})
    api.delete(f"{dov}withdrawal/")
    assert points_by_name(season) == {"Ada": 6, "Bram": 6, "Dov": 6, "Cleo": 0}
