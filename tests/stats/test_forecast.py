from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from competition.bracket import Played
from competition.criteria import TIEBREAKS, Points
from competition.finals import Finals
from competition.ranking import rank
from competition.records import Result, TableRules
from stats import many_tables, score_model
from stats.forecast import SeasonSoFar, forecast

FIH = TableRules.from_preset("fih")
PLAYERS = range(5)
PAIRS = st.sampled_from(list(permutations(PLAYERS, 2)))
GOALS = st.integers(0, 3)
FORFEITS = st.sampled_from([None] * 5 + ["home", "away", "both"])
SHOOTOUTS = st.sampled_from([None, "home", "away"])
RESULTS = st.lists(
    st.builds(lambda pair, *rest: Result(*pair, *rest), PAIRS, GOALS, GOALS, FORFEITS, SHOOTOUTS),
    max_size=10,
)
RULES = st.builds(
    TableRules,
    st.sampled_from(
        [Points(3, 1, 0), Points(4, 2, 0), Points(3, 2, 1), Points(3, 1, 0, 2, 0), Points(1, 0, -1)]
    ),
    st.lists(st.sampled_from(sorted(TIEBREAKS)), unique=True, max_size=5).map(tuple),
    st.sampled_from([None, 1, 2]),
    st.booleans(),
    st.sampled_from([(3, 0), (0, 0), (5, 1)]),
    cap_to_nil=st.booleans(),
    head_to_head_again=st.booleans(),
)
ADJUSTMENTS = st.dictionaries(st.sampled_from(PLAYERS), st.integers(-3, 3), max_size=2)
DECIDERS = st.lists(st.lists(st.sampled_from(PLAYERS), unique=True, min_size=2), max_size=2)


def by_player(so_far, **options):
    return {row["player"]: row for row in to_builtins(forecast(so_far, **options))["rows"]}


def favourites_win(players):
    return [Result(home, away, 2, 0) for home, away in combinations(players, 2)]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(RULES, RESULTS, st.lists(PAIRS, max_size=8), ADJUSTMENTS, DECIDERS)
def test_simulated_seasons_are_ranked_as_the_real_table_is(
    rules, results, remaining, adjustments, deciders
):
    scores = np.random.default_rng(1).integers(0, 3, (2, len(remaining), 12))
    pairs = np.array(remaining, dtype=int).reshape(-1, 2).T
    adjusted = np.array([adjustments.get(player, 0) for player in PLAYERS])
    above = many_tables.places(rules, results, pairs, scores, adjusted, deciders)
    for season in range(12):
        more = [Result(*pair, *scores[:, n, season].tolist()) for n, pair in enumerate(remaining)]
        table = rank(PLAYERS, results + more, rules, adjustments, deciders)
        assert {r.player: r.position for r in table} == dict(enumerate(above[:, season] + 1))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(RULES, RESULTS, st.lists(PAIRS, max_size=3), ADJUSTMENTS)
def test_what_is_proved_holds_however_the_season_ends(rules, results, remaining, adjustments):
    rows = by_player(SeasonSoFar(PLAYERS, results, remaining, rules, adjustments), seasons=20)
    ways = [(9, 0), (0, 0), (0, 9), (0, 0, "both"), None]
    for ending in product(ways, repeat=len(remaining)):
        more = [Result(*pair, *way) for pair, way in zip(remaining, ending, strict=True) if way]
        for row in rank(PLAYERS, results + more, rules, adjustments):
            proved = rows[row.player]
            assert proved["best_position"] <= row.position <= proved["worst_position"]
            assert proved["title_status"] != ("eliminated" if row.position == 1 else "clinched")


def test_a_chance_too_small_to_be_sampled_is_not_called_eliminated():
    rows = by_player(SeasonSoFar([1, 2], [Result(1, 2, 9, 0)] * 20, [(1, 2)] * 21, FIH))
    assert (rows[1]["title"], rows[1]["title_status"]) == (1, None)
    assert (rows[2]["title"], rows[2]["title_status"]) == (0, None)


def test_a_lead_that_cannot_be_caught_is_clinched():
    rows = by_player(SeasonSoFar([1, 2], [Result(1, 2, 1, 0)] * 2, [(1, 2)], FIH))
    assert [row["title_status"] for row in rows.values()] == ["clinched", "eliminated"]
    assert rows[1]["finals"] is None


def test_before_any_match_everyone_has_the_same_chances():
    players = [3, 5, 8, 13]
    so_far = SeasonSoFar(
        players, [], list(combinations(players, 2)), FIH, finals=Finals("knockout", 2)
    )
    for row in to_builtins(forecast(so_far))["rows"]:
        assert [row["title"], *row["positions"]] == pytest.approx([0.25] * 5, abs=0.02)
        assert row["finals"] == pytest.approx(0.5, abs=0.02)


def test_the_final_four_gives_equal_players_three_eighths_and_one_eighth():
    players = [1, 2, 3, 4, 5]
    draws = [Result(*pair, 9, 9) for pair in combinations(players, 2)] * 30
    finals = Finals("final_four", 4)
    rows = by_player(SeasonSoFar(players, draws, [], FIH, deciders=[players], finals=finals))
    chances = [row["title"] for row in rows.values()]
    assert chances == pytest.approx([3 / 8, 3 / 8, 1 / 8, 1 / 8, 0], abs=0.02)
    assert [row["finals_status"] for row in rows.values()] == ["clinched"] * 4 + ["eliminated"]
    assert [row["title_status"] for row in rows.values()] == [None] * 4 + ["eliminated"]


def test_finals_already_played_are_kept():
    seeds, semi = [7, 8, 9], {"SF1": Played(8, 9, "away")}

    def titles(played):
        finals = Finals("knockout", 3, seeds, played)
        rows = by_player(SeasonSoFar(seeds, favourites_win(seeds), [], FIH, finals=finals))
        return [(row["title"], row["title_status"]) for row in rows.values()]

    leader, beaten, outsider = titles(semi)
    assert leader[0] > 0.5 > outsider[0] > 0
    assert (leader[1], beaten, outsider[1]) == (None, (0, "eliminated"), None)
    assert titles({**semi, "final": Played(7, 9, "away")})[2] == (1, "clinched")


def test_a_leader_who_withdrew_leaves_the_title_to_the_next():
    rows = by_player(SeasonSoFar([1, 2, 3], favourites_win([1, 2, 3]), [], FIH, withdrawn=[1]))
    assert [row["title"] for row in rows.values()] == [0, 1, 0]
    assert rows[2]["title_status"] == "clinched"


def test_a_rebuild_gives_the_same_numbers_in_any_order_of_entry():
    results, remaining = favourites_win(range(6)), list(combinations(range(6), 2))
    backwards = SeasonSoFar(range(5, -1, -1), results[::-1], remaining[::-1], FIH)
    assert to_builtins(
        forecast(SeasonSoFar(range(6), results, remaining, FIH), 500)
    ) == to_builtins(forecast(backwards, 500))


@pytest.mark.parametrize("entrants", [[], [4], [4, 6]])
def test_a_season_too_small_for_its_finals_still_has_a_forecast(entrants):
    rows = to_builtins(
        forecast(SeasonSoFar(entrants, [], [], FIH, finals=Finals("final_five", 5)), 100)
    )["rows"]
    assert sum(row["title"] for row in rows) == pytest.approx(min(len(entrants), 1))


def test_the_model_finds_the_average_and_lumpiness_of_footy_scores():
    rng = Random(1)

    def points():
        return sum(rng.choices([6, 1, 0], [1, 1, 18], k=120))

    results = [Result(*pair, points(), points()) for pair in permutations(range(14), 2)]
    model = score_model.fit(14, results, 30)
    drawn = model.draw_scores(np.ones(20_000), np.ones(20_000), np.random.default_rng(1))
    assert drawn.mean() == pytest.approx(42, rel=0.06)
    assert drawn.var() == pytest.approx(120 * (37 / 20 - 0.35**2), rel=0.2)
