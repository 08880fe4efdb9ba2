"""The sheets of a workbook: .xlsx, .xls or .ods, told apart by their bytes."""

import io
import zipfile

from basics.refusal import Refusal, TooLarge, Unreadable
from imports import limits
from imports.files.ods import read_ods
from imports.files.sheet import Sheet
from imports.files.xls import read_xls
from imports.files.xlsx import read_xlsx

_SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as CSV."
_OLD_EXCEL, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"%PDF-"):
        raise Unreadable("This is a PDF. Copy its results and paste them, or send the spreadsheet.")
    return data.startswith((_OLD_EXCEL, _ZIP))


def read_workbook(data: bytes) -> list[Sheet]:
    """Every sheet that holds anything. Raises `TooLarge` or `Unreadable`."""
    old = data.startswith(_OLD_EXCEL)
    try:
        if old:
            grids = read_xls(data)
        else:
            parts = _unpack(data)
            grids = read_ods(parts["content.xml"]) if "content.xml" in parts else read_xlsx(parts)
    except Refusal:
        raise
    except Exception:  # The libraries let any error of their zip and XML readers through.
        what = "old Excel file is damaged or has a password" if old else "workbook is damaged"
        raise Unreadable(f"This {what}, or is not a spreadsheet. {_SAVE_AGAIN}") from None
    return [grid.sheet() for grid in grids if grid.rows]


def _unpack(data: bytes) -> dict[str, bytes]:
    """Refuses a zip bomb by its declared sizes, which `zipfile` never reads past."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise TooLarge(
                f"A workbook may unpack to at most {limits.UNPACKED_BYTES // 2**20} MB. "
                "Save just the results as CSV."
            )
        return {name: archive.read(name) for name in archive.namelist()}
