"""Downloads that a spreadsheet opens, in which nothing a user typed can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Leading apostrophes are guarded too, so that the guard can always be taken off again.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")

Rows = Iterable[Sequence[Any]]


def safe_cell(value: Any) -> Any:
    """Put an apostrophe before text that would run as a formula. Other values are unchanged."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def plain_cell(text: str) -> str:
    """Remove the apostrophe that `safe_cell` added, if it did."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def splits_a_cell(value: Any) -> bool:
    """Whether, unquoted, it would begin a new cell where the list separator is a semicolon."""
    return isinstance(value, str) and (";" in value or "\t" in value)


def csv_bytes(rows: Rows) -> bytes:
    """Return `rows` as CSV, with a byte-order mark for Excel. `None` is an empty cell."""
    out = io.StringIO()
    plain, quoted = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [safe_cell(value) for value in row]
        (quoted if any(map(splits_a_cell, cells)) else plain).writerow(cells)
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each title. The first row of each is its header."""
    # Imported here because openpyxl takes a quarter of a second to load.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        widths: dict[int, int] = {}
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(line, column)
                if isinstance(value, str):
                    cell.value = safe_cell(ILLEGAL_CHARACTERS_RE.sub("", value))
                    # As text, a score of 12.10 or 3-1 also survives being edited.
                    cell.data_type, cell.number_format = "s", "@"
                else:
                    cell.value = value
                if line == 1:
                    cell.font = Font(bold=True)
                widths[column] = max(widths.get(column, 0), len(str(value)))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width, 40) + 3
        sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header that has a browser save a response as a file. `name` may be any text."""
    filename = f"{slugify(name, allow_unicode=True)[:80] or 'flickroll'}.{extension}"
    return {"Content-Disposition": str(content_disposition_header(True, filename))}


def download(content: bytes | str, content_type: str, name: str, extension: str) -> HttpResponse:
    """Return a response that the browser saves as a file. `name` may be any text."""
    return HttpResponse(content, content_type, headers=attachment(name, extension))


def csv_download(name: str, rows: Rows) -> HttpResponse:
    return download(csv_bytes(rows), "text/csv; charset=utf-8", name, "csv")


def xlsx_download(name: str, sheets: Mapping[str, Rows]) -> HttpResponse:
    return download(xlsx_bytes(sheets), XLSX, name, "xlsx")
