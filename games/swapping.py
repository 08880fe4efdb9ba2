"""The same log, with home and away the other way round."""

from typing import Any

from msgspec import Struct, structs

from basics.sides import OPPONENT
from games.game import AnyGame
from games.log import Log

_FREE_TEXT = ("text", "reason")


def swap_sides(log: Log) -> Log:
    """Return `log` with its names, its events' sides, their scores and their points swapped."""
    events = [_swapped(log.game, event) for event in log.events]
    return structs.replace(log, events=events, home=log.away, away=log.home)


def _swapped(game: AnyGame, value: Any) -> Any:
    if isinstance(value, Struct):
        fields = {
            name: each if name in _FREE_TEXT else _swapped(game, each)
            for name, each in structs.asdict(value).items()
        }
        if "home" in fields:
            fields["home"], fields["away"] = fields["away"], fields["home"]
        return structs.replace(value, **fields)
    if isinstance(value, tuple):
        is_point = bool(value) and isinstance(value[0], int | float)
        return (
            game.from_the_other_end(value) if is_point else tuple(_swapped(game, e) for e in value)
        )
    return OPPONENT.get(value, value)
