"""A team is no person, and a team match is not played: neither passes for one."""

from leagues.teams.squads import change_squad
from stats.queries.teams import squads_in
from tests.support.teams import line_up, play_games, squad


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
    won = {each.player: each.won for team in squads_in(season.id) for each in team.players}
    assert (won[mover], won[rest[0]]) == (0, 1)
