"""Subbuteo Hockey behind the interface that every game shares."""

from collections.abc import Mapping
from random import Random
from typing import Any

from basics.refusal import Unreadable
from basics.sides import Pair
from games.events import Event, Score
from games.game import Game, Option, PlayedMatch
from games.hockey import expected_goals, legal, plays, prompts, shots
from games.hockey.box import count, unpack
from games.hockey.commentary import commentary
from games.hockey.counters import COUNTERS
from games.hockey.doubts import doubts
from games.hockey.events import HockeyRules, HockeyScore, Toss
from games.hockey.pitch import LENGTH, WIDTH
from games.hockey.position import Position, bully
from games.hockey.rules import HANDLERS, apply
from games.hockey.scorer import scorer_table
from games.hockey.simulator import simulate
from games.hockey.tally import tally
from games.plays import PlayRow
from games.rule_words import COMMON_RULE_WORDS, RuleWords
from games.state import Step
from games.tally import Tally


class Hockey(Game[HockeyRules, Position]):
    key = "hockey"
    name = "Subbuteo Hockey"
    rules_type = HockeyRules
    score_type = HockeyScore
    event_types = tuple(HANDLERS)
    pregame_types = (Toss,)
    analysis_type = shots.HockeyAnalysis
    analysis_sheets = shots.SHEETS
    insights_type = expected_goals.HockeyInsights
    counters = COUNTERS
    play_columns = plays.COLUMNS
    more_play_types = (plays.AWARDED,)
    play_words = ("type", "kind", "zone", "outcome")
    measures = plays.MEASURES
    questions = plays.QUESTIONS
    rule_words = COMMON_RULE_WORDS | {"offside": RuleWords("Play the off-side rule")}

    apply = staticmethod(apply)  # type: ignore[assignment]

    def new_play(self, rules: HockeyRules) -> Position:
        return Position()

    def start_period(self, play: Position, rules: HockeyRules) -> Position:
        return bully(play.box)

    def end_period(self, play: Position, rules: HockeyRules) -> Position:
        return Position(box=play.box)

    def score(self, play: Position) -> Pair[Score]:
        home, away = count(play.box, "home", "goals"), count(play.box, "away", "goals")
        return Pair(HockeyScore(points=home, goals=home), HockeyScore(points=away, goals=away))

    def legal(self, play: Position, rules: HockeyRules, *, running: bool) -> list[Option]:
        return legal.legal(play, rules) if running else [legal.BEFORE_THE_MATCH]

    def box(self, play: Position) -> Pair[dict[str, int]]:
        return unpack(play.box)

    def describe(self, play: Position, rules: HockeyRules) -> dict[str, Any]:
        return prompts.describe(play, rules)

    def say_due(self, play: Position, rules: HockeyRules) -> str:
        return prompts.say_due(play)

    def scorer_table(self, rules: HockeyRules) -> dict[str, Any]:
        return scorer_table(rules)

    def doubts(self, replay: PlayedMatch) -> list[tuple[int, str]]:
        return doubts(replay)

    def from_the_other_end(self, point: tuple[float, ...]) -> tuple[float, ...]:
        x, y = round(LENGTH - point[0], 6), round(WIDTH - point[1], 6)
        # Midway counts as nearer to the far side line, which is now the near one.
        return x, y - 0.01 if y == WIDTH / 2 else y

    def settle_score(self, claimed: HockeyScore) -> Score:
        if claimed.points not in (None, claimed.goals):
            raise Unreadable(
                f"In hockey `points` equal `goals`, but these are {claimed.points}"
                f" and {claimed.goals}."
            )
        return HockeyScore(points=claimed.goals, goals=claimed.goals)

    def write_score(self, score: Mapping[str, Any]) -> str:
        return str(score["goals"] if "goals" in score else score["points"])

    def read_score(self, text: str) -> dict[str, int]:
        return {"goals": super().read_score(text)["points"]}

    def tally(self, replay: PlayedMatch) -> Pair[Tally]:
        return tally(replay)

    def analyse(self, replay: PlayedMatch) -> shots.HockeyAnalysis | None:
        return shots.analyse(replay)

    def analysis_rows(self, analysis: shots.HockeyAnalysis, sheet: str) -> list[dict[str, Any]]:
        return shots.shot_rows(analysis)

    def plays(self, replay: PlayedMatch, analysis: Any) -> list[PlayRow]:
        return plays.plays(replay)

    def learnt_values(self, club: Tally) -> dict[str, dict[str, float]]:
        return plays.learnt_values(club)

    def insights(self, tally: Tally, club: Tally) -> expected_goals.HockeyInsights:
        return expected_goals.insights(tally, club)

    def commentary(self, step: Step, names: Pair[str]) -> str:
        return commentary(step, names)

    def simulate(self, rules: HockeyRules, skill: Pair[float], rng: Random) -> list[Event]:
        return simulate(rules, skill, rng)


GAME = Hockey()
