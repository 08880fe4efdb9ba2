"""A match over time: the score by period, the worm, and a line for each moment."""

from collections.abc import Sequence

from msgspec import structs

from basics.sides import SIDES, Pair, Side
from games.codec import event_json
from games.events import (
    Abandon,
    Forfeit,
    Note,
    PeriodEnd,
    PeriodStart,
    Result,
    Score,
    ShootoutTaken,
    type_of,
)
from games.game import AnyGame
from games.lifecycle import Lifecycle, score_of
from games.replay import Replay, Step
from stats.values.match import Moment, Period, Scores, Timeline, WormPoint


def timeline_of(game: AnyGame, steps: Sequence[Step]) -> Timeline:
    """The running score after each period and at each change, from play alone."""
    periods: list[Period] = []
    worm: list[WormPoint] = []
    score = game.score(steps[0].before.play) if steps else None
    for index, step in enumerate(steps, 1):
        if not (step.before.running or step.after.running):
            continue
        now, period = game.score(step.after.play), step.after.period
        if period > len(periods):
            periods.append(Period(period, index, _scores(now), index))
        if now != score:
            points = now.home.points or 0, now.away.points or 0
            worm.append(WormPoint(index, step.seq, period, step.event.t, *points))
            periods[-1].score = _scores(now)
        periods[-1].last_step, score = index, now
    return Timeline(periods, worm, len(steps))


def moments(replay: Replay, names: Pair[str]) -> list[Moment]:
    """Every event as it was played, with its commentary and the position that it left."""
    game, found = replay.game, []
    for index, step in enumerate(replay.steps(), 1):
        after, score = step.after, score_of(game, step.after)
        found.append(
            Moment(
                step=index,
                seq=step.seq,
                period=after.period,
                t=step.event.t,
                type=type_of(step.event),
                event=event_json(step.event),
                text=commentary(game, step, names),
                scored=score != score_of(game, step.before),
                score=_scores(score),
                due=after.due,
                possession=after.play.possession if after.running else None,
                position=game.describe(after.play, replay.rules),
            )
        )
    return found


def commentary(game: AnyGame, step: Step, names: Pair[str]) -> str:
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
        case ShootoutTaken(score=score):
            winner: Side = "home" if score.home > score.away else "away"
            high, low = max(score.home, score.away), min(score.home, score.away)
            return f"{names[winner]} wins the shoot-out, {high}–{low}."
        case Abandon(reason=reason):
            return f"The match is abandoned: {reason}" if reason else "The match is abandoned."
    return game.commentary(step, names) or f"{type_of(step.event).replace('_', ' ').capitalize()}."


def _scores(score: Pair[Score]) -> Scores:
    return Pair(structs.asdict(score.home), structs.asdict(score.away))


def _scoreline(game: AnyGame, lifecycle: Lifecycle, names: Pair[str]) -> str:
    score = score_of(game, lifecycle)
    return ", ".join(f"{names[s]} {game.write_score(structs.asdict(score[s]))}" for s in SIDES)
