from datetime import date

import pytest

from basics.refusal import Conflict, Illegal
from clubs.models import Player
from leagues.results.outcome import Outcome
from leagues.results.services import report_result, restore_result, void_result
from leagues.seasons.fixtures import change_fixture, delete_fixture
from leagues.seasons.schedule import clear_schedule
from leagues.seasons.setup import update_season
from leagues.seasons.withdrawal import reinstate, withdraw
from leagues.teams.line_ups import name_line_up
from leagues.teams.scoreboard import scoreboard_of
from matches.models import Match
from stats.queries.clubs import club_summary
from stats.worker import settle
from tests.support.club import account_for, api_as, play, result
from tests.support.forms import Forms, post_form
from tests.support.teams import line_up, play_games, squad, table_of

WORKED = (2, 1), (0, 0), (1, 3), (4, 0)
START = {"type": "period_start"}


def score(match):
    match.refresh_from_db()
    sides = (match.score["home"], match.score["away"]) if match.score else ()
    return match.status, *((side["points"], side["goals"]) for side in sides)


def rated(club):
    settle()
    return {each.name: each.rating for each in club_summary(club.id, "hockey").ratings}


def test_the_worked_match_reaches_the_table_and_only_players_are_rated(organiser, club, match, api):
    play_games(organiser, match, *WORKED)
    assert score(match) == ("finished", (2, 7), (1, 4))
    ratings = rated(club)
    top = api.get(f"/api/v1/seasons/{match.fixture.season_id}/table/").json()["rows"][0]
    figures = [
        top[key] for key in ("player", "points", "for", "against", "goals_for", "goals_against")
    ]
    assert figures == [match.home_id, 3, 2, 1, 7, 4]
    assert set(ratings) == {f"{team} {n}" for team in ("Ash", "Birch") for n in range(1, 5)}
    assert ratings[f"{match.home} 3"] < ratings[f"{match.home} 2"] < ratings[f"{match.home} 1"]


def test_it_is_live_until_every_game_counts_and_follows_each_correction(organiser, league, match):
    season, _ = league
    update_season(organiser, season, needs_confirmation=True)
    games = line_up(organiser, match)
    assert score(match) == ("scheduled",)
    play(games[0], START)
    assert score(match) == ("live", (0, 0), (0, 0))
    for game, goals in zip(games[:3], WORKED, strict=False):
        play(game, result(*goals))
    report_result(account_for(games[3].home), games[3], Outcome(result(4, 0)["score"]))
    assert score(match) == ("live", (1, 3), (1, 4))
    assert scoreboard_of(match.id).summary.endswith("it would end 2–1.")
    assert not any(row.played for row in table_of(season).values())
    report_result(account_for(games[3].away), games[3], Outcome(result(4, 0)["score"]))
    assert score(match) == ("finished", (2, 7), (1, 4))
    play(games[0], result(0, 1))
    assert table_of(season)[match.away.name].points == 3
    for game in games:
        play(game, {"type": "undo", "back_to": 0})
    assert score(match) == ("scheduled",)


def test_a_missing_player_forfeits_that_game(organiser, league, match):
    season, _ = league
    home, away = squad(season, match.home), squad(season, match.away)
    name_line_up(organiser, match, "home", [*home[:2], None, None])
    name_line_up(organiser, match, "away", [*away[:3], None])
    for game in match.games.all():
        play(game, result(1, 0))
    assert score(match) == ("finished", (2, 2), (1, 3))
    update_season(organiser, season, forfeit_score=5)
    assert score(match) == ("finished", (2, 2), (1, 5))
    name_line_up(organiser, match, "home", [*home[:3], None])
    assert score(match) == ("live", (2, 2), (0, 0))


def test_a_forfeit_is_nil_four_and_can_be_taken_back(organiser, club, league, match, api):
    play_games(organiser, match, (2, 1))
    address = f"/api/v1/team-matches/{match.id}/ruling/"
    board = api.put(address, {"forfeit": "home"}, format="json").json()
    assert (board["home"]["won"], board["away"]["won"]) == (0, 4)
    assert [game["status"] for game in board["games"]] == ["finished", *["cancelled"] * 3]
    row = table_of(league[0])[match.home.name]
    assert (row.lost, row.scored, row.conceded, row.goals_against) == (1, 0, 4, 12)
    assert len(rated(club)) == 2
    board = api.put(address, {}, format="json").json()
    assert [game["status"] for game in board["games"]] == ["finished", *["scheduled"] * 3]
    assert score(match) == ("live", (1, 2), (0, 1))


def test_nobody_can_type_a_team_score_or_part_a_game_from_its_match(organiser, match, api):
    typed = {"score": {"home": {"points": 3}, "away": {"points": 1}}}
    answer = api.post(f"/api/v1/matches/{match.id}/result/", typed, format="json")
    assert (answer.status_code, "comes from its games" in answer.text) == (422, True)
    batch = {"expected_version": 0, "events": [START]}
    assert api.post(f"/api/v1/matches/{match.id}/events/", batch, format="json").status_code == 422
    first, second, *_ = line_up(organiser, match)
    play(first, result(1, 0))
    for refused in (
        lambda: void_result(organiser, first),
        lambda: change_fixture(organiser, second.fixture, state="cancelled"),
        lambda: delete_fixture(organiser, second.fixture),
    ):
        with pytest.raises(Illegal, match="one game of team match"):
            refused()


def test_games_are_moved_voided_and_dated_with_their_match(organiser, club, match, api):
    games = line_up(organiser, match)
    change_fixture(organiser, match.fixture, starts_at=date(2031, 5, 6))
    assert {g.fixture.starts.day(club.zone) for g in match.games.all()} == {date(2031, 5, 6)}
    for game in games:
        play(game, result(1, 0))
    dated = api.post(f"/api/v1/matches/{match.id}/result/", {"played_at": "2020-01-02"}, "json")
    assert dated.json()["played_on"] == "2020-01-02"
    match.refresh_from_db()
    assert {each.played.day(club.zone) for each in (match, *match.games.all())} == {
        date(2020, 1, 2)
    }
    void_result(organiser, match, replay=True)
    assert rated(club) == {}
    assert match.fixture.season.fixtures.outstanding().filter(match__game="teams").count() == 3
    restore_result(organiser, match)
    assert len(rated(club)) == 8


def test_deleting_a_match_takes_its_games_unless_one_holds_an_event(organiser, league, match):
    season, _ = league
    for fixture in season.fixtures.regular():
        line_up(organiser, fixture.match)
    play(match.games.first(), {"type": "note", "text": "Pitch is damp"})
    clear_schedule(organiser, season)
    assert set(Match.objects.all()) == {match, *match.games.all()}
    assert match.games.count() == 4


@pytest.mark.parametrize(("policy", "played", "ratings"), [("award", 2, 8), ("wipe", None, 0)])
def test_a_team_withdraws_and_comes_back(organiser, club, league, match, policy, played, ratings):
    season, _ = league
    play_games(organiser, match, *WORKED)
    before, entry = table_of(season), season.entries.get(player=match.home)
    withdraw(organiser, entry, policy)
    row = table_of(season).get(match.home.name)
    assert (row and row.played, len(rated(club))) == (played, ratings)
    reinstate(organiser, entry)
    assert (table_of(season), len(rated(club))) == (before, 8)


def test_a_captain_names_their_own_side_unseen_and_then_only_brings_on_others(league, match):
    season, _ = league
    home, away = squad(season, match.home), squad(season, match.away)
    captain, mate, rival = (
        api_as(account_for(Player.objects.get(pk=p))) for p in (*home[:2], away[0])
    )
    address = f"/api/v1/team-matches/{match.id}/"

    def name(client, side, players):
        return client.put(f"{address}line-up/", {"side": side, "players": players}, format="json")

    assert name(mate, "home", home[:4]).status_code == 403
    assert name(captain, "away", away[:4]).status_code == 403
    for bad in (home[:3], [*home[:3], away[0]], [*home[:3], home[0]], [None] * 4):
        assert name(captain, "home", bad).status_code == 422
    assert name(captain, "home", home[:4]).json()["home"]["line_up"] == home[:4]
    assert [rival.get(address).json()["home"][key] for key in ("named", "line_up")] == [True, None]
    assert len(name(rival, "away", away[:4]).json()["games"]) == 4
    assert name(captain, "home", home[:4][::-1]).status_code == 409
    play(match.games.get(board=1), START)
    assert name(captain, "home", [home[4], *home[1:4]]).status_code == 409
    assert name(captain, "home", [*home[:3], home[4]]).status_code == 200
    assert match.games.get(board=4).home_id == home[4]

    def bring_on(player, game=1):
        body = {"side": "home", "game": game, "player": player}
        return captain.put(f"{address}substitution/", body, format="json")

    assert [bring_on(home[1]).status_code, bring_on(home[3], 2).status_code] == [422, 409]
    first = bring_on(home[3]).json()["games"][0]["home"]
    assert (first["player"]["id"], first["substitute"]["id"]) == (home[0], home[3])


def test_an_organiser_puts_right_who_played(organiser, club, league, match):
    play_games(organiser, match, *WORKED)
    home = squad(league[0], match.home)
    assert f"{match.home} 1" in rated(club)
    name_line_up(organiser, match, "home", [home[4], *home[1:4]])
    assert {f"{match.home} 1", f"{match.home} 5"} & set(rated(club)) == {f"{match.home} 5"}
    with pytest.raises(Conflict, match="Game 1 holds recorded play"):
        name_line_up(organiser, match, "home", [None, *home[1:4]])


@pytest.mark.parametrize(
    ("needs_confirmation", "reply", "status", "sides"),
    [
        (True, None, "unconfirmed", [None]),
        (True, (1, 1), "disputed", [None, "away"]),
        (True, (4, 0), "counted", []),
        (False, None, "counted", [None]),
    ],
)
def test_a_replaced_players_report_is_not_the_newcomers(
    organiser, api, league, match, needs_confirmation, reply, status, sides
):
    update_season(organiser, league[0], needs_confirmation=needs_confirmation)
    game, home = line_up(organiser, match)[0], squad(league[0], match.home)
    opponent = account_for(game.away)
    report_result(account_for(game.home), game, Outcome(result(4, 0)["score"]))
    if reply:
        report_result(opponent, game, Outcome(result(*reply)["score"]))
    name_line_up(organiser, match, "home", [home[4], *home[1:4]])

    def shown():
        answer = api.get(f"/api/v1/matches/{game.id}/result/").json()
        return answer["status"], [report["side"] for report in answer["reports"]]

    assert shown() == (status, sides)
    if status != "counted":
        game.refresh_from_db()
        report_result(opponent, game, Outcome(result(4, 0)["score"]))
        assert shown()[0] == "unconfirmed"
        report_result(account_for(game.home), game, Outcome(result(4, 0)["score"]))
        assert shown()[0] == "counted"


def test_an_old_page_does_not_undo_a_line_up(organiser, client, league, match):
    client.force_login(organiser)
    address, home = f"/organise/team-matches/{match.id}/", squad(league[0], match.home)
    action, fields = Forms(address, client.get(address).text).posts[0]
    name_line_up(organiser, match, "home", home[1:])
    assert "Someone else has just named" in post_form(client, fields, action).text
    assert scoreboard_of(match.id, ["home"]).home.line_up == home[1:]


def test_a_cancelled_match_keeps_a_game_that_holds_an_event(organiser, match):
    game = line_up(organiser, match)[0]
    change_fixture(organiser, match.fixture, state="cancelled")
    play(game, {"type": "note", "text": "Pitch is damp"})
    with pytest.raises(Conflict, match="never deleted"):
        delete_fixture(organiser, match.fixture)


def test_wiping_a_team_wipes_the_games_of_its_unfinished_match(organiser, club, league, match):
    play_games(organiser, match, (2, 1))
    entry = league[0].entries.get(player=match.home)
    withdraw(organiser, entry, "wipe")
    assert rated(club) == {}
    reinstate(organiser, entry)
    assert (len(rated(club)), score(match)) == (2, ("live", (1, 2), (0, 1)))
