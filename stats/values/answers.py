"""The API's answers that are made of several projections, or of none."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from games.tally import Counter
from stats.values.career import Career, ClubSummary
from stats.values.season import SeasonSummary
from stats.values.totals import PlayerTotals, Totals

T = TypeVar("T")


class Listing(Struct, Generic[T]):
    """A list that always fits on one page."""

    results: list[T]
    next: str | None = None


class SeasonAnswer(SeasonSummary):
    everybody: Totals
    players: list[PlayerTotals]
    players_without_logs: list[PlayerTotals]


class ClubAnswer(ClubSummary):
    up_to_date: bool
    game: str
    everybody: Totals
    players: list[PlayerTotals]
    players_without_logs: list[PlayerTotals]


class PlayerAnswer(Struct):
    up_to_date: bool
    player: int
    name: str
    game: str
    career: Career | None
    totals: Totals


class GameAnswer(Struct):
    game: str
    name: str
    rules: Annotated[dict[str, Any], Meta(extra_json_schema={"component": "Rules"})]
    counters: list[Counter]
