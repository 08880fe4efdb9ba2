"""The state of a match at one moment, and the step from one state to the next."""

from typing import Any, Literal

from msgspec import Struct

from basics.sides import Pair, Side
from games.events import Event, Score

Status = Literal["scheduled", "live", "finished", "abandoned"]


class Lifecycle(Struct, frozen=True, gc=False):
    """A match at one moment: its status and period, around the game's own `play`.

    `official` is the score of a `result` event, which overrides the score of the play.
    """

    play: Any
    status: Status = "scheduled"
    period: int = 0
    running: bool = False
    official: Pair[Score] | None = None
    forfeit: Literal[Side, "both"] | None = None
    shootout: Pair[int] | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def due(self) -> str | None:
        if self.over:
            return None
        return self.play.due if self.running else "period_start"


class Step(Struct, frozen=True):
    """One event as it was played. Those that an amend put in carry its target's `seq`."""

    seq: int
    event: Event
    before: Lifecycle
    after: Lifecycle
