from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from competition.circuits import Event, Scoring, rank

ADA, BRAM, CLEO = 1, 2, 3


def totals(events, **scoring):
    return [(row.position, row.player, row.total) for row in rank(events, Scoring(**scoring))]


def test_with_best_two_a_first_a_fifth_and_a_double_second_make_61():
    events = [Event(1, {ADA: 1}), Event(2, {ADA: 5}), Event(3, {ADA: 2}, weight=Decimal(2))]
    (ada,) = rank(events, Scoring(best=2))
    assert ada.total == 61
    assert [(p.points, p.counted) for p in ada.parts] == [(25, True), (10, False), (36, True)]


def test_players_who_share_a_place_each_get_its_points():
    assert totals([Event(1, {ADA: 3, BRAM: 3, CLEO: 11})]) == [(1, 1, 15), (1, 2, 15), (3, 3, 0)]


def test_ties_go_to_titles_then_podiums():
    events = [Event(1, {CLEO: 1, BRAM: 2, ADA: 4}, CLEO), Event(2, {BRAM: 3, ADA: 2})]
    level = totals(events, scale=[4, 2, 2, 2])
    assert level == [(1, CLEO, 4), (2, BRAM, 4), (3, ADA, 4)]


def test_too_few_events_leave_a_player_unranked_below_everyone():
    events = [Event(1, {ADA: 1, BRAM: 9}), Event(2, {BRAM: 9}), Event(3, {ADA: 1}, percent=0)]
    assert totals(events, least_events=2) == [(1, BRAM, 4), (None, ADA, 25)]


def test_decay_goes_by_whole_periods_and_best_is_chosen_after_it():
    scoring = Scoring(decay_months=12, decay_percent=50)
    left = [scoring.percent_left(age) for age in (-1, 11, 12, 23, 24, 99)]
    assert left == [100, 100, 50, 50, 0, 0]
    assert totals([Event(1, {ADA: 1}, percent=50), Event(2, {ADA: 3})], best=1) == [(1, ADA, 15)]


_EVENT = st.tuples(
    st.dictionaries(st.integers(1, 6), st.integers(1, 12), max_size=6),
    st.decimals("0.01", "3", places=2),
    st.sampled_from([0, 33, 100]),
)


@settings(max_examples=60)
@given(st.lists(_EVENT, min_size=1, max_size=6), st.none() | st.integers(1, 4), st.integers(1, 3))
def test_totals_are_their_best_parts_in_any_order_and_no_event_lowers_one(drawn, best, least):
    events = [Event(n, places, None, *worth) for n, (places, *worth) in enumerate(drawn)]
    scoring = Scoring(best=best, least_events=least)
    rows = rank(events, scoring)
    for row in rows:
        kept = [part.points for part in row.parts if part.counted]
        assert row.total == sum(kept)
        assert (
            sorted(kept, reverse=True) == sorted((p.points for p in row.parts), reverse=True)[:best]
        )
        rivals = (other for other in rows if other.position)
        ahead = sum((o.total, o.podiums) > (row.total, row.podiums) for o in rivals)
        assert row.position == (ahead + 1 if len(row.parts) >= least else None)
    assert {row[:5] for row in rank(events[::-1], scoring)} == {row[:5] for row in rows}
    now = {row.player: row.total for row in rows}
    assert all(row.total <= now[row.player] for row in rank(events[1:], scoring))
