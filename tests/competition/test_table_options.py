"""Scored byes, shoot-out points, head-to-head again, the cap to nil and fewest conceded."""

from competition.criteria import Points
from competition.ranking import rank
from competition.records import Bye, Result, TableRules

ADA, BRAM, CLEO, DOV = PLAYERS = range(4)


def order(results, rules):
    return [row.player for row in rank(PLAYERS, [Result(*each) for each in results], rules)]


def test_head_to_head_starts_again_for_those_still_level():
    results = [(ADA, BRAM, 2, 1), (BRAM, CLEO, 1, 0), (CLEO, ADA, 1, 0)]
    results += [(ADA, DOV, 1, 0), (BRAM, DOV, 5, 0), (CLEO, DOV, 1, 0)]
    assert order(results, TableRules.from_preset("fistf")) == [BRAM, ADA, CLEO, DOV]
    again = TableRules.from_preset("fistf", head_to_head_again=True)
    assert order(results, again) == [ADA, BRAM, CLEO, DOV]


def test_a_shoot_out_is_worth_its_own_points_and_no_goals():
    results = [Result(ADA, BRAM, 1, 1, shootout="home"), Result(CLEO, DOV, 1, 1)]
    rows = rank(PLAYERS, results, TableRules(Points(3, 1, 0, shootout_win=2, shootout_loss=1)))
    assert [(row.record.points, row.record.scored) for row in rows] == [(2, 1), *[(1, 1)] * 3]
    assert {row.record.points for row in rank(PLAYERS, results, TableRules())} == {1}


def test_the_cap_to_nil():
    rules = TableRules(margin_cap=5, cap_to_nil=True)
    assert [rules.capped(high, 1) for high in (5, 6, 9)] == [(5, 1), (5, 0), (5, 0)]


def test_fewest_conceded_ranks_higher():
    results = [Result(ADA, CLEO, 5, 3), Result(BRAM, DOV, 1, 0)]
    first, second, *_ = rank(PLAYERS, results, TableRules(tiebreaks=("conceded",)))
    assert (first.player, second.player) == (BRAM, ADA)
    assert first.reason == "Level on points; ahead on fewest conceded, 0 to 3."


def test_a_scored_bye_is_a_win_by_that_score():
    record = rank(PLAYERS, [], TableRules(bye_score=(2, 0)), byes=[Bye(DOV, 1)])[0].record
    assert (record.won, record.scored, record.conceded, record.points) == (1, 2, 0, 3)
