import csv
import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from competition.criteria import TIEBREAKS, Points
from competition.ranking import rank, shared_positions
from competition.records import Result, TableRules
from tests.support.needs import SHARED

ADA, BRAM, CLEO, DOV = EVERYONE = (1, 2, 3, 4)
FIH, FISTF, AFL = map(TableRules.from_preset, ("fih", "fistf", "afl"))
THREE_WAY_TIE = [
    Result(ADA, BRAM, 1, 0),
    Result(BRAM, CLEO, 3, 0),
    Result(CLEO, ADA, 2, 1),
    Result(ADA, DOV, 9, 0),
    Result(BRAM, DOV, 1, 0),
    Result(CLEO, DOV, 1, 0),
]
DEAD_HEAT = [Result(ADA, BRAM, 1, 1), Result(ADA, CLEO, 2, 0), Result(BRAM, CLEO, 2, 0)]
SEASONS = SHARED / "seasons"


def table(*args, **kwargs):
    return [to_builtins(row.line()) for row in rank(*args, **kwargs)]


def column(rows, key):
    return [row[key] for row in rows]


@pytest.mark.parametrize(
    ("rules", "order", "criterion"),
    [
        (FISTF, [BRAM, ADA, CLEO, DOV], "head_to_head_difference"),
        (FIH, [ADA, BRAM, CLEO, DOV], "difference"),
    ],
)
def test_a_three_way_tie_follows_the_preset_in_any_order_of_entry(rules, order, criterion):
    for entrants in permutations(EVERYONE):
        rows = table(entrants, THREE_WAY_TIE, rules)
        assert column(rows, "player") == order
        assert column(rows, "decided_by") == [criterion, criterion, "points", None]


def test_a_tie_is_explained_and_a_lead_on_points_is_not():
    assert column(table(EVERYONE, THREE_WAY_TIE, FISTF), "reason")[1:] == [
        "Level on points and head-to-head points; "
        "ahead on head-to-head score difference among the 3 tied, 0 to -2.",
        None,
        None,
    ]


def test_players_level_on_everything_share_a_position():
    rows = rank([ADA, BRAM, CLEO], DEAD_HEAT, FIH)
    assert [(row.position, row.decided_by) for row in rows] == [(1, None), (1, "points"), (3, None)]
    assert shared_positions(rows) == [rows[:2]]


def test_the_latest_decider_that_names_the_whole_tie_settles_it():
    deciders = [[ADA, BRAM], [BRAM, ADA], [ADA, CLEO]]
    rows = table([ADA, BRAM, CLEO], DEAD_HEAT, FIH, deciders=deciders)
    assert column(rows, "player") == [BRAM, ADA, CLEO]
    assert column(rows, "position") == [1, 2, 3]
    assert column(rows, "decided_by") == ["decider", "points", None]


def test_a_decider_never_overrides_results():
    assert rank([ADA, BRAM], [Result(ADA, BRAM, 1, 0)], FIH, {}, [[BRAM, ADA]])[0].player == ADA


def test_a_mini_table_lasts_for_its_run_and_is_made_anew_for_the_next():
    # Among all three, Cleo is last on difference and Ada and Bram are level. Bram beat Ada.
    results = [Result(BRAM, ADA, 1, 0), Result(ADA, CLEO, 3, 1), Result(CLEO, BRAM, 1, 1)]
    run = ("head_to_head_difference", "head_to_head_scored")
    nothing_for_results = Points(0, 0, 0)
    one_run = TableRules(nothing_for_results, run)
    two_runs = TableRules(nothing_for_results, (run[0], "difference", run[1]))
    assert column(table([1, 2, 3], results, one_run), "player") == [ADA, BRAM, CLEO]
    assert column(table([1, 2, 3], results, two_runs), "player") == [BRAM, ADA, CLEO]


def test_an_empty_season_and_a_goalless_draw_have_no_percentage():
    assert rank([], [], AFL) == []
    rows = table([ADA, BRAM, CLEO], [Result(ADA, BRAM, 0, 0)], AFL)
    assert column(rows, "drawn") == [1, 1, 0]
    assert column(rows, "percentage") == [None, None, None]
    assert column(rows, "points_per_game") == [2, 2, None]


def test_nothing_against_ranks_first_once_scored_and_otherwise_as_100():
    rules = TableRules(Points(0, 0, 0), ("percentage",))
    results = [Result(ADA, 5, 1, 0), Result(BRAM, 5, 900, 1), Result(DOV, 5, 99, 100)]
    rows = table([5, DOV, CLEO, BRAM, ADA], results, rules)
    assert column(rows, "player") == [ADA, BRAM, CLEO, DOV, 5]
    assert rows[0]["reason"] == "Level on points; ahead on percentage, having conceded nothing."


def test_percentage_ranks_exactly_and_rounds_half_up():
    rows = table(EVERYONE, [Result(ADA, CLEO, 17, 16), Result(BRAM, DOV, 1063, 1000)], AFL)
    assert column(rows, "player")[:2] == [BRAM, ADA]
    assert column(rows, "percentage")[:2] == [106.3, 106.3]
    assert rows[0]["reason"].endswith("106.30 to 106.25.")


def test_a_forfeit_counts_as_the_awarded_score_whatever_was_played():
    rules = TableRules.from_preset("afl", forfeit_score=(30, 0))
    winner, loser = table([ADA, BRAM], [Result(ADA, BRAM, 50, 6, "home")], rules)
    assert (winner["player"], winner["for"], winner["against"], winner["won"]) == (BRAM, 30, 0, 1)
    assert (loser["for"], loser["against"], loser["lost"]) == (0, 30, 1)


def test_a_forfeit_awarded_as_nil_all_is_still_a_win_and_counts_head_to_head():
    rules = TableRules(tiebreaks=("head_to_head_points",), forfeit_score=(0, 0))
    results = [Result(BRAM, ADA, forfeit="away"), Result(ADA, CLEO, 5, 0)]
    first = rank([ADA, BRAM, CLEO], results, rules)[0]
    assert (first.player, first.decided_by) == (BRAM, "head_to_head_points")


def test_a_double_forfeit_is_a_loss_for_both():
    rows = table([ADA, BRAM], [Result(ADA, BRAM, 2, 1, "both")], FIH)
    assert [(row["lost"], row["points"], row["for"]) for row in rows] == [(1, 0, 0), (1, 0, 0)]


def test_a_margin_cap_trims_the_winners_score():
    rows = table([ADA, BRAM], [Result(ADA, BRAM, 2, 11)], TableRules(margin_cap=5))
    assert [(row["for"], row["against"]) for row in rows] == [(7, 2), (2, 7)]


def test_points_per_game_favours_the_better_rate_and_includes_adjustments():
    results = [Result(ADA, DOV, 1, 0), Result(ADA, CLEO, 1, 1), Result(BRAM, DOV, 1, 0)]
    rows = table(EVERYONE, results, TableRules(points_per_game=True), {CLEO: -2})
    assert column(rows, "player") == [BRAM, ADA, DOV, CLEO]
    assert column(rows, "points_per_game") == [3, 2, 0, -1]
    assert rows[0]["decided_by"] == "points_per_game"


def test_results_against_someone_who_is_not_an_entrant_are_passed_over():
    assert column(table([ADA, BRAM, CLEO], THREE_WAY_TIE, FIH), "played") == [2, 2, 2]


any_results = st.lists(
    st.builds(
        lambda pair, *rest: Result(*pair[:2], *rest),
        st.permutations(range(6)),
        st.integers(0, 3),
        st.integers(0, 3),
        st.sampled_from([None, None, None, "home", "away", "both"]),
    ),
    max_size=15,
)
any_rules = st.builds(
    TableRules,
    tiebreaks=st.lists(st.sampled_from(list(TIEBREAKS)), unique=True).map(tuple),
    margin_cap=st.none() | st.integers(1, 3),
    points_per_game=st.booleans(),
)


@settings(derandomize=True, deadline=None)
@given(any_results, any_rules, st.permutations(range(6)))
def test_any_table_balances_and_ignores_the_order_of_entry(results, rules, shuffled):
    rows = table(range(6), results, rules)
    assert sum(column(rows, "for")) == sum(column(rows, "against"))
    assert sum(column(rows, "played")) == 2 * len(results)
    positions = column(rows, "position")
    for row in rows:
        assert row["position"] == 1 + sum(other < row["position"] for other in positions)
    again = table(shuffled, reversed(results), rules)
    assert {row["player"]: row["position"] for row in again} == {
        row["player"]: row["position"] for row in rows
    }


def read_rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def points_of(score):
    goals, _, behinds = score.partition(".")
    return 6 * int(goals) + int(behinds) if behinds else int(goals)


@pytest.mark.parametrize("folder", sorted(SEASONS.glob("*")), ids=lambda folder: folder.name)
def test_a_real_season_gives_its_published_table(folder):
    about = json.loads((folder / "about.json").read_text(encoding="utf-8"))
    published = read_rows(folder / "table.csv")
    names = sorted(column(published, "name"))
    results = [
        Result(
            names.index(row["home"]),
            names.index(row["away"]),
            points_of(row["home_score"]),
            points_of(row["away_score"]),
        )
        for row in read_rows(folder / "results.csv")
    ]
    rules = TableRules(Points(**about["points"]), tuple(about["tiebreaks"]))
    adjustments = {names.index(item["name"]): item["points"] for item in about["adjustments"]}
    rows = [
        {**row, "name": names[row["player"]]}
        for row in table(range(len(names)), results, rules, adjustments)
    ]
    assert [{key: str(row[key]) for key in published[0]} for row in rows] == published
    if (folder / "percentage.csv").exists():
        expected = {row["name"]: row["percentage"] for row in read_rows(folder / "percentage.csv")}
        assert {row["name"]: str(row["percentage"]) for row in rows} == expected
