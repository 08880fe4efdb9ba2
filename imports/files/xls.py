"""An old Excel workbook (.xls), through xlrd."""

import io
from typing import Any

import xlrd

from imports.files.grid import Budget, Grid, cell_of
from imports.files.sheet import too_many_cells

# xlrd keeps the empty cells to the left of each value, a sheet at a time.
_MOST_KEPT = 2_000_000


def read_xls(data: bytes) -> list[Grid]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    budget, grids, kept = Budget(), [], 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        grid = Grid(sheet.name, budget, hidden=bool(sheet.visibility))
        kept += sum(map(sheet.row_len, range(sheet.nrows)))
        if kept > _MOST_KEPT:
            raise too_many_cells()
        for row in range(sheet.nrows):
            for column, value in enumerate(sheet.row_values(row)):
                if value != "":
                    kind = sheet.cell_type(row, column)
                    grid.put(row + 1, column, cell_of(_value(value, kind, book.datemode)))
        grid.hidden_rows.update(row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden)
        for (row, _), note in sheet.cell_note_map.items():
            grid.comment(row + 1, note.text)
        for top, below, column, _ in sheet.merged_cells:
            grid.merge(top + 1, below, column)
        book.unload_sheet(index)
        grids.append(grid)
    return grids


def _value(value: Any, kind: int, datemode: int) -> Any:
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "#N/A")
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_DATE and 0 <= value < 1e6:
        moment = xlrd.xldate_as_datetime(value, datemode)
        return moment.time() if value < 1 else moment
    return value
