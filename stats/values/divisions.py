"""A season's divisions, as stored with its table; and a player's path through them."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["promoted", "relegated", "stays"]


class DivisionPlace(Struct):
    """`position` is `None` before their first match, and `outcome` until it is certain."""

    player: int
    position: int | None
    outcome: Outcome | None
    withdrawn: bool


class DivisionSummary(Struct):
    name: str
    champion: int | None
    places: list[DivisionPlace]


class Step(Struct, kw_only=True):
    """One season of a path. Once the next has started, `outcome` is what really happened."""

    season: int
    season_name: str
    league_name: str
    division: str
    rank: int
    position: int | None
    size: int
    champion: bool
    withdrawn: bool
    outcome: Outcome | None
