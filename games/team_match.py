"""The rulebook of a team match, whose stream only repeats what its games have come to.

Nobody plays or scores it, so it is no game of the registry, and no rating or statistic reads it.
"""

from typing import Any

from msgspec.structs import replace

from basics.sides import Pair
from games.events import Count, Event, Score
from games.game import Game, Option, Play, PlayedMatch, Rules
from games.plays import PlayRow
from games.state import Step


class TeamRules(Rules, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """A team match keeps the rules that its games start with, whichever game that is."""


class TeamScore(Score, frozen=True, kw_only=True):
    """`points` are games won, and `goals` what was scored in all of them."""

    goals: int | None = None


class GamesSoFar(Event, frozen=True, kw_only=True, tag="games_so_far"):
    """Written by the server in a team match: what the games that are over add up to."""

    won: Pair[Count]
    goals: Pair[int]


class Running(Play, frozen=True, kw_only=True):
    won: Pair[int] = Pair(0, 0)
    goals: Pair[int] = Pair(0, 0)


class TeamMatch(Game[TeamRules, Running]):
    key = "teams"
    name = "Team match"
    rules_type = TeamRules
    score_type = TeamScore
    event_types = (GamesSoFar,)

    def new_play(self, rules: TeamRules) -> Running:
        return Running()

    def start_period(self, play: Running, rules: TeamRules) -> Running:
        return replace(play, due="games")

    def end_period(self, play: Running, rules: TeamRules) -> Running:
        return replace(play, due=None)

    def apply(self, play: Running, event: Event, rules: TeamRules) -> Running:
        assert isinstance(event, GamesSoFar)
        return replace(play, won=event.won, goals=event.goals)

    def score(self, play: Running) -> Pair[Score]:
        return Pair(
            TeamScore(points=play.won.home, goals=play.goals.home),
            TeamScore(points=play.won.away, goals=play.goals.away),
        )

    def legal(self, play: Running, rules: TeamRules, *, running: bool) -> list[Option]:
        return []

    def say_due(self, play: Running, rules: TeamRules) -> str:
        return "Its games are being played, and its score follows from theirs."

    def plays(self, replay: PlayedMatch, analysis: Any) -> list[PlayRow]:
        return []

    def commentary(self, step: Step, names: Pair[str]) -> str:
        won = step.after.play.won
        return f"In games, {names.home} {won.home}, {names.away} {won.away}."


TEAM_MATCH = TeamMatch()
