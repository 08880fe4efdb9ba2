"""An .xlsx workbook. openpyxl gives the values; what its streaming reader drops is found here."""

import io
import posixpath
import re
import warnings
import zipfile
from typing import Any

from defusedxml.ElementTree import fromstring

from imports import limits
from imports.files.grid import Budget, Grid, cell_of
from imports.files.sheet import Cell, too_many_cells

_LAST_ROW = 1_048_576
# A strict workbook differs from the usual kind in its namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# Formatting a whole row or column stores each of its empty cells.
_ONLY_FORMATTED = re.compile(rb'<(?:\w+:)?(?:c|row) r="[^<>]*/>')
_CELL = re.compile(rb"<(?:\w+:)?c[ />]")
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^<>]*hidden="(?:1|true)")[^<>]*?\br="(\d+)"')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_TAGS_A_CELL, _TAGS_OF_STYLES = 6, 200_000


def read_xlsx(parts: dict[str, bytes]) -> list[Grid]:
    """`parts` are the archive's files by name."""
    # Imported here because openpyxl takes a quarter of a second to load.
    from openpyxl import load_workbook

    parts = {
        name: _ONLY_FORMATTED.sub(b"", _STRICT.sub(_USUAL, part))
        for name, part in parts.items()
        if name.endswith((".xml", ".rels"))
    }
    _check_size(parts)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    budget, paths, grids = Budget(), _sheet_paths(parts), []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            grids.append(Grid(sheet.title, budget, hidden=sheet.sheet_state != "visible"))
            _read_values(sheet, grids[-1])
            _read_markup(parts.get(paths[sheet.title], b""), grids[-1])
            _read_comments(parts, paths[sheet.title], grids[-1])
    return grids


def _check_size(parts: dict[str, bytes]) -> None:
    """openpyxl builds a whole row, and every style, before it gives the first value."""
    tags = sum(part.count(b"<") for part in parts.values())
    styles = parts.get("xl/styles.xml", b"").count(b"<")
    if tags > _TAGS_A_CELL * limits.CELLS or styles > _TAGS_OF_STYLES:
        raise too_many_cells()
    if (
        sum(len(_CELL.findall(part)) for name, part in parts.items() if "calc" not in name)
        > limits.CELLS
    ):
        raise too_many_cells()


def _sheet_paths(parts: dict[str, bytes]) -> dict[str, str]:
    links = {
        link.get("Id"): link.get("Target", "").removeprefix("/").removeprefix("xl/")
        for link in fromstring(parts["xl/_rels/workbook.xml.rels"])
    }
    return {
        sheet.get("name", ""): f"xl/{links[value]}"
        for sheet in fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _read_values(sheet: Any, grid: Grid) -> None:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    gap = None
    rows = sheet.iter_rows(max_row=_LAST_ROW, max_col=limits.COLUMNS, values_only=True)
    for number, row in enumerate(rows, 1):
        if row is gap or row.count(None) == len(row):
            gap = row
            continue
        for column, value in enumerate(row):
            if value is not None:
                grid.put(number, column, cell_of(value))


def _read_markup(source: bytes, grid: Grid) -> None:
    from openpyxl.utils import column_index_from_string as index_of

    grid.hidden_rows.update(map(int, _HIDDEN_ROW.findall(source)))
    for letters, row in _UNCALCULATED.findall(source):
        grid.put(int(row), index_of(letters.decode()) - 1, Cell(kind="formula"))
    for letters, top, bottom in _MERGED.findall(source):
        grid.merge(int(top), int(bottom), index_of(letters.decode()) - 1)


def _read_comments(parts: dict[str, bytes], path: str, grid: Grid) -> None:
    folder, name = posixpath.split(path)
    links = fromstring(parts.get(f"{folder}/_rels/{name}.rels", b"<none/>"))
    link = next((each for each in links if each.get("Type", "").endswith("/comments")), None)
    if link is not None:
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        for comment in fromstring(parts.pop(target, b"<none/>")).iterfind(".//{*}comment"):
            row = int(re.sub("[^0-9]", "", comment.get("ref", "")) or 0)
            grid.comment(row, "".join(comment.itertext()))
