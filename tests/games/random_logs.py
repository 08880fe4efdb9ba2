"""Random legal logs of any game, made from nothing but what `legal` offers."""

from contextlib import suppress
from itertools import product
from random import Random

from basics.refusal import Illegal
from games.codec import codec_for
from games.replay import Replay

# Values to try for each field that only the sender knows. Where a point may be depends on the play.
POINTS = [[60, 20], [40, 40], [95, 30], [5, 30], [100, 0], [0, 0], [100, 15], [0, 15], [50, 60]]
NEEDS = {"text": ["What a match"], "to": [[90, 30]], "at": POINTS}
WEIGHTS = {"period_start": 30, "period_end": 0.3, "note": 0.3}
WEIGHTS |= dict.fromkeys(("ruling", "result", "forfeit", "abandon"), 0.05)


def start(game, **rules):
    return Replay.start(game, codec_for(game).read_rules(rules))


def send(match, *events):
    return match.then(codec_for(match.game).read_events(list(events)))


def offered(match):
    """Every event that `legal` stands for, amends aside, with the fields that it still needs."""
    for option in match.legal():
        if option.event["type"] != "amend":
            for values in product(*option.choose.values()):
                yield option.event | dict(zip(option.choose, values, strict=True)), option.needs


def send_offered(match, event, needs):
    """The event, completed with the first values that fit, and the match after it."""
    score = match.game.read_score("7")
    known = NEEDS | {"score": [{"home": score, "away": score}]}
    for values in product(*(known[field] for field in needs)):
        whole = event | dict(zip(needs, values, strict=True))
        with suppress(Illegal):
            return whole, send(match, whole)
    raise AssertionError(f"{event} is in `legal`, but was refused")


def random_events(match, seed, length, weights=None):
    """Mostly the game's own events. `weights` makes a type or a face more or less likely."""
    rng, weights = Random(seed), WEIGHTS | (weights or {})
    for _ in range(length):
        choices = list(offered(match))
        odds = [weights.get(e["type"], 1) * weights.get(e.get("face"), 1) for e, _ in choices]
        event, match = send_offered(match, *rng.choices(choices, odds)[0])
        yield event, match
