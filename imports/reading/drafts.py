"""What every shape of file is turned into: a match as written, and then a match as understood."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, time
from typing import Literal, NamedTuple

from basics.sides import SIDES, Pair, Side
from games.game import AnyGame
from imports.files.sheet import EMPTY, Cell, Line
from imports.reading.labels import Label, Tie
from imports.reading.ledger import Ledger
from imports.reading.scores import Score, is_blank, points_in

Status = Literal[
    "played",
    "scheduled",
    "postponed",
    "cancelled",
    "home_forfeit",
    "away_forfeit",
    "double_forfeit",
]


@dataclass(frozen=True)
class Setting:
    """What the reader of any shape needs. `known` says whether the club knows a name."""

    game: AnyGame
    ledger: Ledger
    known: Callable[[str], bool]
    season_name: str = ""


class Remark(NamedTuple):
    """Words beside a match. In `free` text, those that touch no result need not be understood."""

    text: str
    free: bool = False
    column: int | None = None
    # It is a second score, to be asked about whatever its words.
    score: bool = False
    # It may rule the match out, whatever its words. A `slight` doubt is only a warning.
    doubt: Literal["sure", "slight"] | None = None


@dataclass(frozen=True)
class Heading:
    """What the lines above a match say of it. `doubted` is a line among them that was not known."""

    label: Label = field(default_factory=Label)
    date: Cell = EMPTY
    # The date on the line that named the round.
    label_date: str = ""
    line: Line | None = None
    doubted: Line | None = None


@dataclass
class Draft:
    """A match as written: a cell for each role, and whatever else stood beside it."""

    line: Line
    cells: dict[str, Cell]
    heading: Heading = field(default_factory=Heading)
    remarks: list[Remark] = field(default_factory=list)
    # Its names were cut out of a line, so they may have caught other words.
    typed: bool = False
    # Said in words, apart from the score.
    winner: Side | Literal["draw"] | None = None
    # The score may be written winner first, as in “Ada lost to Bram 2-1”.
    may_turn: bool = False
    # The line is one player's view, so the opponent may have a line of their own.
    one_sided: bool = False
    # The lines above from which cells were carried down, by role.
    carried: dict[str, Line] = field(default_factory=dict)
    # What it has in unknown columns of few values, by column.
    marks: dict[int, str] = field(default_factory=dict)

    def __getitem__(self, role: str) -> Cell:
        return self.cells.get(role, EMPTY)

    @property
    def has_score(self) -> bool:
        return any(not is_blank(self[role].text) for role in ("score", "home_score", "home_goals"))

    @property
    def rough_points(self) -> tuple[int, int] | None:
        sides = (re.sub(r"[.,]0$", "", self[f"{side}_score"].text) for side in SIDES)
        return points_in(self["score"].text or "-".join(sides))


@dataclass
class Row:
    """A match as understood.

    `finals` is the name of a finals match, which has no `round` and stays out of the table; `tie`
    says which it is. `stage` is a number, set only when the file has groups, or is an export.
    """

    line: int
    home: str
    away: str
    status: Status
    score: Pair[Score] | None = None
    day: date | None = None
    clock: time | None = None
    round: int | None = None
    finals: str | None = None
    shootout: tuple[int, int] | None = None
    tie: Tie | None = None
    stage: int | None = None
    group: str | None = None
    plate: bool = False
    sheet: str | None = None

    @property
    def points(self) -> tuple[int, int] | None:
        return (self.score.home["points"], self.score.away["points"]) if self.score else None

    @property
    def winner(self) -> Side | None:
        if self.status in ("home_forfeit", "away_forfeit"):
            return "away" if self.status == "home_forfeit" else "home"
        for home, away in filter(None, (self.points, self.shootout)):
            if home != away:
                return "home" if home > away else "away"
        return None


@dataclass
class Found:
    """A row beside its draft, while the checks on the whole file run."""

    row: Row
    draft: Draft
    # Rounds and finals that its remarks name.
    labels: list[Label] = field(default_factory=list)
    # What the file calls its stage.
    stage: str = ""

    @property
    def players(self) -> frozenset[str]:
        return frozenset((self.row.home.casefold(), self.row.away.casefold()))
