"""Cuts a sheet into parts: each cross-table, each header with its rows, and what is left."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from imports.files.sheet import Line
from imports.reading.ledger import Ledger
from imports.reading.standings import without_standings
from imports.reading.tables.blocks import with_subheadings
from imports.reading.tables.column_headings import kind_of
from imports.reading.tables.columns import (
    is_header,
)
from imports.reading.tables.cross_tables import CrossTable, find_cross_table

TITLE_LINES = 30


@dataclass
class Part:
    header: Line | None = None
    lines: list[Line] = field(default_factory=list)


def parts_of(lines: list[Line]) -> Iterator[Part | CrossTable]:
    part, at, first = Part(), 0, True
    while at < len(lines):
        line = lines[at]
        if table := find_cross_table(lines, at):
            yield from (part, table)
            part, at = Part(), at + len(table.rows)
        elif _begins_table(line, part, first=first):
            yield part
            part, first = Part(line), False
        else:
            part.lines.append(line)
        at += 1
    yield part


def _begins_table(line: Line, part: Part, *, first: bool) -> bool:
    if part.header and (
        line.texts == part.header.texts or (not part.lines and with_subheadings(part.header, line))
    ):
        return False
    if not is_header(line, first=first and len(part.lines) < TITLE_LINES):
        return False
    # “Name, Points” under “Standings” heads no results.
    return bool(without_standings([*part.lines[-1:], line], Ledger())[-1:] == [line])


def is_line_of_headings(line: Line) -> bool:
    """Whether it has the name of a round and no score, as a line of titles over blocks has."""
    kinds = {kind_of(text) for text in line.texts}
    return (
        "label" in kinds
        and not kinds & {"pair", "match"}
        and sum(kind_of(t) in ("name", "number") for t in line.texts) < 2
    )


def is_unknown_header(top: Line, rest: list[Line]) -> bool:
    return (
        any(char.isdigit() for line in rest[:200] for char in line.spaced)
        and all(kind_of(text) in ("name", "label", "weekday") for text in top.texts)
        and not any(
            text == cell for line in rest[:200] for text in top.texts for cell in line.texts
        )
    )
