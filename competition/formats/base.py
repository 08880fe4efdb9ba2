"""The one interface that a format sits behind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from competition.stage import Due, Entrant, Meeting, Placed, Progress, Slot, Source, StageRules


class Taken(NamedTuple):
    """Who a source gives; or that it waits for results, or for deciders between the `level`."""

    entrants: Sequence[Entrant | None] = ()
    needs_results: bool = False
    level: Sequence[list[int]] = ()


class Taker(NamedTuple):
    """The later stage that is asking for entrants."""

    # All its sources: players who are level need no decider if it takes every one of them.
    sources: Sequence[Source]
    # Once it has begun, its players and the positions that they came from. Level players then
    # stay as they were drawn.
    held: Mapping[int, int] | None = None


class Format(ABC):
    key: str
    name: str

    @abstractmethod
    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        """Where each entrant starts. They come best seed first, with `None` for a bye."""

    @abstractmethod
    def missing(self, progress: Progress) -> list[Due]:
        """The matches that can be played now, and have not been made."""

    @abstractmethod
    def misfits(self, progress: Progress) -> list[Meeting]:
        """The matches that no longer follow from the draw and the results."""

    @abstractmethod
    def is_finished(self, progress: Progress) -> bool: ...

    @abstractmethod
    def placings(self, progress: Progress) -> list[Placed]:
        """Best first. A bracket lists only those whose placing is known."""

    @abstractmethod
    def take(self, progress: Progress, source: Source, taker: Taker) -> Taken:
        """Who fills one source of a later stage."""


def in_order(entrants: Sequence[Entrant | None]) -> list[Slot]:
    """A slot for each entrant, whose line is their seed."""
    return [
        Slot(entrant.player, seed, seed, entrant.listed_in, entrant.origin, entrant.club)
        for seed, entrant in enumerate(filter(None, entrants), start=1)
    ]


def swapped(slots: Sequence[Slot], swaps: Sequence[tuple[int, int]]) -> list[Slot]:
    """The slots once each pair of players has changed places. Each keeps their own seed."""
    by_player = {slot.player: slot for slot in slots}
    for pair in swaps:
        if all(player in by_player for player in pair):
            one, other = (by_player[player] for player in pair)
            by_player[one.player] = one._replace(line=other.line, group=other.group)
            by_player[other.player] = other._replace(line=one.line, group=one.group)
    return list(by_player.values())
