"""A team is no person, and a team match is not played: neither passes for one."""

from leagues.teams.rulings import rule
from leagues.teams.squads import change_squad
from stats.queries.teams import squads_in, squads_of
from stats.worker import settle
from tests.dashboard.support import page_at, text_of
from tests.support.teams import line_up, play_games, squad, table_of, team_result


def test_the_list_of_matches_has_team_matches_only_when_asked(organiser, club, match, api):
    line_up(organiser, match)

    def games(query):
        return [each["game"] for each in api.get(f"/api/v1/matches/?{query}").json()["results"]]

    assert games("") == games(f"season={match.fixture.season_id}") == ["hockey"] * 4
    assert (games("game=teams"), games(f"player={match.home_id}")) == (["teams"] * 3, ["teams"] * 2)


def test_what_is_for_people_and_their_matches_says_why_it_refuses(organiser, club, match, api):
    play_games(organiser, match, (1, 0))
    for part, body in {
        "clock": {"period": 1, "elapsed": 30, "running": True},
        "detail": {"detail": "key"},
        "log": {"events": [{"type": "period_start"}]},
    }.items():
        answer = api.post(f"/api/v1/matches/{match.id}/{part}/", body, format="json")
        assert (answer.status_code, "Each of its games" in answer.text) == (422, True)
    for address, body in {
        "matches": {
            "club": club.id,
            "game": "hockey",
            "home": match.home_id,
            "away": match.away_id,
        },
        f"clubs/{club.id}/invites": {"role": "player", "player": match.home_id},
    }.items():
        assert (
            f"{match.home} is a team" in api.post(f"/api/v1/{address}/", body, format="json").text
        )


def test_someone_who_changes_teams_takes_no_record_along(organiser, league, match):
    season, (*_, cedar) = league
    play_games(organiser, match, *[(1, 0)] * 4)
    mover, *rest = squad(season, match.home)
    change_squad(organiser, season.entries.get(player=match.home), players=rest)
    change_squad(
        organiser, season.entries.get(player=cedar), players=[*squad(season, cedar), mover]
    )

    def records(squads, player):
        found = ((team.team, p) for team in squads for p in team.players if p.player == player)
        return {team: (each.won, each.has_left) for team, each in found}

    both = {match.home_id: (1, True), cedar.id: (0, False)}
    assert records(squads_in(season.id), mover) == records(squads_of(mover), mover) == both
    assert records(squads_of(rest[0]), rest[0]) == {match.home_id: (1, False)}
    assert [len(each.players) for each in squads_of(mover) + squads_of(cedar.id)] == [1, 1, 6]


def test_pages_offer_only_what_a_team_has(organiser, club, client, league, match):
    season, _ = league
    play_games(organiser, match, *[(1, 0)] * 4)
    settle()
    client.force_login(organiser)
    here, entry = f"/organise/seasons/{season.id}", season.entries.get(player=match.home)
    leaving = client.get(f"{here}/players/{entry.id}/").text
    assert ("opponent, 4–0" in leaving, "Team name" in leaving) == (True, False)
    assert "Adjust a team’s points" in client.get(f"{here}/adjustments/").text
    to_come = season.fixtures.outstanding().first().match_id
    assert "Scoring link" not in client.get(f"/organise/matches/{to_come}/fixture/").text
    for part in ("link", "log"):
        moved = client.get(f"/organise/matches/{to_come}/{part}/")
        assert moved.url == f"/organise/team-matches/{to_come}/"
    for address in (f"/seasons/{season.id}/", f"/clubs/{club.id}/"):
        assert "forecast" not in text_of(page_at(client, address)).lower()
    found = text_of(page_at(client, f"/clubs/{club.id}/?q=cedar"))
    assert "Players and teams Cedar Team Cedar 1 Cedar 2" in found


def test_a_late_score_is_told_of_the_forfeit(organiser, match, api):
    game = line_up(organiser, match)[0]
    rule(organiser, match, forfeit="home")
    answer = api.post(f"/api/v1/matches/{game.id}/result/", {"forfeit": "away"}, format="json")
    assert (answer.status_code, "team match was forfeited" in answer.text) == (409, True)


def test_the_reason_for_a_close_order_is_short(organiser, league):
    season, (ash, birch, cedar) = league
    team_result(organiser, season, ash, cedar, *[(2, 0)] * 4)
    team_result(organiser, season, birch, cedar, *[(1, 0)] * 4)
    assert table_of(season)["Ash"].reason == (
        "Level on points and the first 7 tie-breaks; ahead on goal difference, 8 to 4."
    )
