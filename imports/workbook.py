"""The sheets of an XLSX workbook, read within limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from basics.refusal import Refusal, TooLarge, Unreadable
from imports import limits
from imports.sheet import Cell, Line, Sheet, tidy, too_many_lines

_SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as CSV."
_LAST_ROW = 1_048_576
_EMPTY = Cell()
_UNCALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

_Rows = dict[int, tuple[Any, ...]]


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"This is an old Excel file (.xls) or has a password. {_SAVE_AGAIN}")
    if data.startswith(b"%PDF-"):
        raise Unreadable("This is a PDF. Copy its results and paste them, or send the spreadsheet.")
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[Sheet]:
    """Every visible sheet that holds anything."""
    try:
        uncalculated = _check_archive(data)
        values = _load(data, formulas=False)
        formulas = _load(data, formulas=True) if uncalculated else values
    except Refusal:
        raise
    except Exception:  # openpyxl lets any error of its zip and XML readers through.
        raise Unreadable(f"This workbook is damaged, or is not one. {_SAVE_AGAIN}") from None
    sheets = []
    for title, rows in formulas.items():
        lines = []
        for number, written in rows.items():
            saved = values[title].get(number, ())
            cells = [
                _cell(saved[column] if column < len(saved) else None, formula)
                for column, formula in enumerate(written)
            ]
            if text := " ".join(cell.text for cell in cells if cell.text):
                lines.append(Line(number, cells, text, delimited=False))
        if lines:
            sheets.append(Sheet(lines, tidy(title)))
    return sheets


def _check_archive(data: bytes) -> bool:
    """Refuse a zip bomb by its declared sizes, which `zipfile` never reads past.

    Returns whether a formula was saved without its value, as programs other than spreadsheets do.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise TooLarge(
                f"A workbook may unpack to at most {limits.UNPACKED_BYTES // 2**20} MB. "
                "Save just the results as CSV."
            )
        names = archive.namelist()
        if "content.xml" in names:
            raise Unreadable(f"This is an OpenDocument file. {_SAVE_AGAIN}")
        sheets = [name for name in names if name.startswith("xl/worksheets/sheet")]
        if len(sheets) > limits.SHEETS:
            raise TooLarge(f"A workbook may have at most {limits.SHEETS} sheets.")
        return any(_UNCALCULATED.search(archive.read(name)) for name in sheets)


def _load(data: bytes, *, formulas: bool) -> dict[str, _Rows]:
    # Imported here because openpyxl takes a quarter of a second to load.
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return {sheet.title: dict(_rows(sheet)) for sheet in shown}


def _rows(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    count, gap = 0, None
    rows = sheet.iter_rows(max_row=_LAST_ROW, max_col=limits.COLUMNS, values_only=True)
    for number, row in enumerate(rows, 1):
        if row is gap or row.count(None) == len(row):
            gap = row
            continue
        count += 1
        if count > limits.LINES:
            raise too_many_lines()
        last = max(column for column, value in enumerate(row) if value is not None)
        yield number, row[: last + 1]


def _cell(value: Any, formula: Any) -> Cell:
    if value is None:
        return _EMPTY if formula is None else Cell(kind="formula")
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
