"""Pocket Footy behind the games' one interface."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from basics.refusal import Illegal, Unreadable
from basics.sides import Pair
from games.events import Event, Score
from games.footy import box, plays, prompts, score, sheets, throw
from games.footy import rules as footy
from games.footy.commentary import commentary
from games.footy.events import FootyRules, FootyRuling, Nominate, Reroll, Roll, Scored
from games.footy.insights import FootyInsights, insights
from games.footy.play import FootyPlay
from games.footy.rule_words import RULE_WORDS
from games.footy.scorer import scorer_table
from games.footy.stat_types import FootyAnalysis, GuideRow, StarGuide
from games.footy.tally import tally_play, was_played
from games.game import Game, Option, PlayedMatch
from games.plays import PlayRow
from games.tally import Tally


class Footy(Game[FootyRules, FootyPlay]):
    key = "footy"
    name = "Pocket Footy"
    rules_type = FootyRules
    event_types = (Roll, Reroll, Nominate, FootyRuling, Scored)
    score_type = score.FootyScore
    analysis_type = FootyAnalysis
    analysis_sheets = sheets.COLUMNS
    insights_type = FootyInsights
    guide_type = StarGuide
    counters = box.COUNTERS
    play_columns = plays.COLUMNS
    play_words = ("type", "face", "nominated", "outcome")
    measures = plays.MEASURES
    questions = plays.QUESTIONS
    default_preset = "afl"
    forfeit_score = 30
    rule_words = RULE_WORDS
    score_hint = "Type a score as goals.behinds, such as 12.10, or as whole points."

    apply = staticmethod(footy.apply)
    start_period = staticmethod(footy.start_period)
    analysis_rows = staticmethod(sheets.analysis_rows)
    commentary = staticmethod(commentary)
    insights = staticmethod(insights)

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

    def scorer_table(self, rules: FootyRules) -> dict[str, Any]:
        return scorer_table(rules)

    def settle_score(self, claimed: Any) -> Score:
        return score.complete(claimed)

    def write_score(self, side_score: Mapping[str, Any]) -> str:
        return score.write(side_score)

    def box_of_score(self, score: Mapping[str, Any]) -> dict[str, int]:
        goals, behinds = score.get("goals"), score.get("behinds")
        if goals is None or behinds is None:
            return {}
        return {"goals": goals, "behinds": behinds, "scoring_shots": goals + behinds}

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

    def score(self, play: FootyPlay) -> Pair[Score]:
        return Pair(play.score("home"), play.score("away"))

    def box(self, play: FootyPlay) -> Pair[dict[str, int]]:
        return box.unpack(play.box)

    def plays(self, replay: PlayedMatch, analysis: FootyAnalysis | None) -> list[PlayRow]:
        assert isinstance(replay.rules, FootyRules)
        return plays.plays(replay.steps(), replay.rules, analysis)

    # What follows needs NumPy, which recording a match should not have to load.

    def tally(self, replay: PlayedMatch) -> Pair[Tally]:
        from games.footy.analysis.report import add_judgement

        steps, rules = replay.steps(), replay.rules
        assert isinstance(rules, FootyRules)
        if not was_played(replay, steps):
            return Pair({}, {})
        tallies = tally_play(steps, rules)
        if rules.detail == "full":
            add_judgement(tallies, steps, rules)
        return Pair(tallies["home"], tallies["away"])

    def analyse(self, replay: PlayedMatch) -> FootyAnalysis | None:
        from games.footy.analysis.report import analyse

        return analyse(replay)

    def evaluate(self, replay: PlayedMatch) -> dict[str, Any]:
        from games.footy.analysis.report import evaluate

        return evaluate(replay)

    def guide(self, rules: FootyRules) -> StarGuide:
        from games.footy.analysis.guide import star_guide

        return star_guide(rules)

    def guide_rows(self, guide: StarGuide) -> list[GuideRow]:
        from games.footy.analysis.guide import guide_rows

        return guide_rows(guide)

    def simulate(self, rules: FootyRules, skill: Pair[float], rng: Random) -> list[Event]:
        from games.footy.simulator import simulate

        return simulate(rules, skill, rng)


GAME = Footy()
