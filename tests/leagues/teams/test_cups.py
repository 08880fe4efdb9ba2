import pytest

from basics.refusal import Conflict, Illegal
from competition.stage import Source, StageRules
from leagues.stages.brackets import bracket_of
from leagues.stages.loading import Stages
from leagues.stages.outcome import season_placings
from leagues.teams.rulings import rule
from leagues.teams.scoreboard import scoreboard_of
from leagues.tournaments.rounds import pair_round
from leagues.tournaments.services import draw_stage, set_stages
from tests.support.club import play, result
from tests.support.teams import line_up, play_games, team_season


def cup(organiser, club, names, *stages):
    season, teams = team_season(organiser, club, names, size=3, games=2)
    set_stages(organiser, season, stages or [StageRules(format="knockout")])
    draw_stage(organiser, season, 1)
    return season, teams


def test_a_draw_speaks_of_teams(organiser, club):
    with pytest.raises(Illegal, match="at least 4 teams, and there are 2"):
        cup(organiser, club, ["Ash", "Birch"], StageRules(format="round_robin", groups=2))


def champion(season):
    season.refresh_from_db()
    return season.champion


def test_a_level_final_goes_by_goals_and_then_by_a_shoot_out(organiser, club):
    season, (ash, birch) = cup(organiser, club, ["Ash", "Birch"])
    final = play_games(organiser, season.fixtures.get().match, (1, 0), (0, 2))
    assert (champion(season), bracket_of(season).ties[0].decided_by) == (birch, "goals")
    with pytest.raises(Illegal, match="in games and in goals"):
        rule(organiser, final, shootout={"home": 3, "away": 2})
    first, second = final.games.order_by("board")
    play(first, result(2, 0))
    assert (champion(season), bracket_of(season).ties[0].status) == (None, "level")
    rule(organiser, final, shootout={"home": 3, "away": 2})
    assert (champion(season), bracket_of(season).ties[0].decided_by) == (ash, "shootout")
    play(first, result(3, 1))
    assert champion(season) == ash
    play(second, result(0, 3))
    assert champion(season) == birch


def test_a_corrected_game_draws_the_next_round_again_until_that_has_begun(organiser, club):
    season, _ = cup(organiser, club, ["Ash", "Birch", "Cedar"])
    semi = play_games(organiser, season.fixtures.get().match, (1, 0), (0, 0))
    line_up(organiser, season.fixtures.get(tie="final").match)
    game = semi.games.get(board=1)
    play(game, result(0, 1))
    final = season.fixtures.get(tie="final").match
    assert (final.away, final.games.count(), season.fixtures.count()) == (semi.away, 0, 4)
    play_games(organiser, final, (1, 1))
    with pytest.raises(Conflict, match="void finals that have already begun"):
        play(game, result(1, 0))


def _from(*positions):
    return [Source(stage=1, position=position) for position in positions]


@pytest.mark.slow
@pytest.mark.parametrize(
    "stages",
    [
        [
            StageRules(format="round_robin", groups=2),
            StageRules(format="knockout", entrants=_from(1)),
            StageRules(format="knockout", name="Plate", entrants=_from(2)),
        ],
        [StageRules(format="swiss", rounds=3)],
        [StageRules(format="knockout", legs=2, third_place=True)],
        [StageRules(format="double_elimination")],
    ],
    ids=["groups and a plate", "swiss", "two legs", "double elimination"],
)
def test_every_format_places_the_teams_by_their_strength(organiser, club, stages):
    season, teams = cup(organiser, club, ["Ash", "Birch", "Cedar", "Elm"], *stages)
    for _ in range(stages[0].rounds or 1):
        if stages[0].rounds:
            pair_round(organiser, season, 1)
        while fixture := season.fixtures.whole().outstanding().first():
            won = (2, 0) if fixture.match.home_id < fixture.match.away_id else (0, 2)
            # Outside a table, each tie is level on games and is won on goals.
            other = (1, 1) if not fixture.tie else (0, 1) if won[0] else (1, 0)
            play_games(organiser, fixture.match, won, other)
    assert champion(season) == teams[0]
    assert season_placings(Stages(season)) == [(n, team.id) for n, team in enumerate(teams, 1)]


def test_the_page_asks_for_the_shoot_out_of_a_level_tie(organiser, club, client):
    season, (_, birch) = cup(organiser, club, ["Ash", "Birch"])
    final = play_games(organiser, season.fixtures.get().match, (1, 0), (0, 1))
    client.force_login(organiser)
    page = client.get(f"/organise/matches/{final.id}/result/", follow=True)
    assert "needs a shoot-out" in page.text
    typed = {"action": "shootout", "shootout-home": "2", "shootout-away": "3"}
    page = client.post(page.wsgi_request.path, typed, follow=True)
    assert ("Birch won the shoot-out, 3–2." in page.text, champion(season)) == (True, birch)
    client.post(page.wsgi_request.path, {"action": "take-back", "new_champion": "None"})
    assert (champion(season), bracket_of(season).ties[0].status) == (None, "level")
    # The desk's form repeats the score in games.
    typed = {"home": "1", "away": "1", "shootout_home": "0", "shootout_away": "1"}
    client.post(f"/organise/matches/{final.id}/result/", typed)
    assert champion(season) == birch
    assert "It is not the result" not in client.get(f"/matches/{final.id}/").text


@pytest.mark.parametrize(("game", "unit"), [("hockey", "goals"), ("footy", "points")])
def test_a_bracket_shows_games_won_and_not_goals(organiser, club, game, unit):
    season, _ = team_season(organiser, club, ["Ash", "Birch"], size=3, games=3, game=game)
    set_stages(organiser, season, [StageRules(format="knockout")])
    draw_stage(organiser, season, 1)
    games = line_up(organiser, season.fixtures.get().match)
    for each, (home, away) in zip(games, [(1, 0), (1, 0), (0, 9)], strict=True):
        score = {"home": {unit: home}, "away": {unit: away}}
        play(each, {"type": "result", "score": score})
    tie = bracket_of(season).ties[0]
    assert (tie.home.written, tie.away.written, tie.winner) == ("2", "1", tie.home.player)


def test_a_second_leg_says_who_won_the_tie_after_any_correction(organiser, club):
    names = ["Ash", "Birch", "Cedar"]
    season, _ = cup(organiser, club, names, StageRules(format="knockout", legs=2))
    legs = [each.match for each in season.fixtures.order_by("leg")]
    first, second = (play_games(organiser, match, (1, 0), (0, 0)) for match in legs)

    def shown():
        return scoreboard_of(second.id).summary, bracket_of(season).ties[0].away.shootout

    level = "1–0 in goals. Over both legs, 1–1 in games and 1–1 in goals."
    assert shown() == (f"{level} The tie is level, and needs a shoot-out.", None)
    rule(organiser, second, shootout={"home": 3, "away": 2})
    assert shown() == (f"{level} {second.home} won the shoot-out, 3–2.", 3)
    play(first.games.get(board=1), result(2, 0))
    assert shown() == (
        level.replace("1–1 in goals.", f"1–2 in goals. {first.home} won on goals."),
        None,
    )
    play(first.games.get(board=1), result(0, 0))
    assert shown()[0].endswith(f"1–0 in games and 1–0 in goals. {second.home} won the tie.")
    rule(organiser, first, forfeit="away")
    assert shown()[0].endswith(f"{first.away} forfeited the first leg, and with it the tie.")
