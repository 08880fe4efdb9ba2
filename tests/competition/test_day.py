from dataclasses import replace
from itertools import count, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competition.day import DayMatch, Hall, call_matches
from competition.estimate import estimate
from competition.formats import FORMATS
from competition.outline import Outline
from competition.records import Result, TableRules
from competition.round_robin import round_robin
from competition.stage import Entrant, Meeting, Progress, Source, StageRules
from competition.waves import Pairing, plan_waves, playing


class Day:
    """Groups of the given sizes. Players are numbered from 1, group by group."""

    def __init__(self, sizes, tables, legs=1, clubs=None):
        ids = count(1)
        groups = [[next(ids) for _ in range(size)] for size in sizes]
        self.group_of = {player: str(n) for n, group in enumerate(groups) for player in group}
        pairings = sorted((p for g in groups for p in round_robin(g, legs)), key=lambda p: p.round)
        self.matches = {
            n: DayMatch(n, home, away, group=self.group_of[home])
            for n, (_, home, away) in enumerate(pairings, start=1)
        }
        self.hall = Hall(tables, set(self.group_of), clubs or {})
        self.call()

    @property
    def at_tables(self):
        return sorted((m for m in self.matches.values() if m.at_table), key=lambda m: m.table)

    def call(self):
        self.matches |= {m.id: m for m in call_matches(list(self.matches.values()), self.hall)}
        people = [p for m in self.at_tables for p in (m.home, m.away, m.referee) if p]
        assert len(people) == len(set(people))
        assert len({m.table for m in self.at_tables}) == len(self.at_tables)

    def set(self, match, status):
        self.matches[match.id] = self.matches[match.id]._replace(status=status)
        self.call()

    def play_out(self, rng=None):
        """The waves. Each one's results come in one at a time."""
        waves = []
        while wave := self.at_tables:
            waves.append(wave)
            for match in rng.sample(wave, len(wave)) if rng else wave:
                self.set(match, "over")
        return waves


@pytest.mark.parametrize(("sizes", "tables"), [((4, 4, 3, 3), 4), ((6,), 3), ((5,), 2)])
def test_these_take_five_waves_in_whatever_order_the_results_come(sizes, tables):
    assert {len(Day(sizes, tables).play_out(Random(seed))) for seed in range(20)} == {5}


@pytest.mark.parametrize("legs", [1, 2])
def test_five_players_on_one_table_never_play_twice_running(legs):
    order = [{match.home, match.away} for (match,) in Day([5], 1, legs).play_out()]
    assert len(order) == 10 * legs
    assert not any(one & other for one, other in pairwise(order))


def test_a_night_planned_ahead_keeps_the_same_promises():
    def planned(sizes, tables, legs=1):
        day = Day(sizes, tables, legs)
        pairings = [Pairing(*match[:3]) for match in day.matches.values()]
        return day, plan_waves(pairings, day.hall.present, tables, groups=day.group_of)

    day, waves = planned((4, 4, 3, 3), 4)
    assert len(waves) == 5
    assert all(day.group_of[w[0].scorer] != day.group_of[w[0].pairing.home] for w in waves)
    for legs in (1, 2):
        assert not any(playing(a) & playing(b) for a, b in pairwise(planned([5], 1, legs)[1]))


def test_a_referee_is_from_another_club_before_another_group():
    def referee(clubs):
        (match,) = Day((4, 3), 1, clubs=clubs).at_tables
        assert (match.home, match.away) == (1, 4)
        return match.referee

    assert referee({}) == 5
    assert referee({1: "mill", 5: "mill", 4: "quay", 6: "quay"}) == 7
    assert referee({1: "mill", 2: "mill", 5: "mill", 6: "mill", 7: "mill"}) == 3


def test_a_match_begun_out_of_turn_takes_its_players_and_their_table():
    day = Day([4], 2)
    last = list(day.matches.values())[-1]
    day.set(last, "live")
    assert [m.id for m in day.at_tables if m.status == "live"] == [last.id]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(2, 64), st.integers(2, 8), st.integers(1, 20), st.integers())
def test_any_day_ends_with_nobody_ever_in_two_places(players, size, tables, seed):
    rng, groups = Random(seed), max(players // size, 1)
    sizes = [players // groups + (n < players % groups) for n in range(groups)]
    day = Day(sizes, tables, clubs={p: rng.choice("abc") for p in range(1, players + 1)})
    here, left = day.hall.present, set()
    for _ in range(40):
        match, player = rng.choice(list(day.matches.values())), rng.randint(1, players)
        happening = rng.choice(["result"] * 3 + ["any", "away", "back", "leave", "tables"])
        if happening == "result" and day.at_tables:
            day.set(rng.choice(day.at_tables), "over")
        elif happening == "any" and not left & {match.home, match.away}:
            # A forfeit, play out of turn, or a result that is taken back.
            day.set(match, rng.choice(["over", "live", "scheduled"]))
        elif happening == "away":
            here.discard(player)
        elif happening == "back" and player not in left:
            here.add(player)
        elif happening == "leave":
            here.discard(player)
            left.add(player)
            theirs = (m for m in day.matches.values() if player in (m.home, m.away))
            day.matches |= {m.id: m._replace(status="over") for m in theirs}
        elif happening == "tables":
            day.hall = day.hall._replace(tables=rng.randint(1, 20))
        day.call()
        assert call_matches(list(day.matches.values()), day.hall) == []
        assert all({m.home, m.away} <= here for m in day.at_tables if m.status == "scheduled")
        assert all(m.referee in here for m in day.at_tables if m.referee)
    here |= day.group_of.keys() - left
    day.call()
    day.play_out(rng)
    # A result that was taken back to live play waits for the organiser, and not for a table.
    assert all(m.status == "over" or (m.status == "live" and m.freed) for m in day.matches.values())


def placed(*positions, stage=1):
    return [Source(stage=stage, position=position) for position in positions]


GROUPS = StageRules(format="round_robin", groups=4)
CUP = StageRules(format="knockout", entrants=placed(1, 2))
PLATE = StageRules(format="knockout", entrants=placed(3, 4))


@pytest.mark.parametrize(
    ("stages", "players", "tables", "waves", "matches", "fewest", "most"),
    [
        ([GROUPS], 14, 4, 5, 18, 2, 3),
        ([GROUPS, CUP], 14, 4, 8, 25, 2, 6),
        ([GROUPS, CUP, PLATE], 14, 4, 9, 30, 3, 6),
        ([StageRules(format="swiss", rounds=5)], 13, 4, 10, 30, 4, 5),
        ([StageRules(format="knockout", legs=2, third_place=True)], 4, 2, 3, 6, 3, 3),
        (
            [StageRules(format="knockout"), StageRules(format="knockout", entrants=placed(5))],
            *(8, 4, 3, 10, 2, 3),
        ),
        ([StageRules(format="final_four")], 4, 2, 3, 4, 1, 3),
        ([StageRules(format="round_robin")], 64, 2, 1008, 2016, 63, 63),
        ([GROUPS, CUP], 0, 1, 0, 0, 0, 0),
    ],
)
def test_an_estimate(stages, players, tables, waves, matches, fewest, most):
    assert estimate(stages, players, tables, 25) == (waves, waves * 25, matches, fewest, most)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 64), st.sampled_from(["knockout", "double_elimination"]), st.integers(1, 2))
def test_a_bracket_has_as_many_matches_left_as_its_outline_says(players, key, legs):
    rules, format_ = StageRules(format=key, legs=legs), FORMATS[key]
    slots = format_.draw(rules, [Entrant(player) for player in range(1, players + 1)])
    progress = Progress(1, rules, TableRules(), slots, legs=legs, lines=players)
    total = estimate([rules], players, 4, 30).matches
    while due := format_.missing(progress):
        assert len(Outline([rules], players, {1: progress}).to_play) == total - len(
            progress.meetings
        )
        played = [
            Meeting(1, home, away, None, tie, leg, True, Result(home, away, int(leg < 2), 0))
            for home, away, _, _, tie, leg, _ in due
        ]
        progress = replace(progress, meetings=[*progress.meetings, *played])
    assert len(progress.meetings) == total
