"""Home's chance of winning, from the score, the position and the rolls that are left."""

from collections.abc import Iterator
from functools import lru_cache
from math import erf, sqrt

import numpy as np

from games.events import PeriodEnd, PeriodStart
from games.footy.analysis.chain import Floats
from games.footy.analysis.solver import Solution, best_of
from games.footy.dice import GOAL_POINTS, NOMINATION_COST, SECONDS_A_ROLL, SIDES_OF_A_DIE, SPOTS
from games.footy.events import FootyRules, Nominate, Reroll, Roll
from games.footy.play import FootyPlay
from games.footy.rules import can_nominate, take_back
from games.state import Step

# The last rolls of a match are worked out exactly; more than this many are as good as normal.
_EXACT_ROLLS = 48
_WIDEST_SWING = 60
_MOST_STARS = 7
# The usual pace counts as this many rolls when it is blended with the match's own.
_PRIOR_ROLLS = 20


class MarginOdds:
    """How the margin moves in so many more rolls, with best play and nobody injured."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self._depth = min(solution.chain.shape[-1], _MOST_STARS + 1)
        swings = np.arange(-_WIDEST_SWING, _WIDEST_SWING + 1)
        # By rolls left, position (the centre is last) and swing to the side in possession.
        odds = np.zeros((_EXACT_ROLLS + 1, len(SPOTS) * self._depth + 1, swings.size))
        odds[0, :, _WIDEST_SWING] = 1
        to, sign, points = self._best_moves()
        # A side that loses the ball gains what the opponent does not: the swings are mirrored.
        columns = (swings - points[..., None]) * sign[..., None] + _WIDEST_SWING
        possible = (columns >= 0) & (columns < swings.size)
        cells = to[..., None] * swings.size + columns.clip(0, swings.size - 1)
        kick_off = self._row(solution.chain.kick_off)
        for left in range(1, _EXACT_ROLLS + 1):
            odds[left, :-1] = (odds[left - 1].ravel()[cells] * possible).mean(axis=0)
            odds[left, -1] = (odds[left - 1, kick_off] + odds[left - 1, kick_off, ::-1]) / 2
        odds /= odds.sum(axis=2, keepdims=True).clip(1e-300)
        # A draw counts as half a win.
        self._beats: Floats = 1 - odds.cumsum(axis=2) + odds / 2
        means = (odds * swings).sum(axis=2)
        variances = (odds * swings**2).sum(axis=2) - means**2
        self._means, self._variances = means.tolist(), variances.tolist()
        half = _EXACT_ROLLS // 2
        self._variance_a_roll = max(0, (variances[-1, -1] - variances[half, -1]) / half)

    def chance(self, play: FootyPlay, lead: int, rolls_left: float, rolls_later: float) -> float:
        """For home, `lead` ahead, with rolls left in this period and in those to come."""
        row, sign = -1, -1 if play.possession == "away" else 1
        if play.possession:
            stars = play.stars + NOMINATION_COST * bool(play.nominated)
            row = self._row(self.solution.chain.number(play, stars=stars, healthy=True))
        near = min(round(rolls_left), _EXACT_ROLLS)
        if not rolls_later and rolls_left <= _EXACT_ROLLS and abs(lead) <= _WIDEST_SWING:
            holder = float(self._beats[near, row, _WIDEST_SWING - sign * lead])
            return min(1, max(0, holder if sign > 0 else 1 - holder))
        mean = lead + sign * self._means[near][row]
        far = max(0, rolls_left - near) + rolls_later
        variance = self._variances[near][row] + far * self._variance_a_roll
        return (1 + erf(mean / sqrt(2 * max(variance, 1e-9)))) / 2

    def _row(self, position: int) -> int:
        spot, stars = divmod(position, self.solution.chain.shape[-1])
        return spot % len(SPOTS) * self._depth + min(stars, self._depth - 1)

    def _best_moves(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The chain's `to`, `sign` and `points` for these rows, with the best choices made."""
        chain, equities = self.solution.chain, self.solution.equities
        positions = chain.numbers[0, 0, :, : self._depth].ravel()
        moves = np.zeros((3, SIDES_OF_A_DIE, positions.size), dtype=np.int64)
        for row, position in enumerate(positions.tolist()):
            stars, changed = int(chain.stars[position]), None
            shot = FootyPlay(due="forward", zone="forward", possession="home", stars=stars)
            if chain.shooting[position] and can_nominate(shot):
                face = best_of(self.solution.nominations(shot))
                if face in (sides := chain.setup.sides("forward")):
                    position, changed = position - NOMINATION_COST, sides.index(face)
            for side in range(SIDES_OF_A_DIE):
                to, sign, points = (a[side, position] for a in (chain.to, chain.sign, chain.points))
                may_reroll = stars and not chain.shooting[position]
                if side == changed or sign == 0:
                    moves[:, side, row] = positions.size, 1, GOAL_POINTS
                elif may_reroll and equities[position - 1] > sign * equities[to]:
                    moves[:, side, row] = row - 1, 1, 0
                else:
                    moves[:, side, row] = self._row(to), sign, points
        return moves[0], moves[1], moves[2]


odds_for = lru_cache(maxsize=4)(MarginOdds)


class _Clock:
    """Estimates the rolls that are left, from nothing but the events so far."""

    def __init__(self, rules: FootyRules) -> None:
        self._rules = rules
        self._length = rules.period_minutes * 60
        self._rolls, self._seconds = _PRIOR_ROLLS, float(_PRIOR_ROLLS * SECONDS_A_ROLL)
        self._t: float | None = None
        self._timed_rolls = self._untimed_rolls = 0

    def see(self, step: Step) -> None:
        event = step.event
        if isinstance(event, PeriodStart):
            self._t, self._timed_rolls, self._untimed_rolls = None, 0, 0
        elif isinstance(event, PeriodEnd):
            self._rolls += self._timed_rolls + self._untimed_rolls
            self._seconds += event.t or self._length
            self._t, self._timed_rolls, self._untimed_rolls = None, 0, 0
        else:
            self._untimed_rolls += isinstance(event, Roll | Reroll | Nominate)
            if event.t is not None:
                self._t = event.t
                self._timed_rolls += self._untimed_rolls
                self._untimed_rolls = 0

    def rolls_left(self, step: Step) -> tuple[float, float]:
        """In this period, and in those still to start."""
        t = self._t or 0
        pace = (self._seconds + t) / (self._rolls + self._timed_rolls)
        if self._rules.detail == "key":
            pace = SECONDS_A_ROLL
            if self._t is None and not isinstance(step.event, PeriodStart):
                t = self._length / 2
        period, lifecycle = self._length / pace, step.after
        if not lifecycle.running:
            return 0, period * max(1, self._rules.periods - lifecycle.period)
        # Only `period_end` ends a period, and without a clock it may well run on.
        least = max(1, period / 12) if self._t is None else 1
        left = max(least, (self._length - t) / pace - self._untimed_rolls)
        return left, period * max(0, self._rules.periods - lifecycle.period)


def win_chances(steps: list[Step], rules: FootyRules, solution: Solution) -> Iterator[float]:
    """Home's chance after each of `steps`, up to the one that ends the match."""
    odds, clock = odds_for(solution), _Clock(rules)
    for step in steps:
        if step.after.over:
            return
        clock.see(step)
        play = step.after.play
        if play.rerollable and best_of(solution.rerolls(play)):
            play = take_back(play, rules)
        yield odds.chance(play, play.points("home") - play.points("away"), *clock.rolls_left(step))
