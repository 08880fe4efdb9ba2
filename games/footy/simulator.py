"""Believable matches, played through the real rules with a seeded generator."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from basics import limits
from basics.sides import SIDES, Pair
from games.events import Event, PeriodEnd, PeriodStart
from games.footy import throw
from games.footy.analysis.solver import Unsolvable, solve
from games.footy.box import count
from games.footy.dice import NOMINABLE, SECONDS_A_ROLL
from games.footy.events import FootyRules, Nominate, Scored
from games.footy.play import FootyPlay
from games.footy.rules import apply, can_nominate, end_period, start_period

# Dice that can never score would otherwise play extra time for ever.
_EXTRA_PERIODS = 10

# Given the play: "reroll", a face to nominate, or `None` to roll on.
Chooser = Callable[[FootyPlay], str | None]


def simulate(rules: FootyRules, skill: Pair[float], rng: Random) -> list[Event]:
    """Skill is how often a player finds the best use of a star instead of acting on a hunch."""
    try:
        solution = solve(rules)
    except Unsolvable:
        solution = None

    def choose(play: FootyPlay) -> str | None:
        side = (play.rerollable or play).possession
        if solution and side and rng.random() < skill[side]:
            return solution.best_choice(play)
        return _hunch(play, rng)

    return play_match(rules, choose, rng)


def _hunch(play: FootyPlay, rng: Random) -> str | None:
    if before := play.rerollable:
        lost, loose = play.possession != before.possession, play.due in ("contest", "umpire")
        if rng.random() < (0.6 if lost else 0.3 if loose else 0.04):
            return "reroll"
    return rng.choice((None, *NOMINABLE)) if can_nominate(play) else None


def play_match(rules: FootyRules, choose: Chooser, rng: Random) -> list[Event]:
    """A whole match in which `choose` spends the stars."""
    every_roll = replace(rules, detail="full")
    most_periods = rules.periods + _EXTRA_PERIODS * rules.extra_time
    seconds = rules.period_minutes * 60
    # Very long matches are played more slowly, so that they fit in a log.
    pace = max(SECONDS_A_ROLL, 2 * most_periods * seconds / limits.EVENTS_PER_MATCH)
    events: list[Event] = []
    play = FootyPlay()
    for period in range(1, most_periods + 1):
        events.append(PeriodStart(t=0))
        play = start_period(play, every_roll)
        for t in _moments(seconds, pace, rng):
            event = replace(_next_event(play, every_roll, choose, rng), t=t)
            before, play = play, apply(play, event, every_roll)
            events += [event] if rules.detail == "full" else _scores(before, play, t)
        events.append(PeriodEnd(t=seconds))
        play = end_period(play)
        if period >= rules.periods and play.points("home") != play.points("away"):
            break
    return events


def _moments(seconds: float, pace: float, rng: Random) -> Iterator[float]:
    t = 0.0
    while (t := t + pace * rng.uniform(0.5, 1.5)) < seconds - 0.1:
        yield round(t, 1)


def _next_event(play: FootyPlay, rules: FootyRules, choose: Chooser, rng: Random) -> Event:
    choice = choose(play) if play.rerollable or can_nominate(play) else None
    if choice is None:
        return throw.roll(play, rules, rng)
    return throw.reroll(play, rules, rng) if choice == "reroll" else Nominate(face=choice)


def _scores(before: FootyPlay, after: FootyPlay, t: float) -> list[Event]:
    if before.due != "forward":
        return []
    return [
        Scored(side=side, kind=kind, t=t)
        for side in SIDES
        for kind in ("goal", "behind")
        if count(after.box, side, f"{kind}s") > count(before.box, side, f"{kind}s")
    ]
