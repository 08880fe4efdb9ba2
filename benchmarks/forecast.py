"""How long a season's forecast takes: `python -m benchmarks.forecast`."""

import time
from itertools import permutations
from random import Random

from competition.finals import Finals
from competition.records import Result, TableRules
from stats.forecast import SeasonSoFar, forecast

# Players, matches left of a double round robin, preset, and a typical score.
_SEASONS = (
    (12, 132, "afl", 30),
    (12, 132, "fistf", 3),
    (24, 500, "afl", 30),
    (24, 500, "fistf", 3),
)


def main() -> None:
    rng = Random(0)
    for players, left, preset, typical in _SEASONS:
        pairs = list(permutations(range(players), 2))
        rng.shuffle(pairs)
        results = [Result(h, a, rng.randrange(2 * typical), typical) for h, a in pairs[left:]]
        rules = TableRules.from_preset(preset, forfeit_score=(typical, 0))
        finals = Finals("final_eight", 8)
        started = time.process_time()
        found = forecast(SeasonSoFar(range(players), results, pairs[:left], rules, finals=finals))
        print(
            f"{players} players, {left} matches left, {preset}: {found.simulated_seasons:,} "
            f"seasons in {time.process_time() - started:.2f} s of processor time"
        )


if __name__ == "__main__":
    main()
