"""Text as lines of cells: CSV with any separator, aligned columns, or typed lines."""

import csv
import io
import re
from collections import Counter

from basics.refusal import TooLarge, Unreadable
from imports import limits
from imports.files.sheet import Cell, Line, Sheet, tidy, too_many_cells, too_many_lines

_SEPARATORS = "\t;|,"
_RULED = re.compile(r"[\s\-=_*+|:,;~─━═]*")
_ALIGNED = re.compile(r" {2,}")
_CELL_END = re.compile(r" *\t *| {2,}")
# Two spaces may be a slip inside a name. Three are meant.
_GAP = re.compile(r"\s{3,}|\t")


def read_text(text: str) -> Sheet:
    """Raises `TooLarge` past a limit, and `Unreadable` for a quotation that is never closed."""
    separator = None
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n)', text, re.I):
        text = text[declared.end() :]
        separator = declared[1] if declared[1] in _SEPARATORS else None
    raw = text.rstrip().split("\n", 100 * limits.LINES)
    written = [(number, line) for number, line in enumerate(raw, 1) if line.strip(" \t,;")]
    if len(written) > limits.LINES or len(raw) > 100 * limits.LINES:
        raise too_many_lines()
    for number, line in written:
        if len(line) > limits.LINE_LENGTH:
            raise TooLarge(
                f"Line {number} is longer than {limits.LINE_LENGTH:,} characters.", line=number
            )
    separator = separator or _find_separator([line for _, line in written[:200]])
    if sum(map(text.count, [separator] if separator else ["  ", "\t"])) > limits.CELLS:
        raise too_many_cells()
    if separator:
        records = _split(text, separator)
    else:
        records = [(number, _cells_of(line)) for number, line in written]
    lines = [
        _line(number, cells, raw[number - 1], separator)
        for number, cells in records
        if not _RULED.fullmatch("".join(cells))
    ]
    return Sheet([line for line in lines if line.filled], separator=separator)


def retyped(line: Line, text: str, separator: str | None) -> Line:
    """The line as the user has typed it again."""
    text = " ".join(text.splitlines())[: limits.LINE_LENGTH]
    cells = (
        next(csv.reader([text], delimiter=separator), []) if separator else _CELL_END.split(text)
    )
    return _line(line.number, cells, text, separator, line.sheet)


def _cells_of(line: str) -> list[str]:
    """Where tabs divide a line, those before its first word stand for empty cells."""
    return _CELL_END.split(line.strip(" ").rstrip() if "\t" in line.strip() else line.strip())


def _line(
    number: int, cells: list[str], raw: str, separator: str | None, sheet: str | None = None
) -> Line:
    spaced = "\t".join(filter(None, map(tidy, _GAP.split(raw))))
    tidied = [Cell(tidy(cell)) for cell in cells[: limits.COLUMNS]]
    return Line(number, tidied, spaced, "separator" if separator else "spaces", sheet)


def _find_separator(lines: list[str]) -> str | None:
    """The separator that splits the most lines into the same number of cells.

    A comma has to do clearly better than the others, as names, dates and scores hold commas.
    """
    best, most = None, 0.0
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    for separator in _SEPARATORS:
        if best:
            unquoted = [line.replace(", ", " ") for line in unquoted]
        counts = Counter(line.count(separator) for line in unquoted if separator in line)
        agreeing = max(counts.values(), default=0) + counts.total()
        if agreeing > 1.5 * most:
            best, most = separator, agreeing
    aligned = sum(len(_ALIGNED.findall(line.strip())) >= 2 for line in lines)
    return best if most >= aligned else None


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    records: list[tuple[int, list[str]]] = []
    number = 1
    try:
        for cells in reader:
            # A cell may span lines, but one that holds whole rows has lost its closing quote.
            below = [cell.partition("\n")[2] for cell in cells if "\n" in cell]
            if any(
                rest.count(separator) > 2 or re.search(r"\d ?[-:–] ?\d.*\n", rest) for rest in below
            ):
                raise csv.Error
            if any(cells):
                records.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            f"Line {number} opens a quotation mark that is never closed.", line=number
        ) from None
    return records
