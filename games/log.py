"""A match log: a header and its events."""

from typing import Any

from msgspec import Struct, to_builtins

from basics import limits
from basics.explain import suggest
from basics.refusal import Unreadable
from basics.sides import SIDES
from games.codec import codec_for, event_json
from games.events import FORMAT, Event
from games.game import AnyGame, Rules
from games.registry import get_game
from games.replay import Replay

_FIELDS = ("format", "game", "rules", "home", "away", "simulated", "events")


class Log(Struct, frozen=True):
    game: AnyGame
    rules: Rules
    events: list[Event]
    home: str | None = None
    away: str | None = None
    simulated: bool = False

    def replay(self) -> Replay:
        """Play all the events. Raises a `Refusal` for the first that the rules do not allow."""
        return Replay.start(self.game, self.rules).then(self.events)

    def as_json(self) -> dict[str, Any]:
        header = {"home": self.home, "away": self.away, "simulated": self.simulated}
        return {
            "format": FORMAT,
            "game": self.game.key,
            "rules": to_builtins(self.rules),
            **{name: value for name, value in header.items() if value},
            "events": [event_json(event) for event in self.events],
        }


def read_log(given: Any) -> Log:
    """Convert parsed JSON to a `Log`. Raises a `Refusal` for the earliest fault."""
    if not isinstance(given, dict):
        raise Unreadable("A log must be an object with `game` and `events`.", seq=0)
    for name in given:
        if name not in _FIELDS:
            raise Unreadable(f"A log has no field `{name[:40]}`. {suggest(name, _FIELDS)}", seq=0)
    version = given.get("format")
    if version is not None and type(version) is not int:
        raise Unreadable(f"`format` must be the whole number {FORMAT}, with no quotes.", seq=0)
    if version not in (None, FORMAT):
        raise Unreadable(f"This version of Flickroll reads `format` {FORMAT} only.", seq=0)
    for side in SIDES:
        name = given.get(side)
        if name is not None and (not isinstance(name, str) or len(name) > limits.NAME_LENGTH):
            raise Unreadable(
                f"`{side}` must be a name of at most {limits.NAME_LENGTH} characters.", seq=0
            )
    if not isinstance(given.get("simulated"), bool | None):
        raise Unreadable("`simulated` must be true or false.", seq=0)

    game = get_game(given.get("game"))
    codec = codec_for(game)
    rules = codec.read_rules(given.get("rules"))
    events, refusal = codec.read_until_refused(given.get("events"))
    if refusal:
        Replay.start(game, rules).then(events)
        raise refusal
    simulated = bool(given.get("simulated"))
    return Log(game, rules, events, given.get("home"), given.get("away"), simulated)
