"""A match's analysis, and the parts of it that add up over many matches."""

from collections import Counter
from itertools import pairwise
from typing import Any

from basics.sides import Pair, Side
from games.footy.analysis.judge import SIGN, Decision, Judgement, Luck
from games.footy.analysis.solver import Solution, Unsolvable, solve
from games.footy.analysis.winning import win_chances
from games.footy.events import FootyRules
from games.footy.stat_types import (
    Choice,
    FootyAnalysis,
    MarginParts,
    RollLuck,
    SideSummary,
    Swing,
    WinProbability,
)
from games.footy.tally import was_played
from games.game import PlayedMatch
from games.lifecycle import score_of, winner_of
from games.state import Step
from games.tally import MILLION, Tally

_LISTED = 5
_CERTAIN = {"home": 1.0, "draw": 0.5, "away": 0.0}


def evaluate(replay: PlayedMatch) -> dict[str, Any]:
    """The worth of the position as it stands, as `flickroll replay --analyse` prints it."""
    return {"equity": _equity(replay)}


def _equity(replay: PlayedMatch) -> float | None:
    rules, lifecycle = _rules_of(replay), replay.lifecycle
    solution = solve(rules)
    known = lifecycle.running and rules.detail == "full"
    return solution.equity(lifecycle.play) / MILLION if known else None


def analyse(replay: PlayedMatch) -> FootyAnalysis | None:
    """The match's analysis, or `None` if it has no play."""
    rules, steps = _rules_of(replay), replay.steps()
    if not was_played(replay, steps):
        return None
    try:
        solution = solve(rules)
    except Unsolvable as refusal:
        return FootyAnalysis(unavailable=refusal.message)
    chances = _win_probability(replay, steps, solution)
    equity, winning = _equity(replay), WinProbability(list(chances), list(chances.values()))
    if rules.detail == "key":
        return FootyAnalysis(equity=equity, win_probability=winning)
    judged = Judgement(steps, rules, solution)
    mistakes = sorted((d for d in judged.decisions if d.mistake), key=lambda d: -d.cost)[:_LISTED]
    margin, parts = _margin(replay, judged)
    return FootyAnalysis(
        equity=equity,
        win_probability=winning,
        margin=margin,
        parts=parts,
        sides=Pair(_side(judged, "home"), _side(judged, "away")),
        swings=_swings(judged.rolls, chances),
        mistakes=[_decision(decision) for decision in mistakes],
        decisions=[_decision(decision) for decision in judged.decisions],
        rolls=RollLuck(
            seq=[roll.seq for roll in judged.rolls],
            luck=[round(SIGN[roll.side] * roll.worth / MILLION, 3) for roll in judged.rolls],
        ),
    )


def add_judgement(tallies: dict[Side, Tally], steps: list[Step], rules: FootyRules) -> None:
    """Adds each side's luck and decisions to its tally of a match recorded roll by roll."""
    try:
        judged = Judgement(steps, rules, solve(rules))
    except Unsolvable:
        for tally in tallies.values():
            tally["matches"]["unsolvable"] = 1
        return
    for side, tally in tallies.items():
        tally["matches"]["analysed"] = 1
        tally["luck"] = {
            "dice": SIGN[side] * judged.dice,
            "decisions": SIGN[side] * judged.choices,
            "cut_short": SIGN[side] * judged.cut_short,
        }
        if rules.advanced:
            tally |= _decision_sections([d for d in judged.decisions if d.side == side])


def _decision_sections(decisions: list[Decision]) -> Tally:
    counts, costs = Counter[str](), Counter[str]()
    for decision in decisions:
        if kind := decision.mistake:
            counts[kind] += 1
            costs[kind] += decision.cost
    return {
        "decisions": {
            "matches": 1,
            "chances": len(decisions),
            "taken": sum(decision.chosen is not None for decision in decisions),
            "cost": sum(decision.cost for decision in decisions),
            "stake": sum(decision.stake for decision in decisions),
        },
        "mistakes": dict(counts),
        "mistakes.cost": dict(costs),
    }


def _margin(replay: PlayedMatch, judged: Judgement) -> tuple[int, MarginParts]:
    play, score = replay.lifecycle.play, score_of(replay.game, replay.lifecycle)
    margin = (score.home.points or 0) - (score.away.points or 0)
    return margin, MarginParts(
        dice=judged.dice / MILLION,
        decisions=judged.choices / MILLION,
        cut_short=judged.cut_short / MILLION,
        in_play=-judged.worth / MILLION,
        official=float(margin - play.points("home") + play.points("away")),
    )


def _win_probability(
    replay: PlayedMatch, steps: list[Step], solution: Solution
) -> dict[int, float]:
    chances = win_chances(steps, _rules_of(replay), solution)
    # Events that an amend put in share one `seq`, and the last of them speaks for it.
    by_seq = {step.seq: round(chance, 3) for step, chance in zip(steps, chances, strict=False)}
    if winner := winner_of(replay.game, replay.lifecycle):
        by_seq[steps[-1].seq] = _CERTAIN[winner]
    return by_seq


def _side(judged: Judgement, side: Side) -> SideSummary:
    decisions = [decision for decision in judged.decisions if decision.side == side]
    return SideSummary(
        luck=sum(roll.worth for roll in judged.rolls if roll.side == side) / MILLION,
        decisions=len(decisions),
        mistakes=sum(decision.mistake is not None for decision in decisions),
        cost=sum(decision.cost for decision in decisions) / MILLION,
    )


def _swings(rolls: list[Luck], chances: dict[int, float]) -> list[Swing]:
    """The rolls that moved the chance of winning most. By points they would all be goals."""
    moved = {seq: chances[seq] - chances[last] for last, seq in pairwise(chances)}
    luckiest = {roll.seq: roll for roll in sorted(rolls, key=lambda roll: abs(roll.worth))}
    ranked = sorted(luckiest.values(), key=lambda roll: (-abs(moved.get(roll.seq, 0)), roll.seq))
    return [
        Swing(
            seq=roll.seq,
            side=roll.side,
            die=roll.die,
            face=roll.face,
            luck=round(roll.worth / MILLION, 3),
            chance=round(SIGN[roll.side] * moved.get(roll.seq, 0), 3),
        )
        for roll in ranked[:_LISTED]
    ]


def _decision(decision: Decision) -> Choice:
    return Choice(
        seq=decision.seq,
        side=decision.side,
        face=decision.face,
        chosen=decision.chosen or "play_on",
        best=decision.best or "play_on",
        cost=round(decision.cost / MILLION, 3),
        mistake=decision.mistake,
    )


def _rules_of(replay: PlayedMatch) -> FootyRules:
    assert isinstance(replay.rules, FootyRules)
    return replay.rules
