"""A player's career in one game, and the ratings and records of a whole club."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from stats.values.totals import Best, Leader

Outcome = Literal["W", "D", "L"]
# The API offers these two structs as maps, so that a client may loop over their kinds.
_MAP_OF_INTEGERS = Meta(extra_json_schema={"additionalProperties": {"type": "integer"}})
_MAP_OF_LISTS = Meta(
    extra_json_schema={"additionalProperties": {"type": "array", "items": {"type": "object"}}}
)


class Results(Struct, kw_only=True):
    played: int
    won: int
    drawn: int
    lost: int
    scored: int = field(name="for")
    conceded: int = field(name="against")


class HeadToHead(Struct, kw_only=True):
    opponent: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: int = field(name="for")
    conceded: int = field(name="against")
    opponent_name: str = ""


class Rating(Struct):
    rating: int
    uncertainty: int
    provisional: bool
    best: int


class Appearance(Struct):
    """One of a player's matches, with their rating after it. `at` is an ISO 8601 time."""

    match: int
    at: str | None
    opponent: int
    scored: int
    conceded: int
    rating: int
    uncertainty: int
    outcome: Outcome
    opponent_name: str = ""


class Streak(Struct):
    outcome: Outcome
    length: int


class LongestRuns(Struct):
    winning: int
    unbeaten: int
    losing: int


class Honour(Struct):
    """A `winner` won the group, plate or other stage that `of` names."""

    season: int
    honour: Literal["champion", "top_of_table", "winner"]
    season_name: str = ""
    league_name: str = ""
    of: str | UnsetType = UNSET


class Career(Struct):
    """`history` and `form` run from the oldest match to the latest.

    `history` is the last 100 matches. All of them are at `players/ID/ratings/`.
    """

    record: Results
    rating: Rating
    history: list[Appearance]
    form: list[Outcome]
    streak: Streak
    longest: Annotated[LongestRuns, _MAP_OF_INTEGERS]
    head_to_head: list[HeadToHead]
    honours: list[Honour] = []


class RatedPlayer(Struct):
    player: int
    played: int
    form: list[Outcome]
    rating: int
    uncertainty: int
    provisional: bool
    best: int
    name: str = ""


class MatchRecord(Struct):
    match: int
    at: str | None
    home: int
    away: int
    home_points: int
    away_points: int
    value: int
    home_name: str = ""
    away_name: str = ""


class StreakRecord(Struct):
    player: int
    value: int
    name: str = ""


class Records(Struct):
    """The best few of each kind. A game that the club has not played has none of these keys."""

    biggest_win: list[MatchRecord] | UnsetType = UNSET
    highest_score: list[MatchRecord] | UnsetType = UNSET
    highest_total: list[MatchRecord] | UnsetType = UNSET
    winning_streak: list[StreakRecord] | UnsetType = UNSET
    unbeaten_streak: list[StreakRecord] | UnsetType = UNSET


class ClubSummary(Struct):
    """All of a club's play in one game. `bests` and `leaders` are by counter."""

    matches: int
    ratings: list[RatedPlayer]
    records: Annotated[Records, _MAP_OF_LISTS]
    bests: dict[str, Best]
    leaders: dict[str, list[Leader]]
