from hypothesis import given
from hypothesis import strategies as st

from basics.sides import Pair
from competition.bracket import verdict_over
from competition.criteria import TEAM_PRESET, presets_for
from competition.ranking import rank
from competition.records import Result, TableRules
from competition.teams import GameResult, add_up_games

ORDER = presets_for(4)[TEAM_PRESET].tiebreaks
RULES = TableRules(tiebreaks=ORDER, forfeit_score=(4, 0), team_games=4, forfeit_goals=12)


def test_games_won_make_the_score():
    games = [GameResult(2, 1), GameResult(0, 0), GameResult(1, 3), GameResult(4, 0)]
    assert add_up_games(games, 3) == (Pair(2, 1), Pair(7, 4))


def test_a_forfeited_game_is_lost_by_the_awarded_score_and_a_double_one_by_both():
    games = [GameResult(5, 0, "home"), GameResult(forfeit="both"), GameResult(1, 0)]
    assert add_up_games(games, 3) == (Pair(1, 1), Pair(1, 3))
    assert add_up_games(games, 0) == (Pair(1, 1), Pair(1, 0))


def test_a_team_that_forfeits_loses_every_game():
    top, bottom = (
        r.line() for r in rank([1, 2], [Result(1, 2, 1, 0, "home", goals=(2, 0))], RULES)
    )
    assert (top.player, top.scored, top.conceded, top.goals_for, top.goals_against) == (
        2,
        4,
        0,
        12,
        0,
    )
    assert (bottom.scored, bottom.conceded, bottom.goals_for) == (0, 4, 0)


def by_the_rule(teams, results):
    """The stated order, worked out without the ranking's code."""

    def totals(team, among):
        own = [r for r in results if team in r[:2] and {r.home, r.away} <= set(among)]
        seen = [
            (r[2], r[3], *r.goals) if r.home == team else (r[3], r[2], *r.goals[::-1]) for r in own
        ]
        won, lost, scored, conceded = (sum(each[n] for each in seen) for n in range(4))
        points = sum(3 if a > b else a == b for a, b, *_ in seen)
        return points, won - lost, won, scored - conceded, scored

    keys = {team: totals(team, teams)[:1] for team in teams}
    for among_level, part in ((True, (0, 3)), (False, (1, 3)), (True, (3, 5)), (False, (3, 5))):
        level = {team: [t for t in teams if keys[t] == keys[team]] for team in teams}
        keys = {
            team: keys[team] + totals(team, level[team] if among_level else teams)[slice(*part)]
            for team in teams
        }
    return {team: 1 + sum(key > keys[team] for key in keys.values()) for team in teams}


@given(
    st.lists(
        st.tuples(*[st.integers(0, 1)] * 2, *[st.integers(1, 3)] * 2), min_size=10, max_size=10
    )
)
def test_a_table_has_the_stated_order(scores):
    teams = range(1, 6)
    pairs = [(home, away) for home in teams for away in teams if home < away]
    results = [Result(*pair, *s[:2], goals=s[2:]) for pair, s in zip(pairs, scores, strict=True)]
    positions = {row.player: row.position for row in rank(teams, results, RULES)}
    assert positions == by_the_rule(teams, results)


def test_a_level_tie_goes_by_goals_and_then_by_a_shoot_out():
    assert verdict_over([Result(1, 2, 2, 1, goals=(3, 9))]) == "home"
    assert verdict_over([Result(1, 2, 2, 2, shootout="home", goals=(3, 4))]) == "away"
    assert verdict_over([Result(1, 2, 2, 2, goals=(4, 4))]) is None
    assert verdict_over([Result(1, 2, 2, 2, shootout="away", goals=(4, 4))]) == "away"
    assert (
        verdict_over([Result(1, 2, 3, 1, goals=(5, 4)), Result(2, 1, 2, 0, goals=(3, 1))]) == "away"
    )
