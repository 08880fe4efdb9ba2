"""What an export says beyond its matches: stages and their draws, adjustments and deciders.

It is in further columns, so that a program which reads the first ten finds only matches. Each cell
of the last is a JSON list of items. Inside stages, a player is their number among the entrants.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from basics.limits import NAME_LENGTH
from competition.stage import StageRules
from imports.files.sheet import Line, Sheet
from imports.reading.ledger import Ledger
from leagues import limits
from web.spreadsheets import plain_cell

# An export writes every value on every line, so its blanks are blank.
HEADER = (
    *("date", "time", "round", "stage", "home", "away"),
    *("home_score", "away_score", "status", "shootout"),
)
MORE = ("stage_number", "group", "tie", "leg", "decides", "setup")
ADJUSTMENTS_HEADER = ("name", "adjustment", "reason")

_PRINTABLE = r"^[^\x00-\x1f]*\Z"
Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_PRINTABLE)]
Short = Annotated[str, Meta(max_length=20, pattern=_PRINTABLE)]
Reason = Annotated[str, Meta(max_length=200, pattern=_PRINTABLE)]
Count = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
StageNumber = Annotated[int, Meta(ge=1, le=limits.STAGES)]
T = TypeVar("T")


class _Item(Struct, tag_field="item", omit_defaults=True):
    pass


class Entrant(Struct, omit_defaults=True):
    name: Name
    team_name: Name = ""
    home_club: Name = ""
    withdrawn: Literal["award", "void", "wipe"] | None = None
    keeps_place_until: Count = 0


class Entrants(_Item, tag="entrants"):
    """Best seed first."""

    entrants: list[Entrant]


class StageItem(_Item, tag="stage"):
    rules: StageRules
    drawn: bool = False
    lines: Count = 0
    rounds_paired: Count = 0


class Draw(_Item, tag="draw"):
    """Each slot is a player, seed, line and group, then the stage, group and position before."""

    stage: StageNumber
    slots: list[tuple[Count, Count, Count, Short, StageNumber | None, Short, Count | None]]


class Byes(_Item, tag="byes"):
    """Each is a player, a round and what it is worth."""

    stage: StageNumber
    byes: list[tuple[Count, Count, Literal["win", "draw", "loss"]]]


class Adjustment(_Item, tag="adjustment"):
    player: Name
    points: Annotated[int, Meta(ge=-limits.ADJUSTMENT, le=limits.ADJUSTMENT)]
    reason: Reason = ""
    stage: StageNumber = 1


class Decider(_Item, tag="decider"):
    players: Annotated[list[Name], Meta(min_length=2)]
    reason: Reason = ""
    stage: StageNumber = 1


Item = Entrants | StageItem | Draw | Byes | Adjustment | Decider


class Place(NamedTuple):
    """Where a match stood in the season that was exported."""

    stage_number: StageNumber
    group: Short
    tie: Annotated[str, Meta(max_length=12, pattern=_PRINTABLE)]
    leg: Literal[0, 1, 2]
    decides: Literal["title", "third", ""]


@dataclass
class Setup:
    """`places` are by line. `line` is the first with an item."""

    items: list[Item] = field(default_factory=list)
    places: dict[int, Place] = field(default_factory=dict)
    line: int = 1

    def of(self, kind: type[T]) -> list[T]:
        return [item for item in self.items if isinstance(item, kind)]

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for item in self.of(Entrants) for entrant in item.entrants]

    @property
    def names(self) -> list[str]:
        names = [each.name for each in self.entrants] + [a.player for a in self.of(Adjustment)]
        return names + [name for decider in self.of(Decider) for name in decider.players]


def take_setup(lines: list[Line], ledger: Ledger) -> tuple[list[Line], Setup]:
    """The lines without an export's further columns, and what those say."""
    setup = Setup()
    if not lines or tuple(lines[0].texts) != (*HEADER, *MORE):
        return lines, setup
    for line in lines[1:]:
        number, group, tie, leg, decides, item = (
            plain_cell(line[len(HEADER) + at].text) for at in range(len(MORE))
        )
        try:
            if number:
                given = (number, group, tie, int(leg or 0), decides)
                setup.places[line.number] = msgspec.convert(given, Place, strict=False)
            if item:
                setup.line = setup.line if setup.items else line.number
                setup.items += msgspec.json.decode(item, type=list[Item])
        except (ValueError, RecursionError, msgspec.MsgspecError) as error:
            ledger.refuse(line, f"The columns after “shootout” are not as exported: {error}.")
    matches = [line.only(range(len(HEADER))) for line in lines]
    for line, match in zip(lines, matches, strict=True):
        if not match.filled:
            ledger.skip(line, "the season's set-up")
    return [line for line in matches if line.filled], setup


def listed_adjustments(sheets: list[Sheet]) -> list[Item]:
    """The sheet of adjustments in an exported workbook that has no `setup` column."""
    for sheet in sheets:
        if sheet.title == "Adjustments" and tuple(sheet.lines[0].texts) == ADJUSTMENTS_HEADER:
            keys = ("player", "points", "reason")
            rows = [
                dict(zip(keys, map(plain_cell, line.texts), strict=False))
                for line in sheet.lines[1:]
            ]
            try:
                return [msgspec.convert(row, Adjustment, strict=False) for row in rows]
            except msgspec.ValidationError:
                return []
    return []
