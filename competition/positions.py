"""A run of positions in one stage: the usual shape of a later stage's entrants."""

from collections.abc import Sequence
from typing import NamedTuple

from competition.stage import Source


class Positions(NamedTuple):
    """`first` to `last` of every group, without the best `after` of `first`.

    With `best`, only so many of `last` are taken.
    """

    stage: int
    first: int
    last: int
    after: int = 0
    best: int | None = None

    def sources(self) -> list[Source]:
        return [
            Source(
                stage=self.stage,
                position=position,
                after=self.after if position == self.first else 0,
                best=self.best if position == self.last else None,
            )
            for position in range(self.first, self.last + 1)
        ]


def positions_of(sources: Sequence[Source] | None) -> Positions | None:
    """The run that gives exactly these sources, if there is one."""
    if not sources:
        return None
    first, last = sources[0], sources[-1]
    if not (first.stage and first.position and last.position):
        return None
    run = Positions(first.stage, first.position, last.position, first.after, last.best)
    return run if run.sources() == list(sources) else None
