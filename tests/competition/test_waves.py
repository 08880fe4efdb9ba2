from collections import Counter
from itertools import combinations
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competition.waves import Pairing, plan_waves, playing


def all_play_all(size, legs=1):
    pairs = list(combinations(range(1, size + 1), 2)) * legs
    return [Pairing(number, *pair) for number, pair in enumerate(pairs, 1)]


def matches_in(waves):
    return [seat.pairing.match for wave in waves for seat in wave]


def test_five_present_and_two_tables_give_five_waves_of_two():
    waves = plan_waves(all_play_all(5), range(1, 6), 2)
    assert [len(playing(wave)) for wave in waves] == [4] * 5
    assert sorted(matches_in(waves)) == list(range(1, 11))
    assert sorted(seat.scorer for wave in waves for seat in wave if seat.scorer) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("size", "tables"),
    [(n, t) for n in range(2, 11) for t in range(1, n // 2 + 1) if n < 9 or t > 3],
)
def test_a_whole_round_robin_takes_the_fewest_waves_possible(size, tables):
    pairings = all_play_all(size)
    assert len(plan_waves(pairings, range(1, size + 1), tables)) == ceil(len(pairings) / tables)


@pytest.mark.parametrize(("size", "tables", "longest"), [(5, 1, 2), (6, 2, 1), (8, 2, 2)])
def test_nobody_waits_long_between_matches(size, tables, longest):
    waves = plan_waves(all_play_all(size), range(1, size + 1), tables)
    for player in range(1, size + 1):
        night = "".join("x" if player in playing(wave) else "." for wave in waves)
        assert "." * (longest + 1) not in night.rstrip(".")


def test_everyone_meets_once_before_anyone_meets_twice():
    waves = plan_waves(all_play_all(4, legs=2), range(1, 5), 2)
    assert sorted(matches_in(waves[:3])) == [1, 2, 3, 4, 5, 6]


def test_a_late_arrival_takes_the_free_table_and_the_match_under_way_stays():
    pairings = all_play_all(4)
    first = plan_waves(pairings, [1, 2, 3], 2)[0]
    waves = plan_waves(pairings, [1, 2, 3, 4], 2, under_way=first)
    assert waves[0][0].pairing == first[0].pairing
    assert waves[0][0].scorer is None
    assert [len(wave) for wave in waves] == [2, 2, 2]


def test_a_short_night_gives_everyone_the_same_number_of_matches():
    waves = plan_waves(all_play_all(8), range(1, 9), 2, most_waves=4)
    assert Counter(p for wave in waves for p in playing(wave)) == dict.fromkeys(range(1, 9), 2)


def test_nothing_to_play_gives_no_waves():
    assert plan_waves(all_play_all(4), [1], 2) == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(list(combinations(range(1, 9), 2))), max_size=16),
    st.sets(st.integers(1, 8)),
    st.integers(1, 5),
)
def test_any_night_plays_each_possible_match_once_with_nobody_in_two_places(pairs, present, tables):
    pairings = [Pairing(number, *pair) for number, pair in enumerate(pairs)]
    waves = plan_waves(pairings, present, tables)
    assert sorted(matches_in(waves)) == [p.match for p in pairings if p.players <= present]
    for wave in waves:
        scorers = [seat.scorer for seat in wave if seat.scorer]
        assert [seat.table for seat in wave] == list(range(1, len(wave) + 1))
        assert 1 <= len(wave) <= tables
        assert len(playing(wave) | set(scorers)) == 2 * len(wave) + len(scorers)
        assert len(scorers) == min(len(wave), len(present) - 2 * len(wave))
        assert set(scorers) <= present
