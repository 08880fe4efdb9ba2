"""The rules that every game shares: periods, results, forfeits and abandoning."""

from typing import Literal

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
    ShootoutTaken,
    type_of,
)
from games.game import AnyGame, Option, Rules
from games.state import Lifecycle, Status


def score_of(game: AnyGame, lifecycle: Lifecycle) -> Pair[Score]:
    """Return the official score if a result was recorded, or else the score of the play."""
    return lifecycle.official or game.score(lifecycle.play)


def winner_of(game: AnyGame, lifecycle: Lifecycle) -> Literal[Side, "draw"] | None:
    """Return the winning side or "draw"; `None` if unfinished, or if both sides forfeited."""
    if lifecycle.status != "finished" or lifecycle.forfeit == "both":
        return None
    if lifecycle.forfeit:
        return OPPONENT[lifecycle.forfeit]
    score = score_of(game, lifecycle)
    margin = (score.home.points or 0) - (score.away.points or 0)
    return "home" if margin > 0 else "away" if margin < 0 else "draw"


def say_due(game: AnyGame, rules: Rules, lifecycle: Lifecycle) -> str:
    """Return a sentence that tells a player what to record next."""
    if lifecycle.running:
        return game.say_due(lifecycle.play, rules)
    if lifecycle.status == "finished":
        return "The match has finished. Undo or amend to change it, or record a new result."
    if lifecycle.status == "abandoned":
        return "The match was abandoned. Undo that, or record a result or a forfeit."
    return f"Period {lifecycle.period + 1} has to be started first."


def advance(game: AnyGame, rules: Rules, lifecycle: Lifecycle, event: Event) -> Lifecycle:
    """Return the state after `event`, which is not `undo` or `amend`. Raises a `Refusal`."""
    if type(event) in game.event_types:
        return _advance_play(game, rules, lifecycle, event)

    match event:
        case Note():
            return lifecycle
        case PeriodStart():
            if lifecycle.running or lifecycle.over:
                raise _out_of_turn(game, rules, lifecycle, event, "is not due")
            return Lifecycle(
                game.start_period(lifecycle.play, rules), "live", lifecycle.period + 1, True
            )
        case PeriodEnd():
            if not lifecycle.running:
                raise _out_of_turn(game, rules, lifecycle, event, "needs a running period")
            return _end_period(game, rules, lifecycle)
        case Result():
            official = Pair(
                game.settle_score(event.score.home), game.settle_score(event.score.away)
            )
            finished = _stop(game, rules, lifecycle, "finished")
            return replace(finished, official=official, forfeit=None, shootout=None)
        case Forfeit():
            finished = _stop(game, rules, lifecycle, "finished")
            return replace(finished, forfeit=event.by, shootout=None)
        case ShootoutTaken():
            played_out = lifecycle.status == "finished" and not lifecycle.forfeit
            if not (played_out and (event.aggregate or winner_of(game, lifecycle) == "draw")):
                raise Illegal("A shoot-out only follows a drawn score.")
            return replace(lifecycle, shootout=event.score)
        case Abandon():
            if lifecycle.status != "live":
                raise _out_of_turn(game, rules, lifecycle, event, "is only for a live match")
            return _stop(game, rules, lifecycle, "abandoned")
    raise Illegal(f"`{type_of(event)}` is not an event of {game.name}.")


def _advance_play(game: AnyGame, rules: Rules, lifecycle: Lifecycle, event: Event) -> Lifecycle:
    if type(event) in game.pregame_types:
        if lifecycle.status != "scheduled":
            raise _out_of_turn(game, rules, lifecycle, event, "only comes before the match starts")
    elif not lifecycle.running:
        raise _out_of_turn(game, rules, lifecycle, event, "needs a running period")
    return replace(lifecycle, play=game.apply(lifecycle.play, event, rules))


def options(game: AnyGame, rules: Rules, lifecycle: Lifecycle) -> list[Option]:
    """Everything that `advance` accepts, but a shoot-out: only a season knows if one is due."""
    found: list[Option] = []
    if lifecycle.running or lifecycle.status == "scheduled":
        found += game.legal(lifecycle.play, rules, running=lifecycle.running)
    if not lifecycle.over:
        found.append(Option({"type": "period_end" if lifecycle.running else "period_start"}))
    if lifecycle.status == "live":
        found.append(Option({"type": "abandon"}))
    return [
        *found,
        Option({"type": "result"}, needs=["score"]),
        Option({"type": "forfeit"}, choose={"by": ["home", "away", "both"]}),
        Option({"type": "note"}, needs=["text"]),
    ]


def _end_period(game: AnyGame, rules: Rules, lifecycle: Lifecycle) -> Lifecycle:
    ended = _stop(game, rules, lifecycle, "finished")
    if lifecycle.period < rules.periods or (rules.extra_time and winner_of(game, ended) == "draw"):
        return replace(ended, status="live")
    return ended


def _stop(game: AnyGame, rules: Rules, lifecycle: Lifecycle, status: Status) -> Lifecycle:
    play = game.end_period(lifecycle.play, rules) if lifecycle.running else lifecycle.play
    return replace(lifecycle, play=play, status=status, running=False)


def _out_of_turn(
    game: AnyGame, rules: Rules, lifecycle: Lifecycle, event: Event, why: str
) -> Illegal:
    return Illegal(f"`{type_of(event)}` {why}. {say_due(game, rules, lifecycle)}")
