"""Rolling the dice for players who have none at hand, and for the simulator."""

from random import Random

from basics.sides import SIDES
from games.footy.dice import SIDES_OF_A_DIE, sides_of
from games.footy.events import FootyRules, Reroll, Roll
from games.footy.play import FootyPlay
from games.footy.rules import take_back


def roll(play: FootyPlay, rules: FootyRules, rng: Random) -> Roll:
    """Roll the die that is due, and return the event."""
    face, first = _land(play, rules, rng)
    # A nomination changes the first of the sides that carry its name.
    twin = face == play.nominated and not first
    return Roll(face=face, side=None if play.possession else rng.choice(SIDES), twin=twin or None)


def reroll(play: FootyPlay, rules: FootyRules, rng: Random) -> Reroll:
    """Roll the last die again, and return the event."""
    return Reroll(face=_land(take_back(play, rules), rules, rng)[0])


def _land(play: FootyPlay, rules: FootyRules, rng: Random) -> tuple[str, bool]:
    """A face of the die that is due, and whether this is the first side to carry it."""
    up = int(rng.random() * SIDES_OF_A_DIE)
    for face, sides in sides_of(play.due or "", rules.dice).items():
        if up < sides:
            return face, up == 0
        up -= sides
    raise AssertionError("A die has six sides")
