"""Collects a workbook's cells, whatever its format, and holds it to the limits as it goes."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any

from basics.refusal import TooLarge
from imports import limits
from imports.files.sheet import (
    EMPTY,
    Cell,
    Line,
    Sheet,
    joined,
    tidy,
    too_many_cells,
    too_many_lines,
)

_COMMENT_LENGTH = 300


@dataclass
class Budget:
    """What is left for the whole workbook."""

    cells: int = limits.CELLS
    sheets: int = limits.SHEETS
    characters: int = limits.UNPACKED_BYTES


@dataclass
class Grid:
    """One sheet. Rows count from 1 and columns from 0."""

    title: str
    budget: Budget
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    comments: dict[int, str] = field(default_factory=dict)
    rows: defaultdict[int, dict[int, Cell]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self.budget.sheets -= 1
        if self.budget.sheets < 0:
            raise TooLarge(f"A workbook may have at most {limits.SHEETS} sheets.")

    def put(self, row: int, column: int, cell: Cell) -> None:
        if column >= limits.COLUMNS or not (cell.text or cell.kind == "formula"):
            return
        self.rows[row][column] = cell
        self.budget.cells -= 1
        self.budget.characters -= len(cell.text)
        if self.budget.cells < 0 or self.budget.characters < 0:
            raise too_many_cells()
        if len(self.rows) > limits.LINES:
            raise too_many_lines()

    def comment(self, row: int, text: str) -> None:
        self.comments[row] = tidy(f"{self.comments.get(row, '')} {text}"[:_COMMENT_LENGTH])

    def merge(self, top: int, bottom: int, column: int) -> None:
        """A cell merged downwards holds its value in each of those rows that has anything."""
        if cell := self.rows.get(top, {}).get(column):
            below = range(top + 1, min(bottom, top + limits.LINES) + 1)
            self.budget.cells -= len(below) // 10
            for row in below:
                if row in self.rows:
                    self.put(row, column, cell)
            if self.budget.cells < 0:
                raise too_many_cells()

    def sheet(self) -> Sheet:
        lines = []
        for number, row in sorted(self.rows.items()):
            cells = [row.get(column, EMPTY) for column in range(max(row) + 1)]
            lines.append(Line(number, cells, joined(cells), "workbook"))
        hidden_rows = frozenset(self.hidden_rows & self.rows.keys())
        return Sheet(
            lines, tidy(self.title) or "Sheet", self.hidden, hidden_rows, comments=self.comments
        )


def cell_of(value: Any) -> Cell:
    if value is None:
        return EMPTY
    if isinstance(value, datetime):
        rounded = value + timedelta(seconds=0.5) if value.year < 9999 else value
        return Cell(rounded.isoformat(" ", "minutes").removesuffix(" 00:00"), "date")
    if isinstance(value, time):
        return Cell(value.isoformat("minutes"), "date")
    if isinstance(value, date | timedelta):
        return Cell(str(value), "date")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Cell(f"{value:.12g}" if abs(value) < 1e15 else "#NUM!", "number")
    return Cell(tidy(str(value)[: limits.LINE_LENGTH]))
