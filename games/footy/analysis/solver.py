"""The exact worth of every position, when both sides spend their stars as well as possible."""

from functools import lru_cache

import numpy as np

from basics.refusal import Illegal
from games.footy.analysis.chain import Chain, Floats, Setup
from games.footy.dice import GOAL_POINTS, NOMINABLE, NOMINATION_COST, SIDES_OF_A_DIE, ZONES
from games.footy.events import FootyRules
from games.footy.play import FootyPlay
from games.footy.rules import can_nominate
from games.tally import MILLION

# The largest change in a sweep at which to stop, and the largest allowed when sweeps run out.
_SETTLED = 1e-9
_NEARLY_SETTLED = 1e-5
_MOST_SWEEPS = 1000
_SWEEPS_REMEMBERED = 12


class Unsolvable(Illegal):
    """The match can be recorded with these dice, but not analysed."""


class Solution:
    """Values are whole millionths of a point for the side in possession, so that sums are exact."""

    def __init__(self, chain: Chain, equities: Floats) -> None:
        self.chain = chain
        self.equities = equities
        plain, nominated = _Sweep(chain).throws(equities)
        self._plain = _millionths(plain)
        self._nominated = {face: _millionths(values) for face, values in nominated.items()}

    def equity(self, play: FootyPlay) -> int:
        """With the last reroll passed up, and a nomination waiting or still open to choose."""
        if can_nominate(play):
            return max(self.nominations(play).values())
        return self.throw(play)

    def throw(self, play: FootyPlay) -> int:
        """The worth of rolling the die that is due, with no further choice before it."""
        if play.possession is None:
            return 0
        return self._nominated.get(play.nominated or "", self._plain)[self.chain.number(play)]

    def rerolls(self, play: FootyPlay) -> dict[str | None, int]:
        """To the side that rolled last, the worth of playing on (`None`) and of a reroll."""
        before = play.rerollable
        assert before is not None
        sign = 1 if play.possession == before.possession else -1
        again = self._plain[self.chain.number(before, stars=before.stars - 1)]
        return {None: sign * self.equity(play), "reroll": again}

    def nominations(self, play: FootyPlay) -> dict[str | None, int]:
        """The worth of shooting as printed (`None`) and of nominating each face."""
        paid = self.chain.number(play, stars=play.stars - NOMINATION_COST)
        choices: dict[str | None, int] = {None: self.throw(play)}
        for face in NOMINABLE:
            choices[face] = self._nominated.get(face, self._plain)[paid]
        return choices

    def best_choice(self, play: FootyPlay) -> str | None:
        """`reroll`, a face to nominate, or `None` to roll on. A tie keeps the stars."""
        if play.rerollable and best_of(self.rerolls(play)):
            return "reroll"
        return best_of(self.nominations(play)) if can_nominate(play) else None


def best_of(choices: dict[str | None, int]) -> str | None:
    return max(choices, key=choices.__getitem__)


def solve(rules: FootyRules) -> Solution:
    found = _solve(Setup.of(rules))
    if isinstance(found, str):
        raise Unsolvable(found, seq=0)
    return found


@lru_cache(maxsize=16)
def _solve(setup: Setup) -> Solution | str:
    """A solution, or why there is none, which is worth caching too."""
    chain = Chain(setup)
    if not _goal_can_come(chain):
        return (
            "No goal can come with these dice, so there is nothing to analyse. Give the Forward "
            "die a Goal side, and the other dice a way to reach it."
        )
    equities = _fixed_point(_Sweep(chain))
    if equities is None:
        return (
            "With these dice play can go on for ever with no goal, so a position has no "
            "settled worth. Give the Forward die a Goal side, and the other dice a way to reach it."
        )
    return Solution(chain, equities)


class _Sweep:
    """One step of value iteration: each position's worth, given that of those it leads to."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._sign, self._points = chain.sign.astype(float), chain.points.astype(float)
        self._no_reroll = np.where((chain.stars > 0) & ~chain.shooting, 0, -np.inf)
        self._shots = np.flatnonzero(chain.shooting)
        self._rich = np.flatnonzero(chain.shooting & (chain.stars >= NOMINATION_COST))
        injuries = np.arange(chain.shape[0])
        self._may_become = (injuries[:, None] | injuries) == injuries
        sides = chain.setup.sides("forward")
        self._nominable = {face: sides.index(face) for face in NOMINABLE if face in sides}

    def __call__(self, equities: Floats) -> Floats:
        best, nominated = self.throws(equities)
        for values in nominated.values():
            best[self._rich] = np.maximum(best[self._rich], values[self._rich - NOMINATION_COST])
        return np.minimum(best, self._ceiling(equities, best))

    def _ceiling(self, equities: Floats, best: Floats) -> Floats:
        """No position is worth more than the best way out of it: a shot, or giving the ball up.

        On dice rich in stars a side can reroll almost for ever, and so would keep for ever any
        overestimate that an early sweep had made.
        """
        shape = self.chain.shape
        shots = best[self._shots].reshape(*shape[:2], -1).max(axis=2)
        giving_up = -equities.reshape(shape)[:, :, : len(ZONES), 0].min(axis=2).T
        exits = np.maximum(shots, giving_up)
        after_injuries = np.where(self._may_become[:, :, None], exits, -np.inf).max(axis=1)
        return after_injuries.repeat(shape[2] * shape[3])

    def throws(self, equities: Floats) -> tuple[Floats, dict[str, Floats]]:
        """The worth of a throw as printed, and with each face nominated and paid for."""
        outcomes = equities[self.chain.to] * self._sign + self._points
        # One position down is the same place with one star fewer.
        plain = np.maximum(outcomes, np.roll(equities, 1) + self._no_reroll).mean(axis=0)
        nominated = {}
        for face, side in self._nominable.items():
            nominated[face] = plain.copy()
            gain = (GOAL_POINTS - outcomes[side, self._shots]) / SIDES_OF_A_DIE
            nominated[face][self._shots] += gain
        return plain, nominated


def _fixed_point(sweep: _Sweep) -> Floats | None:
    """Value iteration, with Anderson's extrapolation for dice on which the ball rarely moves."""
    equities = np.zeros(sweep.chain.stars.size)
    swept, changes = np.zeros((2, _SWEEPS_REMEMBERED, equities.size))
    nearest, least_change = None, _NEARLY_SETTLED
    for count in range(_MOST_SWEEPS):
        slot = count % _SWEEPS_REMEMBERED
        changes[slot] = sweep(equities) - equities
        if (change := np.abs(changes[slot]).max()) < least_change:
            nearest, least_change = equities, change
            if change < _SETTLED:
                break
        # Short of a full step, so that dice which only swap the ball to and fro settle too.
        equities = swept[slot] = equities + 0.9 * changes[slot]
        if slot == _SWEEPS_REMEMBERED - 1:
            overlaps = np.einsum("in,jn->ij", changes, changes)
            overlaps += 1e-10 * overlaps.trace() * np.eye(_SWEEPS_REMEMBERED)
            weights = np.linalg.solve(overlaps, np.ones(_SWEEPS_REMEMBERED))
            equities = np.einsum("i,in->n", weights / weights.sum(), swept)
    return nearest


def _goal_can_come(chain: Chain) -> bool:
    """Whether any play from the centre reaches a shot that can be a goal."""
    scores = (chain.points == GOAL_POINTS).any(axis=0)
    scores |= chain.shooting & (chain.stars >= NOMINATION_COST)
    while not scores[chain.kick_off]:
        wider = scores | scores[chain.to].any(axis=0)
        if (wider == scores).all():
            return False
        scores = wider
    return True


def _millionths(values: Floats) -> list[int]:
    return list(np.rint(values * MILLION).astype(np.int64).tolist())
