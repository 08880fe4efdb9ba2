"""Swiss pairings, against a search of every way to pair a round."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from competition.formats import TABLES
from competition.formats.swiss import pair_round
from competition.records import Bye, Result, TableRules
from competition.stage import Entrant, Meeting, Progress, StageRules


def start(size, **settings):
    rules = StageRules(format="swiss", **settings)
    slots = TABLES["swiss"].draw(rules, [Entrant(player) for player in range(1, size + 1)])
    return Progress(1, rules, TableRules(), slots)


def after(progress, paired, score):
    number = progress.rounds_paired + 1
    played = [Meeting(0, *pair, number, result=Result(*pair, *score())) for pair in paired.pairs]
    byes = [*progress.byes, *([Bye(paired.bye, number)] if paired.bye else [])]
    return replace(
        progress, meetings=[*progress.meetings, *played], byes=byes, rounds_paired=number
    )


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_pairing([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


@pytest.mark.parametrize(
    ("pairing", "pairs"),
    [("adjacent", [(1, 2), (3, 4), (5, 6)]), ("halves", [(1, 4), (2, 5), (3, 6)])],
)
def test_the_first_round_follows_the_seeding_and_the_last_seed_has_the_bye(pairing, pairs):
    assert pair_round(start(7, pairing=pairing)) == (pairs, 7)


@pytest.mark.parametrize("size", range(2, 11))
@pytest.mark.parametrize("pairing", ["adjacent", "halves"])
def test_no_other_pairing_has_fewer_repeats_a_lower_bye_or_closer_points(size, pairing):
    rng, progress, repeats = Random(size), start(size, pairing=pairing), 0
    for _ in range(size + 2):
        absent = rng.sample(range(1, size + 1), rng.choice([0, 0, 1]) if size > 2 else 0)
        rows = [row for row in TABLES["swiss"].tables(progress)["A"] if row.player not in absent]
        players, points = [row.player for row in rows], {r.player: r.record.points for r in rows}
        met = Counter(frozenset((each.home, each.away)) for each in progress.meetings)
        met.update(frozenset((bye.player, None)) for bye in progress.byes)

        def cost(pairs, players=players, points=points, met=met):
            bye = next((-players.index(one) for one, other in pairs if other is None), 0)
            gaps = sum((points[one] - points[other]) ** 2 for one, other in pairs if other)
            return sum(met[frozenset(pair)] for pair in pairs), bye, gaps

        paired = pair_round(progress, absent)
        chosen = [*paired.pairs, *([(paired.bye, None)] if paired.bye else [])]
        assert sorted(each for pair in chosen for each in pair if each) == sorted(players)
        assert cost(chosen) == min(map(cost, every_pairing(players + [None] * (len(players) % 2))))
        repeats += cost(chosen)[0]
        progress = after(progress, paired, lambda: (rng.randrange(3), rng.randrange(3)))
    assert repeats, "it has to reach rounds in which a repeat cannot be avoided"


def test_home_and_away_stay_even():
    progress = start(16)
    for _ in range(6):
        progress = after(progress, pair_round(progress), lambda: (0, 0))
    assert set(Counter(each.home for each in progress.meetings).values()) == {3}
