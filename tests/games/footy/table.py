"""Short footy logs, written as words: "start home:keep run_bounce fumble reroll:kick_f"."""

from random import Random

from basics.sides import SIDES, Pair
from games.footy.events import FootyRules
from games.footy.game import GAME
from games.replay import Replay
from tests.games.random_logs import random_events, send, start

_WORDS = {
    "start": {"type": "period_start"},
    "end": {"type": "period_end"},
    "undo": {"type": "undo"},
    "abandon": {"type": "abandon"},
    "forfeit": {"type": "forfeit", "by": "away"},
    "result": {"type": "result", "score": {"home": {"points": 20}, "away": {"points": 3}}},
    "note": {"type": "note", "text": "Carn!"},
    "twin": {"type": "roll", "face": "behind", "twin": True},
    "bounce": {"type": "roll", "face": "run_bounce"},
    "ball_up": {"type": "ruling", "zone": "centre"},
}
# Home has the ball up forward, with three stars.
RICH = "start home:keep bounce bounce bounce kick_f good_mark"


def event(word):
    if not isinstance(word, str):
        return word
    if "@" in word:
        return dict(zip(("type", "side", "zone"), ("ruling", *word.split("@")), strict=True))
    if "+" in word:
        return dict(zip(("type", "side", "kind"), ("score", *word.split("+")), strict=True))
    prefix, _, face = word.rpartition(":")
    if prefix in SIDES:
        return {"type": "roll", "side": prefix, "face": face}
    return _WORDS.get(word) or {"type": prefix or "roll", "face": face}


def replay(words, *more, **rules):
    return send(start(GAME, **rules), *map(event, [*words.split(), *more]))


def simulated(seed, skill=(0.5, 0.5), **options):
    rules = FootyRules(**options)
    return Replay.start(GAME, rules).then(GAME.simulate(rules, Pair(*skill), Random(seed)))


def wild(seed, **rules):
    """Each state of a legal match that is rich in stars, rulings, undos and sudden endings."""
    weights = {"run_bounce": 7, "reroll": 0.15, "nominate": 2, "undo": 0.5, "period_end": 0.15}
    return [match for _, match in random_events(start(GAME, **rules), seed, 120, weights)]
