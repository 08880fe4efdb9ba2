"""The course of a match, the same in every game: periods, results, forfeits."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT, Pair, Side
from games.events import (
    Abandon,
    Event,
    Forfeit,
    Note,
    PeriodEnd,
    PeriodStart,
    Result,
    Score,
    type_of,
)
from games.game import AnyGame, Option, Rules

Status = Literal["scheduled", "live", "finished", "abandoned"]


class Course(Struct, frozen=True, gc=False):
    play: Any
    status: Status = "scheduled"
    period: int = 0
    running: bool = False
    official: Pair[Score] | None = None
    forfeit: Literal[Side, "both"] | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def due(self) -> str | None:
        if self.over:
            return None
        return self.play.due if self.running else "period_start"


def score_of(game: AnyGame, course: Course) -> Pair[Score]:
    return course.official or game.score(course.play)


def winner_of(game: AnyGame, course: Course) -> Literal[Side, "draw"] | None:
    if course.status != "finished" or course.forfeit == "both":
        return None
    if course.forfeit:
        return OPPONENT[course.forfeit]
    score = score_of(game, course)
    margin = (score.home.points or 0) - (score.away.points or 0)
    return "home" if margin > 0 else "away" if margin < 0 else "draw"


def say_due(game: AnyGame, rules: Rules, course: Course) -> str:
    if course.running:
        return game.say_due(course.play, rules)
    if course.status == "finished":
        return "The match has finished. Undo or amend to change it, or record a new result."
    if course.status == "abandoned":
        return "The match was abandoned. Undo that, or record a result or a forfeit."
    return f"Period {course.period + 1} has to be started first."


def advance(game: AnyGame, rules: Rules, course: Course, event: Event) -> Course:
    """The course after any event but `undo` and `amend`."""
    kind = type(event)
    if kind in game.event_types:
        if kind in game.pregame_types:
            if course.status != "scheduled":
                raise _out_of_turn(game, rules, course, event, "only comes before the match starts")
        elif not course.running:
            raise _out_of_turn(game, rules, course, event, "needs a running period")
        return replace(course, play=game.apply(course.play, event, rules))

    match event:
        case Note():
            return course
        case PeriodStart():
            if course.running or course.over:
                raise _out_of_turn(game, rules, course, event, "is not due")
            return Course(game.start_period(course.play, rules), "live", course.period + 1, True)
        case PeriodEnd():
            if not course.running:
                raise _out_of_turn(game, rules, course, event, "needs a running period")
            return _end_period(game, rules, course)
        case Result():
            official = Pair(
                game.settle_score(event.score.home), game.settle_score(event.score.away)
            )
            return replace(_stop(game, rules, course, "finished"), official=official, forfeit=None)
        case Forfeit():
            return replace(_stop(game, rules, course, "finished"), forfeit=event.by)
        case Abandon():
            if course.status != "live":
                raise _out_of_turn(game, rules, course, event, "is only for a live match")
            return _stop(game, rules, course, "abandoned")
    raise Illegal(f"`{type_of(event)}` is not an event of {game.name}.")


def options(game: AnyGame, rules: Rules, course: Course) -> list[Option]:
    """Everything that `advance` would accept."""
    found: list[Option] = []
    if course.running or course.status == "scheduled":
        found += game.legal(course.play, rules, running=course.running)
    if not course.over:
        found.append(Option({"type": "period_end" if course.running else "period_start"}))
    if course.status == "live":
        found.append(Option({"type": "abandon"}))
    return [
        *found,
        Option({"type": "result"}, needs=["score"]),
        Option({"type": "forfeit"}, choose={"by": ["home", "away", "both"]}),
        Option({"type": "note"}, needs=["text"]),
    ]


def _end_period(game: AnyGame, rules: Rules, course: Course) -> Course:
    ended = _stop(game, rules, course, "finished")
    if course.period < rules.periods or (rules.extra_time and winner_of(game, ended) == "draw"):
        return replace(ended, status="live")
    return ended


def _stop(game: AnyGame, rules: Rules, course: Course, status: Status) -> Course:
    play = game.end_period(course.play, rules) if course.running else course.play
    return replace(course, play=play, status=status, running=False)


def _out_of_turn(game: AnyGame, rules: Rules, course: Course, event: Event, why: str) -> Illegal:
    return Illegal(f"`{type_of(event)}` {why}. {say_due(game, rules, course)}")
