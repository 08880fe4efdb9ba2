from collections import Counter
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competition.round_robin import Pairing, next_round, resting, round_robin


def meetings(pairings):
    return Counter(frozenset(pairing[1:]) for pairing in pairings)


def surplus(pairings, player):
    return sum((home == player) - (away == player) for _, home, away in pairings)


def assert_complete(players, legs, pairings):
    assert meetings(pairings) == {frozenset(pair): legs for pair in combinations(players, 2)}
    places = [(round_, player) for round_, *pair in pairings for player in pair]
    assert len(places) == len(set(places))


def test_five_players_once_round_play_ten_matches_in_five_rounds_with_a_rest_each():
    pairings = round_robin(range(5))
    assert Counter(pairing.round for pairing in pairings) == dict.fromkeys(range(1, 6), 2)
    rests = [resting(range(5), [p for p in pairings if p.round == n]) for n in range(1, 6)]
    assert sorted(rests) == [[0], [1], [2], [3], [4]]


@pytest.mark.parametrize("legs", [1, 2, 3, 4])
def test_any_size_takes_the_fewest_rounds_with_home_and_away_even(legs):
    for size in range(2, 22):
        pairings = round_robin(range(size), legs)
        assert_complete(range(size), legs, pairings)
        assert pairings[-1].round == legs * (size - 1 + size % 2)
        assert {abs(surplus(pairings, n)) for n in range(size)} == {legs * (size - 1) % 2}
        assert max(Counter(pairing[1:] for pairing in pairings).values()) == (legs + 1) // 2


@pytest.mark.parametrize("size", range(2, 13))
def test_home_and_away_alternate_as_often_as_they_can(size):
    pairings = round_robin(range(size))
    venues = [[p.home == n for p in pairings if n in p[1:]] for n in range(size)]
    repeats = sum(first == second for own in venues for first, second in pairwise(own))
    assert repeats == (0 if size % 2 else size - 2)


@pytest.mark.parametrize("players", [[], [7]])
def test_fewer_than_two_players_have_no_matches(players):
    assert round_robin(players, 2) == []


def test_a_late_joiner_adds_only_their_own_matches_in_rounds_still_to_come():
    before = round_robin([1, 2, 3])
    added = round_robin([1, 2, 3, 4], existing=before, first_round=2)
    assert_complete([1, 2, 3, 4], 1, before + added)
    assert [pairing.round for pairing in added] == [2, 3, 4]


def test_a_second_leg_added_later_is_the_first_turned_round():
    first = round_robin(range(6))
    second = round_robin(range(6), 2, first)
    assert second == [Pairing(round_ + 5, away, home) for round_, home, away in first]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.permutations(range(5)), st.sets(st.integers(0, 9)))
def test_any_part_of_a_schedule_is_completed_as_evenly_as_possible(order, kept):
    existing = [Pairing(n + 1, *pair) for n, pair in enumerate(combinations(order, 2)) if n in kept]
    added = round_robin(range(5), existing=existing)
    assert_complete(range(5), 1, existing + added)
    assert round_robin(range(5), existing=existing + added) == []

    def unevenness(pairings):
        return sum(surplus([*existing, *pairings], player) ** 2 for player in range(5))

    ways = product(*([(r, home, away), (r, away, home)] for r, home, away in added))
    assert unevenness(added) == min(map(unevenness, ways))


@pytest.mark.parametrize("legs", [2, 3, 4])
def test_nobody_is_at_home_or_away_three_times_running(legs):
    for size in range(2, 22):
        pairings = round_robin(range(size), legs)
        for player in range(size):
            venues = "".join("HA"[p.away == player] for p in pairings if player in p[1:])
            assert "HHH" not in venues and "AAA" not in venues, (size, venues)


@pytest.mark.parametrize(
    ("played", "waiting", "expected"),
    [
        ("", "112233", 1),
        ("12233", "14455", 4),  # one is overdue
        ("11223", "34455", 4),
        ("115", "2233445", 2),  # one was played early
        ("15", "234", 2),
        ("1", "1112222", 1),
        ("12233", "1", None),
    ],
)
def test_the_next_round_is_not_moved_by_a_match_out_of_turn(played, waiting, expected):
    assert next_round(map(int, played), map(int, waiting)) == expected
