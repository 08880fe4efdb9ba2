from dataclasses import replace
from random import Random

import pytest

from competition.formats import FORMATS, TABLES
from competition.records import TableRules
from competition.season import winner_of
from competition.stage import Progress, Source, StageRules
from stats.playing_out import StagesSoFar, play_out
from stats.proofs import StageProof
from stats.stage_forecast import forecast_stages


def top(*positions, stage=1, **more):
    return [Source(stage=stage, position=position, **more) for position in positions]


GROUPS = StageRules(format="round_robin", groups=3)
PLANS = {
    "groups and a plate": [
        GROUPS,
        StageRules(format="knockout", entrants=top(1) + top(2, best=2), legs=2, third_place=True),
        StageRules(format="knockout", entrants=top(2, after=2) + top(3)),
    ],
    "swiss": [
        StageRules(format="swiss", rounds=3, pairing="halves"),
        StageRules(format="final_four", entrants=top(1, 2, 3, 4)),
    ],
    "double elimination": [StageRules(format="double_elimination")],
    "a final group": [GROUPS, StageRules(format="round_robin", entrants=top(1, 2))],
    "a plate of losers": [
        StageRules(format="knockout"),
        StageRules(format="swiss", entrants=top(5, 9)),
    ],
}


def undrawn(plan, size, **options):
    rules, players = TableRules.from_preset("fistf", **options), range(1, size + 1)
    stages = [Progress(n, each, rules, [], legs=each.legs or 1) for n, each in enumerate(plan, 1)]
    return StagesSoFar(stages, (), dict.fromkeys(players, ""), players)


def played_out(so_far, rng):
    return play_out(so_far, lambda pairs: [rng.choices(range(3), k=2) for _ in pairs], rng)


def stopped(so_far, ended, number, count):
    """As it stood after `count` matches of one stage."""
    stage = ended[number]
    meetings = [m if n < count else m._replace(result=None) for n, m in enumerate(stage.meetings)]
    now = replace(stage, meetings=meetings, deciders=())
    if stage.rules.format == "swiss":
        paired = meetings[count].round
        byes = [bye for bye in stage.byes if bye.round <= paired]
        meetings = [each for each in meetings if each.round <= paired]
        now = replace(now, meetings=meetings, byes=byes, rounds_paired=paired)
    elif stage.rules.format not in TABLES:
        now = replace(now, meetings=meetings[:count])
    stages = [*(ended[n] for n in range(1, number)), now, *so_far.stages[number:]]
    return replace(so_far, stages=stages, drawn=range(1, number + 1))


@pytest.mark.parametrize("plan", PLANS)
def test_what_is_proved_holds_however_the_stages_end(plan):
    rng, said = Random(1), set()
    start = undrawn(PLANS[plan], 11, bye_score=(2, 0))
    ended = played_out(start, rng)
    for number, stage in ended.items():
        for count in range(len(stage.meetings) - 1, 0, -2):
            so_far = stopped(start, ended, number, count)
            proof = StageProof(so_far)
            for end in (each for _ in range(4) for each in played_out(so_far, rng).values()):
                format_, entrants = FORMATS[end.rules.format], {s.player for s in end.slots}
                assert format_.is_finished(end)
                winner = winner_of(format_.placings(end))
                for player in start.everyone:
                    reaches, wins = (
                        proof.reaches(player, end.number),
                        proof.wins(player, end.number),
                    )
                    assert reaches != ("eliminated" if player in entrants else "clinched")
                    if end.rules.group_count == 1:
                        assert wins != ("eliminated" if player == winner else "clinched")
                    said |= {reaches, wins}
    assert said == {"clinched", "eliminated", None}


@pytest.mark.parametrize("plan", PLANS)
def test_somebody_wins_every_run(plan):
    found = forecast_stages(undrawn(PLANS[plan], 9), 20)
    assert sum(row.title for row in found.rows) == pytest.approx(1)
    assert {row.title_status for row in found.rows} == {None}


def test_a_bye_doubles_an_equal_players_chance():
    found = forecast_stages(undrawn([StageRules(format="knockout")], 3))
    assert [row.title for row in found.rows] == pytest.approx([0.5, 0.25, 0.25], abs=0.05)
    assert found.matches_left == 2


def test_groups_alone_give_no_title():
    found = forecast_stages(undrawn([GROUPS], 9), 5)
    assert not found.has_title
    assert {(row.title, row.title_status) for row in found.rows} == {(0, None)}
