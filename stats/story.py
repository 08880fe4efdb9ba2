"""How a match unfolded: the score by period, the worm, and a line for each moment."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from basics.sides import SIDES, Pair
from games.codec import event_json
from games.events import Abandon, Forfeit, Note, PeriodEnd, PeriodStart, Result, type_of
from games.game import AnyGame
from games.lifecycle import Lifecycle, score_of
from games.replay import Replay, Step


def story_of(game: AnyGame, steps: Sequence[Step]) -> dict[str, Any]:
    """`step` counts the events as played, from 1. A score is the running one, from play alone."""
    periods: list[dict[str, Any]] = []
    worm: list[dict[str, Any]] = []
    score = game.score(steps[0].before.play) if steps else None
    for index, step in enumerate(steps, 1):
        if step.after.period > len(periods):
            periods.append({"period": step.after.period, "first_step": index})
        if not (step.before.running or step.after.running):
            continue
        now = game.score(step.after.play)
        if now != score:
            points = {side: now[side].points for side in SIDES}
            place = {"step": index, "seq": step.seq, "period": step.after.period, "t": step.event.t}
            worm.append(place | points)
        if now != score or "score" not in periods[-1]:
            periods[-1]["score"] = {side: structs.asdict(now[side]) for side in SIDES}
        periods[-1]["last_step"], score = index, now
    return {"periods": periods, "worm": worm, "length": len(steps)}


def moments(replay: Replay, names: Pair[str]) -> list[dict[str, Any]]:
    """Every event as it was played, with its commentary and the position that it left."""
    game, found = replay.game, []
    for index, step in enumerate(replay.steps(), 1):
        after, score = step.after, score_of(game, step.after)
        found.append(
            {
                "step": index,
                "seq": step.seq,
                "period": after.period,
                "t": step.event.t,
                "type": type_of(step.event),
                "event": event_json(step.event),
                "text": say(game, step, names),
                "scored": score != score_of(game, step.before),
                "score": {side: structs.asdict(score[side]) for side in SIDES},
                "due": after.due,
                "possession": after.play.possession if after.running else None,
                "position": game.describe(after.play, replay.rules),
            }
        )
    return found


def say(game: AnyGame, step: Step, names: Pair[str]) -> str:
    """A line of commentary on any event."""
    match step.event:
        case Note(text=text):
            return text
        case PeriodStart():
            return f"Period {step.after.period} is under way."
        case PeriodEnd():
            time = "Full time" if step.after.over else f"End of period {step.after.period}"
            return f"{time}: {_scoreline(game, step.after, names)}."
        case Result():
            return f"The official result: {_scoreline(game, step.after, names)}."
        case Forfeit(by=by):
            return "Both players forfeit." if by == "both" else f"{names[by]} forfeits."
        case Abandon(reason=reason):
            return f"The match is abandoned: {reason}" if reason else "The match is abandoned."
    return game.commentary(step, names) or f"{type_of(step.event).replace('_', ' ').capitalize()}."


def _scoreline(game: AnyGame, lifecycle: Lifecycle, names: Pair[str]) -> str:
    score = score_of(game, lifecycle)
    return ", ".join(f"{names[s]} {game.write_score(structs.asdict(score[s]))}" for s in SIDES)
