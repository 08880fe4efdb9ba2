"""The formats that are proposed for a day."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from competition.bracket import SECOND_FINAL
from competition.checks import check_stages
from competition.estimate import estimate
from competition.formats import FORMATS, swiss
from competition.positions import Positions, positions_of
from competition.proposals import designs, group_counts, propose
from competition.records import Bye, Result, TableRules
from competition.season import field_of, title_stage
from competition.stage import Due, Meeting, Progress, Source


def played_out(stages, players, rng):
    """Each stage's last `Progress`, with random winners and every tie parted by lot."""
    everyone, done, ids = list(range(1, players + 1)), {}, count(1)
    for number, rules in enumerate(stages, start=1):
        field = field_of(rules, dict.fromkeys(everyone, ""), everyone, done.get)
        assert not field.waiting_for
        format_ = FORMATS[rules.format]
        slots = format_.draw(rules, field.entrants)
        now = Progress(number, rules, TableRules(), slots, legs=rules.legs or 1, lines=len(slots))
        now = replace(now, deciders=[everyone])
        while (due := format_.missing(now)) or not format_.is_finished(now):
            if not due:
                (pairs, bye), round_ = swiss.pair_round(now), now.rounds_paired + 1
                due = [Due(home, away, round_) for home, away in pairs]
                byes = [*now.byes, *[Bye(bye, round_)] * bool(bye)]
                now = replace(now, rounds_paired=round_, byes=byes)
            made = [
                Meeting(next(ids), d.home, d.away, d.round, d.tie, d.leg, True, result)
                for d in due
                for result in [Result(d.home, d.away, *rng.sample(range(5), 2))]
            ]
            now = replace(now, meetings=[*now.meetings, *made])
        done[number] = now
    return list(done.values())


def test_fourteen_on_four_tables_get_groups_a_knock_out_and_a_plate():
    best = propose(14, 4, 40, 7 * 60)[0]
    assert best.design.name == "4 groups of 3 or 4, a knock-out and a plate"
    assert best.estimate.matches == 18 + 7 + 5
    assert (best.estimate.fewest, best.estimate.most) == (3, 6)
    assert best.fits


@pytest.mark.parametrize("players", [*range(2, 20), 23, 33])
def test_every_design_plays_out_as_it_is_described(players):
    rng = Random(players)
    for design in designs(players):
        check_stages(design.stages, ())
        title = design.stages[title_stage(design.stages) - 1]
        assert title.name != "Plate" and title.group_count == 1
        first, *later = stages = played_out(design.stages, players, rng)
        meetings = [each for stage in stages for each in stage.meetings]
        each_plays = Counter(player for m in meetings for player in (m.home, m.away))
        said = estimate(design.stages, players, 4, 30)
        assert len(each_plays) == players
        assert said.fewest <= min(each_plays.values()), design.name
        assert max(each_plays.values()) <= said.most, design.name
        assert sum(each.tie != SECOND_FINAL for each in meetings) == said.matches
        going_on = [slot.player for stage in later for slot in stage.slots]
        assert len(set(going_on)) == len(going_on)
        if first.rules.group_count > 1:
            sizes = Counter(slot.group for slot in first.slots).values()
            through = sum(2 if size < 5 else 3 if size < 7 else 4 for size in sizes)
            assert len(later[0].slots) == through
            assert f"knock-out of {through}." in design.summary
            assert len(going_on) == (players if len(later) == 2 else through)


def test_groups_have_three_to_ten_and_prefer_four():
    for players in range(2, 201):
        counts = group_counts(players)
        assert bool(counts) == (players >= 6)
        assert all(players // n >= 3 and -(-players // n) <= 10 for n in counts)
        if players >= 8 and players % 4 == 0:
            assert counts[0] == players // 4


def test_what_is_said_to_fit_does_and_something_is_always_proposed():
    rng = Random(1)
    for _ in range(25):
        players, tables = rng.randint(2, 40), rng.randint(1, 12)
        minutes, available = rng.randint(10, 45), rng.randint(30, 600)
        found = propose(players, tables, minutes, available)
        assert found and len({each.design.key for each in found}) == len(found)
        for each in found:
            assert each.fits == (each.estimate.minutes <= available)
            assert each.estimate.waves * min(tables, players // 2) >= each.estimate.matches
        all_of_them = (estimate(d.stages, players, tables, minutes) for d in designs(players))
        assert found[0].fits or all(each.minutes > available for each in all_of_them)


def test_nothing_is_proposed_for_one_player():
    assert propose(1, 4, 30, 600) == []


def test_a_run_of_positions_is_known_again_from_its_sources():
    for run in (Positions(1, 1, 2), Positions(2, 3, 5, 2), Positions(1, 3, 3, 1, 2)):
        assert positions_of(run.sources()) == run
    assert positions_of([Source(stage=1, position=1), Source(stage=1, position=3)]) is None
    assert positions_of([Source(stage=1, position=1, group="A")]) is None
