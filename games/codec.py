"""A game's events and rules, to and from JSON."""

from functools import cache
from typing import Any, Union

import msgspec

from basics import limits
from basics.explain import explain, suggest
from basics.refusal import Refusal, TooLarge, Unreadable
from games.events import (
    Abandon,
    Amend,
    Event,
    Forfeit,
    Note,
    PeriodEnd,
    PeriodStart,
    Result,
    ShootoutTaken,
    Undo,
    type_of,
)
from games.game import AnyGame, Rules

_encode = msgspec.json.Encoder().encode


def write_event(event: Event) -> str:
    """Return an event's stored JSON. Equal events give equal text."""
    return _encode(event).decode()


def event_json(event: Event) -> dict[str, Any]:
    return msgspec.json.decode(_encode(event), type=dict[str, Any])


class Codec:
    """Reads and validates one game's rules and events. Get one from `codec_for`."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        title = game.key.title()
        scores = msgspec.defstruct(
            f"{title}Scores",
            [("home", game.score_type), ("away", game.score_type)],
            frozen=True,
            forbid_unknown_fields=True,
        )
        plain: tuple[type[Event], ...] = (PeriodStart, PeriodEnd, Forfeit, Abandon, Note)
        plain += (ShootoutTaken, *game.event_types, _narrowed(Result, title, "score", scores))
        amend = _narrowed(Amend, title, "events", tuple[Union[plain], ...])  # type: ignore[valid-type]  # noqa: UP007
        kinds: list[type[Event]] = [*plain, Undo, amend]
        self.types = {type_of(kind): kind for kind in kinds}
        self.union: Any = Union[tuple(self.types.values())]  # noqa: UP007
        self._list: Any = list[self.union]  # type: ignore[name-defined]
        self._decoder = msgspec.json.Decoder(self._list)

    def read_rules(self, given: Any) -> Rules:
        """Convert parsed JSON to the game's rules. Raises `Unreadable`."""
        if not isinstance(given, dict | None):
            raise Unreadable("`rules` must be an object.", seq=0)
        kind = self.game.rules_type
        known = kind.__struct_fields__
        fields = {k: v for k, v in (given or {}).items() if v is not None or k not in known}
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise Unreadable(f"In `rules`: {explain(error, kind)}", seq=0) from None

    def read_events(self, given: Any, *, after: int = 0) -> list[Event]:
        """Convert parsed JSON to events, numbered from `after` + 1. Raises a `Refusal`."""
        events, refusal = self.read_until_refused(given, after=after)
        if refusal:
            raise refusal
        return events

    def read_until_refused(
        self, given: Any, *, after: int = 0
    ) -> tuple[list[Event], Refusal | None]:
        """Return the events before the first unreadable one, and its refusal or `None`."""
        if not isinstance(given, list):
            raise Unreadable("`events` must be a list of events.", seq=0)
        if len(given) > limits.EVENTS_PER_MATCH:
            raise TooLarge(
                f"A match holds at most {limits.EVENTS_PER_MATCH:,} events.",
                seq=limits.EVENTS_PER_MATCH + 1,
            )
        try:
            converted = msgspec.convert(given, self._list)
        except msgspec.ValidationError:
            converted = None
        events: list[Event] = []
        ids = set()
        for index, fields in enumerate(given):
            try:
                event = converted[index] if converted else self._convert(fields)
                if isinstance(event, Result | Amend):
                    self._check(event)
                if event.id is not None:
                    if event.id in ids:
                        raise Unreadable(f"The `id` {event.id} is used twice.")
                    ids.add(event.id)
            except Refusal as refusal:
                refusal.seq = after + index + 1
                return events, refusal
            events.append(event)
        return events, None

    def read_event(self, fields: Any) -> Event:
        return self.read_events([fields])[0]

    def read_stored(self, texts: list[str]) -> list[Event]:
        """Decode texts that `write_event` wrote, in one pass."""
        return self._decoder.decode(f"[{','.join(texts)}]")

    def _convert(self, fields: Any) -> Event:
        if not isinstance(fields, dict):
            raise Unreadable('An event must be an object, such as {"type": "period_start"}.')
        name = fields.get("type")
        if not isinstance(name, str):
            raise Unreadable(f"An event needs a `type`, one of: {', '.join(self.types)}.")
        if name not in self.types:
            raise Unreadable(
                f"`{name[:40]}` is not an event of {self.game.name}. {suggest(name, self.types)}"
            )
        if name == "amend" and isinstance(fields.get("events"), list):
            for inner in fields["events"]:
                if isinstance(inner, dict) and inner.get("type") in ("undo", "amend"):
                    raise Unreadable("An amend cannot put in an `undo` or another `amend`.")
                self._convert(inner)
        try:
            return msgspec.convert(fields, self.types[name])
        except msgspec.ValidationError as error:
            raise Unreadable(f"In `{name}`: {explain(error, self.types[name])}") from None

    def _check(self, event: Event) -> None:
        if isinstance(event, Result):
            self.game.settle_score(event.score.home)
            self.game.settle_score(event.score.away)
        elif isinstance(event, Amend):
            if len(event.events) > limits.EVENTS_PER_AMEND:
                raise TooLarge(f"An amend puts in at most {limits.EVENTS_PER_AMEND} events.")
            for inner in event.events:
                self._check(inner)


def _narrowed(base: type[Event], title: str, field: str, kind: Any) -> type[Event]:
    """A shared event, with one field given this game's own type."""
    return msgspec.defstruct(  # type: ignore[return-value]
        title + base.__name__,
        [(field, kind)],
        bases=(base,),
        namespace={"__doc__": base.__doc__},
        tag=type_of(base),
        frozen=True,
        kw_only=True,
    )


@cache
def codec_for(game: AnyGame) -> Codec:
    return Codec(game)
