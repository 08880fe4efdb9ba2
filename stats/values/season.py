"""A season's table, forecast, summary and guide."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from competition.ranking import TableLine
from games.stat_types import Guide
from stats.values.career import Outcome
from stats.values.totals import Leader

Proved = Literal["clinched", "eliminated"]


class SeasonProjection(Struct, kw_only=True):
    # False while a worker still owes it something.
    up_to_date: bool = False


class TableRow(TableLine, kw_only=True):
    """`form` is the last few results, oldest first."""

    team_name: str
    withdrawn: bool
    form: list[Outcome]
    name: str = ""
    group: str | None
    buchholz: int | None
    buchholz_cut_1: int | None


class Table(SeasonProjection):
    """The rows in order, and how many `matches` they rest on."""

    matches: int
    rows: list[TableRow]


class StageChances(Struct):
    """A player's chances of being in a stage, and of winning it unless it has several groups."""

    stage: int
    reach: float
    reach_status: Proved | None
    win: float | None
    win_status: Proved | None


class ForecastRow(Struct):
    """A player's chances, from 0 to 1. A status, and the best and worst position, are proved.

    In a tournament, `finals` is of reaching the title's stage, and `positions` are in the first.
    """

    player: int
    title: float
    title_status: Proved | None
    finals: float | None
    finals_status: Proved | None
    positions: list[float]
    best_position: int
    worst_position: int
    name: str = ""
    group: str | UnsetType = UNSET
    stages: list[StageChances] | UnsetType = UNSET


class Forecast(SeasonProjection):
    """The rows are in the order of today's table. Unless it `has_title`, every `title` is 0."""

    simulated_seasons: int
    matches_played: int
    matches_left: int
    rows: list[ForecastRow]
    has_title: bool = True
    # Why it has no rows, where there can be no forecast.
    unavailable: str | UnsetType = UNSET


class PlayerPositions(Struct):
    player: int
    positions: list[int]
    name: str = ""
    group: str | UnsetType = UNSET


class PositionsByRound(Struct):
    """Each row has a position for each of `rounds`."""

    rounds: list[str]
    rows: list[PlayerPositions]


class LuckRow(TableLine, kw_only=True):
    luck: float
    actual_position: int
    actual_points: int
    name: str = ""
    group: str | UnsetType = UNSET


class LuckTable(Struct):
    """The table with what the dice gave taken off the margins of `matches` matches."""

    matches: int
    rows: list[LuckRow]


class SeasonSummary(SeasonProjection):
    """`leaders` is by counter."""

    matches: int
    positions: PositionsByRound
    leaders: dict[str, list[Leader]]
    luck_table: LuckTable | None


class SeasonGuide(SeasonProjection):
    """The game's guide to best play under the season's rules, or why it is `unavailable`."""

    guide: Guide | None = None
    unavailable: str | None = None


class SummaryAndGuide(SeasonSummary):
    """What the season's job stores. The two are read apart."""

    guide: SeasonGuide
