"""Pocket Footy as a Markov chain: every position, and where each side of its die leads."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from basics.sides import OPPONENT
from games.footy.dice import DICE, FACES, SPOTS, landing, sides_of
from games.footy.events import FootyRules
from games.footy.play import FootyPlay

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Stars beyond this many are valued at nothing.
MOST_STARS = 30
# Only where the umpire can be called can a player be hurt. A side's injuries are a bit for each.
_INJURY_BITS = {
    zone: 1 << bit for bit, zone in enumerate(zone for zone, die in SPOTS if die == "umpire")
}
_SPOT_NUMBERS: dict[tuple[str | None, str | None], int] = {s: n for n, s in enumerate(SPOTS)}


class Setup(NamedTuple):
    """All of a match's rules that the odds depend on. `dice` has each die's six sides."""

    advanced: bool
    dice: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, rules: FootyRules) -> "Setup":
        counts = (sides_of(die, rules.dice).items() for die in DICE)
        return cls(rules.advanced, tuple(tuple(f for f, n in c for _ in range(n)) for c in counts))

    def sides(self, die: str) -> tuple[str, ...]:
        return self.dice[list(DICE).index(die)]


class Chain:
    """Positions are numbered by (own injuries, the opponent's, spot, stars), as the holder sees it.

    `to`, `sign` and `points` have a row for each side of the die and a column for each position.
    `sign` is 1 where the ball is kept, -1 where it is lost, and 0 after a goal.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        injuries = 2 ** len(_INJURY_BITS) if setup.advanced else 1
        self.shape = (injuries, injuries, len(SPOTS), MOST_STARS + 1 if setup.advanced else 1)
        self.numbers = np.arange(np.prod(self.shape)).reshape(self.shape)
        to = np.zeros((len(setup.dice[0]), *self.shape), dtype=np.int64)
        sign, points = np.zeros_like(to), np.zeros_like(to)
        for spot, (zone, die) in enumerate(SPOTS):
            for side, name in enumerate(setup.sides(die)):
                lands = landing(FACES[die][name], zone)
                sign[side, :, :, spot] = {"kept": 1, "lost": -1, "centre": 0}[lands.ball]
                points[side, :, :, spot] = lands.points
                if lands.ball != "centre":
                    self._link(to[side, :, :, spot], zone, die, name)
        self.to, self.sign, self.points = (a.reshape(len(a), -1) for a in (to, sign, points))

        _, _, spots, self.stars = (axis.ravel() for axis in np.indices(self.shape))
        self.shooting = spots == _SPOT_NUMBERS["forward", "forward"]
        self.kick_off = int(self.numbers[0, 0, _SPOT_NUMBERS["midfield", "midfield"], 0])

    def number(self, play: FootyPlay, *, stars: int | None = None, healthy: bool = False) -> int:
        """The position of a play in which a side has the ball."""
        injuries, _, spots, depth = self.shape
        number = 0
        if play.possession and not healthy:
            for zone in play.injured[play.possession]:
                number += injuries * _INJURY_BITS[zone]
            for zone in play.injured[OPPONENT[play.possession]]:
                number += _INJURY_BITS[zone]
        held = min(play.stars if stars is None else stars, depth - 1)
        return (number * spots + _SPOT_NUMBERS[play.zone, play.due]) * depth + held

    def _link(self, to: Ints, zone: str, die: str, name: str) -> None:
        """Fill `to`, which is by (own injuries, the opponent's, stars), for one face."""
        face = FACES[die][name]
        lands = landing(face, zone)
        targets = self.numbers[:, :, _SPOT_NUMBERS[lands.zone, lands.due]]
        hurt = _INJURY_BITS.get(zone, 0) if self.setup.advanced else 0
        for own, other in product(range(self.shape[0]), repeat=2):
            if lands.ball == "lost":
                to[own, other] = targets[other, own, 0]
            elif face.effect == "injury":
                to[own, other] = targets[own | hurt, other]
            elif face.effect == "bounce" and not own & hurt:
                to[own, other] = np.minimum(targets[own, other] + 1, targets[own, other, -1])
            else:
                to[own, other] = targets[own, other]
