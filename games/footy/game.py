"""Pocket Footy behind the games' one interface."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from games.events import Event, Score
from games.footy import box, prompts, score, simulator, throw
from games.footy import rules as footy
from games.footy.events import FootyRules, FootyRuling, Nominate, Reroll, Roll, Scored
from games.footy.play import FootyPlay
from games.game import Game, Option
from games.refusal import Illegal, Unreadable
from games.sides import Pair


class Footy(Game[FootyRules, FootyPlay]):
    key = "footy"
    name = "Pocket Footy"
    rules_type = FootyRules
    event_types = (Roll, Reroll, Nominate, FootyRuling, Scored)
    score_type = score.FootyScore
    counters = box.COUNTERS
    default_preset = "afl"
    forfeit_points = 30

    apply = staticmethod(footy.apply)
    start_period = staticmethod(footy.start_period)

    def new_play(self, rules: FootyRules) -> FootyPlay:
        return FootyPlay()

    def end_period(self, play: FootyPlay, rules: FootyRules) -> FootyPlay:
        return footy.end_period(play)

    def legal(self, play: FootyPlay, rules: FootyRules, *, running: bool) -> list[Option]:
        return footy.legal(play, rules) if running else []

    def say_due(self, play: FootyPlay, rules: FootyRules) -> str:
        return prompts.say_due(play)

    def describe(self, play: FootyPlay, rules: FootyRules) -> dict[str, Any]:
        return {
            "zone": play.zone,
            "stars": play.stars,
            "nominated": play.nominated,
            "injured": {"home": list(play.injured.home), "away": list(play.injured.away)},
        }

    def settle_score(self, claimed: Any) -> Score:
        return score.settle(claimed)

    def write_score(self, side_score: Mapping[str, Any]) -> str:
        return score.write(side_score)

    def read_score(self, text: str) -> dict[str, int]:
        return score.read(text)

    def throw(self, play: FootyPlay, rules: FootyRules, wanted: str, rng: Random) -> Event:
        if wanted not in ("roll", "reroll"):
            raise Unreadable("The dice can be rolled for a `roll` or a `reroll`.")
        if rules.detail == "key":
            raise Illegal("This match records scores only, so there are no dice to roll.")
        if play.due is None:
            raise Illegal("No die is due, because no period is running.")
        if wanted == "roll":
            return replace(throw.roll(play, rules, rng), rolled=True)
        return replace(throw.reroll(play, rules, rng), rolled=True)

    def simulate(self, rules: FootyRules, skill: Pair[float], rng: Random) -> list[Event]:
        return simulator.simulate(rules, skill, rng)

    def score(self, play: FootyPlay) -> Pair[Score]:
        return Pair(play.score("home"), play.score("away"))

    def box(self, play: FootyPlay) -> Pair[dict[str, int]]:
        return box.unpack(play.box)


GAME = Footy()
