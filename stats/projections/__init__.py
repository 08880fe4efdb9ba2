"""The jobs' work. Each `project` computes outside any transaction, and returns how to save."""

from collections.abc import Callable
from typing import NamedTuple


class Projected(NamedTuple):
    # Runs in the transaction that moves the job's checkpoint.
    save: Callable[[], object]
    in_play: bool = False
    # Seconds for which the job is not run again, so that one run serves a burst of results.
    rest: float = 0


# For a match or a season that was deleted after its job was noted.
NOTHING = Projected(save=lambda: None)
