"""A tournament at a glance, stored with its table for the pages that show many seasons."""

from typing import Literal

from msgspec import Struct

from competition.circuits import Finish
from competition.divisions import Zone
from competition.ranking import TableLine
from stats.values.divisions import DivisionSummary
from stats.values.season import Table


class GroupRow(TableLine, kw_only=True):
    """`goes_to` is the number of the stage that the row leads to, as things stand."""

    goes_to: int | None
    zone: Zone | None
    name: str = ""


class Group(Struct):
    """`title` is empty for a stage's only table."""

    title: str
    rows: list[GroupRow]


class TieSide(Struct):
    """`player` is 0 until it is known who comes from `comes_from`."""

    player: int
    comes_from: str
    score: str
    name: str = ""


class Tie(Struct):
    name: str
    match: int | None
    winner: int | None
    home: TieSide
    away: TieSide


class StageSummary(Struct, kw_only=True):
    """`ties` are those that can be played now, or else the final."""

    number: int
    name: str
    title: bool
    status: Literal["waiting", "playing", "finished"]
    # Such as "round 3 of 5".
    progress: str
    groups: list[Group]
    ties: list[Tie]


class Run(Struct, kw_only=True):
    """One player's matches in every stage. `place` is known once the season has ended."""

    player: int
    place: int | None
    # Such as "3rd in Group A".
    reached: str
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    name: str = ""


class Winner(Struct):
    """Whoever won a group, or a stage that does not give the title. `of` is its name."""

    player: int
    stage: int
    of: str
    is_group: bool
    name: str = ""


class Tournament(Struct):
    """`runs` is by place, once there are places."""

    ended: bool
    stages: list[StageSummary]
    runs: list[Run]
    winners: list[Winner]


class TableAndTournament(Table):
    """What the table's job stores. A league has no `tournament`."""

    tournament: Tournament | None = None
    divisions: list[DivisionSummary] = []
    # What circuits read, once it has ended.
    finish: Finish | None = None
