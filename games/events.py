"""The events that every game takes. An optional field is `None` when it was left out."""

from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta, Struct

from basics import limits
from basics.sides import Pair, Side

FORMAT = 1

Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, pattern=r"^[^\x00]*$")]
Seconds = Annotated[float, Meta(ge=0, le=limits.SECONDS)]
Count = Annotated[int, Meta(ge=0, le=limits.SCORE)]


class Event(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="type",
    forbid_unknown_fields=True,
    omit_defaults=True,
    gc=False,
):
    """A `ValueError` from a subclass's `__post_init__` makes the event unreadable."""

    t: Seconds | None = None
    id: UUID | None = None


def type_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


class Score(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One side's score. A game adds its own units; one that is `None` was not recorded."""

    points: Count | None = None


class PeriodStart(Event, frozen=True, kw_only=True, tag="period_start"):
    """The period that is due begins, from the centre."""


class PeriodEnd(Event, frozen=True, kw_only=True, tag="period_end"):
    """Time is up in the running period."""


class Result(Event, frozen=True, kw_only=True, tag="result"):
    """Sets the official score and finishes the match."""

    score: Pair[Any]


class Forfeit(Event, frozen=True, kw_only=True, tag="forfeit"):
    """Finishes the match against `by`, and leaves the score as it is."""

    by: Literal[Side, "both"]


class ShootoutTaken(Event, frozen=True, kw_only=True, tag="shootout"):
    """Follows a drawn match, or with `aggregate` a level tie's second leg. No part of the score."""

    score: Pair[Count]
    aggregate: bool = False

    def __post_init__(self) -> None:
        if self.score.home == self.score.away:
            raise ValueError("a shoot-out needs a winner")


class Abandon(Event, frozen=True, kw_only=True, tag="abandon"):
    """Stops a live match. It counts for nothing until a result or a forfeit follows."""

    reason: Text | None = None


class Note(Event, frozen=True, kw_only=True, tag="note"):
    """The players' own commentary."""

    text: Text


class Undo(Event, frozen=True, kw_only=True, tag="undo"):
    """Cancels the latest event that stands, or every one after `back_to`."""

    back_to: Annotated[int, Meta(ge=0, le=limits.EVENTS_PER_MATCH)] | None = None


class Amend(Event, frozen=True, kw_only=True, tag="amend"):
    """Replays the match with `events` in the place of event number `target`."""

    target: Annotated[int, Meta(ge=1, le=limits.EVENTS_PER_MATCH)]
    events: tuple[Any, ...]
