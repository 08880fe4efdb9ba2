"""Who starts where: groups from pots, and brackets that keep groups apart."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from competition.bracket import Seed
from competition.formats import BRACKETS, FORMATS
from competition.formats.groups import group_name
from competition.records import Result, TableRules
from competition.season import title_stage
from competition.stage import Entrant, Meeting, Origin, Progress, Source, StageRules


def groups(entrants, **settings):
    found = {}
    for slot in FORMATS["round_robin"].draw(StageRules(format="round_robin", **settings), entrants):
        found.setdefault(slot.group, []).append(slot.player)
    return dict(sorted(found.items()))


def seeds(count, clubs=""):
    return [Entrant(seed, clubs[seed - 1 : seed].strip()) for seed in range(1, count + 1)]


def test_groups_are_drawn_by_snake():
    assert groups(seeds(10), groups=4) == {
        "A": [1, 8, 9],
        "B": [2, 7, 10],
        "C": [3, 6],
        "D": [4, 5],
    }


def test_a_draw_from_pots_follows_its_seed_and_gives_each_group_one_of_each_pot():
    draws = [groups(seeds(14), groups=4, draw="pots", random_seed=seed) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]
    for players in draws[2].values():
        assert [(seed - 1) // 4 for seed in players] in ([0, 1, 2], [0, 1, 2, 3])


def test_club_mates_are_kept_apart_by_the_least_change():
    assert groups(seeds(8, "x      x"), groups=4) == {
        "A": [1, 7],
        "B": [2, 8],
        "C": [3, 6],
        "D": [4, 5],
    }


def test_club_mates_who_cannot_be_kept_apart_meet_first():
    rules = StageRules(format="round_robin")
    slots = FORMATS["round_robin"].draw(rules, seeds(5, "x x  "))
    due = FORMATS["round_robin"].missing(Progress(1, rules, TableRules(), slots))
    assert [each.round for each in due if {each.home, each.away} == {1, 3}] == [1]


@pytest.mark.parametrize(("count", "through"), list(product(range(2, 10), (2, 3, 4))))
def test_no_first_tie_repeats_a_group_and_its_best_two_are_in_opposite_halves(count, through):
    for seed in range(5):
        rng, entrants = Random(seed), []
        for position in range(1, through + 1):
            names = rng.sample(range(count), count if position < 3 else rng.randint(1, count))
            entrants += [Origin(1, group_name(name), position) for name in names]
        rules = StageRules(format="knockout")
        field = [Entrant(player, origin=origin) for player, origin in enumerate(entrants)]
        at = {slot.line: slot.origin for slot in FORMATS["knockout"].draw(rules, field)}
        assert [at[line].position for line in sorted(at)] == [each.position for each in entrants]
        ties, under = BRACKETS["knockout"].ties(rules, [True] * len(at)), {}

        def beneath(feed, at=at, under=under):
            return {at[feed.number]} if isinstance(feed, Seed) else under[feed.tie]

        for tie in ties:
            under[tie.key] = beneath(tie.home) | beneath(tie.away)
            assert tie.round > 1 or len({each.group for each in under[tie.key]}) == 2
        top = Counter(each.group for each in beneath(ties[-1].home) if each.position <= 2)
        assert set(top.values()) == {1}
        assert len(top) == count


def played_out(rules, size, wins):
    format_, meetings = FORMATS[rules.format], []
    slots = format_.draw(rules, seeds(size))
    while True:
        progress = Progress(1, rules, TableRules(), slots, list(meetings), rules.legs or 1, size)
        if not (due := format_.missing(progress)):
            return progress
        for each in due:
            result = Result(each.home, each.away, *((1, 0) if wins(each) else (0, 1)))
            meetings.append(Meeting(len(meetings), *each[:3], each.tie, each.leg, result=result))


@pytest.mark.parametrize(
    ("rules", "size", "places"),
    [
        (StageRules(format="knockout"), 8, [1, 2, 3, 3, 5, 5, 5, 5]),
        (StageRules(format="knockout", third_place=True, legs=2), 6, [1, 2, 3, 4, 5, 5]),
        (StageRules(format="double_elimination"), 8, [1, 2, 3, 4, 5, 5, 7, 7]),
        (StageRules(format="final_eight"), 8, [1, 2, 3, 3, 5, 5, 7, 7]),
        (StageRules(format="final_five"), 5, [1, 2, 3, 4, 5]),
    ],
)
def test_those_who_go_out_together_share_a_place(rules, size, places):
    progress = played_out(rules, size, lambda due: due.home < due.away)
    assert [each[:2] for each in FORMATS[rules.format].placings(progress)] == list(
        enumerate(places, 1)
    )


@pytest.mark.parametrize("size", range(2, 20))
def test_double_elimination_takes_two_defeats_and_a_second_final_only_after_an_upset(size):
    rng = Random(size)
    progress = played_out(
        StageRules(format="double_elimination"), size, lambda _: rng.random() < 0.5
    )
    results = {each.tie: each.result for each in progress.meetings}
    defeats = Counter(each.away if each.home_points else each.home for each in results.values())
    champion, *others = FORMATS["double_elimination"].placings(progress)
    assert [defeats[each.player] for each in others] == [2] * (size - 1)
    assert defeats[champion.player] == ("final-2" in results) == results["final"].away_points


def stage(*positions, of=1, **settings):
    entrants = [Source(stage=of, position=each) for each in positions] or None
    return StageRules(format="knockout", entrants=entrants, **settings)


@pytest.mark.parametrize(
    ("stages", "title"),
    [
        ([stage()], 1),
        ([stage(), stage(1, 2), stage(3, 4)], 2),
        ([stage(), stage(3, 4), stage(1, 2)], 3),
        ([stage(), stage(1, 2), stage(1, of=2)], 3),
        ([stage(), stage(1, 2), stage(3, 4), stage(1, of=3)], 2),
        ([stage(), stage(5)], 1),
        ([stage(title=True), stage(1, 2)], 1),
    ],
)
def test_the_title_stage_is_the_last_that_the_winners_go_on_to(stages, title):
    assert title_stage(stages) == title
