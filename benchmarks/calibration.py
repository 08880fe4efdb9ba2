"""How well the footy analysis holds on simulated matches: `python -m benchmarks.calibration`."""

import argparse
from collections import Counter
from random import Random

import numpy as np

from basics.sides import Pair
from games.footy.analysis.solver import solve
from games.footy.analysis.winning import win_chances
from games.footy.dice import DICE, sides_of
from games.footy.events import FootyRules
from games.footy.fairness import check_dice
from games.footy.game import GAME
from games.footy.play import FootyPlay
from games.footy.rules import can_nominate
from games.footy.simulator import Chooser, play_match
from games.replay import Replay

RULES = FootyRules()
_OUTCOME = {"home": 1, "draw": 0.5, "away": 0}


def win_probability(matches: int, rules: FootyRules = RULES) -> list[tuple[float, float, int]]:
    """For each tenth: the mean chance given, the share then won, and how many moments."""
    rng, said, won = Random(1), [], []
    for _ in range(matches):
        events = GAME.simulate(rules, Pair(rng.random(), rng.random()), rng)
        match = Replay.start(GAME, rules).then(events)
        chances = list(win_chances(match.steps(), rules, solve(rules)))
        said += chances
        won += [_OUTCOME[match.state()["winner"]]] * len(chances)
    tenths = np.minimum(np.array(said) * 10, 9).astype(int)
    moments = np.bincount(tenths)
    means = (np.bincount(tenths, values) / moments for values in (said, won))
    return list(zip(*means, moments, strict=True))


def solver_against(habit: str) -> Chooser:
    """Home follows the solver. Away nominates as well, but `never` or `always` rerolls."""
    solution = solve(RULES)

    def choose(play: FootyPlay) -> str | None:
        if (play.rerollable or play).possession == "home":
            return solution.best_choice(play)
        if play.rerollable and habit == "always":
            return "reroll"
        return "out_of_bounds" if can_nominate(play) else None

    return choose


def flagged_sets(sets: int, throws_a_die: int, *, loaded: bool = False) -> float:
    """The share of sets flagged. A `loaded` Forward die shows Goal half the time, not a third."""
    rng, flagged = np.random.default_rng(1), 0
    for _ in range(sets):
        throws, expected = {}, {}
        for die in DICE:
            sides = sides_of(die, {})
            odds = np.array(list(sides.values())) + 2 * loaded * np.equal(list(sides), "goal")
            for face, seen in zip(
                sides, rng.multinomial(throws_a_die, odds / odds.sum()), strict=True
            ):
                throws[f"{die}.{face}"] = int(seen)
                expected[f"{die}.{face}"] = throws_a_die * sides[face]
        flagged += any(die.verdict == "suspect" for die in check_dice(throws, expected))
    return flagged / sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    matches = parser.parse_args().matches

    print(f"Win probability over {matches:,} matches\n said    won  moments")
    for said, won, moments in win_probability(matches):
        print(f"{said:5.1%}  {won:5.1%}  {moments:7,}")
    for habit in ("never", "always"):
        choose, rng = solver_against(habit), Random(1)
        logs = (play_match(RULES, choose, rng) for _ in range(matches // 5))
        wins = Counter(Replay.start(GAME, RULES).then(log).state()["winner"] for log in logs)
        print(
            f"The solver against one who {habit} rerolls: won {wins['home']}, lost {wins['away']}"
        )
    print(f"Fair sets flagged, 300 throws a die: {flagged_sets(matches, 300):.1%}")
    print(f"Loaded sets flagged, 300 throws a die: {flagged_sets(matches, 300, loaded=True):.1%}")


if __name__ == "__main__":
    main()
