"""An OpenDocument spreadsheet (.ods).

Its rows and cells carry a count of repeats, often a million. Libraries expand those before they can
be held to a limit, so the XML is streamed here.
"""

import io
import re
from datetime import datetime, time
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from imports import limits
from imports.files.grid import Budget, Grid, cell_of
from imports.files.sheet import EMPTY, Cell, too_many_cells

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_TAGS_A_CELL = 4


def read_ods(content: bytes) -> list[Grid]:
    """`content` is the archive's content.xml."""
    if content.count(b"<") > _TAGS_A_CELL * limits.CELLS:
        raise too_many_cells()
    budget, number = Budget(), 1
    grids: list[Grid] = []
    hidden_styles: set[str | None] = set()
    merges: list[tuple[int, int, int]] = []
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if element.tag == f"{_TABLE}table" and event == "start":
            hidden = element.get(f"{_TABLE}style-name", "") in hidden_styles
            grids.append(Grid(element.get(f"{_TABLE}name", ""), budget, hidden))
            number, merges = 1, []
        elif event == "start":
            continue
        elif element.tag == f"{_TABLE}table-row":
            number += _read_row(element, number, grids[-1], merges)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            for merge in merges:
                grids[-1].merge(*merge)
        elif element.tag == f"{_STYLE}style" and any(
            child.get(f"{_TABLE}display") == "false" for child in element
        ):
            hidden_styles.add(element.get(f"{_STYLE}name"))
    return grids


def _read_row(row: Element, number: int, grid: Grid, merges: list[tuple[int, int, int]]) -> int:
    """Returns how many rows it stands for."""
    rows, column = _count(row, "rows-repeated"), 0
    for element in row:
        if element.tag not in _CELLS or column >= limits.COLUMNS:
            continue
        cell, columns = _cell(element), _count(element, "columns-repeated")
        for paragraph in element.iterfind(f"{_OFFICE}annotation/{_TEXT}p"):
            grid.comment(number, "".join(paragraph.itertext()))
        if cell != EMPTY:
            for down in range(number, number + rows):
                for across in range(column, min(column + columns, limits.COLUMNS)):
                    grid.put(down, across, cell)
                if row.get(f"{_TABLE}visibility", "visible") != "visible":
                    grid.hidden_rows.add(down)
            merges.append((number, number + _count(element, "rows-spanned") - 1, column))
        column += columns
    return rows


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _cell(element: Element) -> Cell:
    kind = element.get(f"{_OFFICE}value-type")
    for space in element.iter(f"{_TEXT}s"):
        space.text = " "
    shown = " ".join("".join(part.itertext()) for part in element.iterfind(f"{_TEXT}p"))
    if shown.startswith(("#", "Err:")):
        return cell_of(shown)
    if kind in ("float", "percentage", "currency"):
        return cell_of(float(element.attrib[f"{_OFFICE}value"]))
    if kind == "date":
        return cell_of(datetime.fromisoformat(element.attrib[f"{_OFFICE}date-value"]))
    if clock := re.match(r"PT(\d+)H(\d+)M", element.get(f"{_OFFICE}time-value", "")):
        return cell_of(time(int(clock[1]) % 24, int(clock[2])))
    if kind is None and element.get(f"{_TABLE}formula") and not len(element):
        return Cell(kind="formula")
    return cell_of(shown)
