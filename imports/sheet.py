"""A file as lines of cells, before anything is known about what they mean."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from basics.decoding import decode, guess_note
from basics.refusal import TooLarge, Unreadable
from imports import limits

_SEPARATORS = "\t;|,"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_RULED = re.compile(r"[\s\-=_*+|:,;]*")
_WIDE_NUMBER = re.compile(r"[\d\W]+")
_ALIGNED = re.compile(r" {2,}")


@dataclass(frozen=True, slots=True)
class Cell:
    """`kind` is how a workbook stored it, which tells what a spreadsheet may have done to it."""

    text: str = ""
    kind: Literal["text", "number", "date", "formula", "answer"] = "text"


@dataclass(frozen=True, slots=True)
class Line:
    """`delimited` is true where a separator, not a workbook, said where each cell ends."""

    number: int
    cells: list[Cell]
    text: str
    delimited: bool = True

    def __getitem__(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else Cell()

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]


@dataclass(frozen=True, slots=True)
class Sheet:
    """The lines that are not empty. Only a workbook's sheet has a `title`."""

    lines: list[Line]
    title: str | None = None
    notes: list[str] = field(default_factory=list)


def tidy(text: str) -> str:
    # Full-width digits become plain ones, but a name keeps its own letters.
    form: Literal["NFC", "NFKC"] = "NFKC" if _WIDE_NUMBER.fullmatch(text) else "NFC"
    return " ".join(unicodedata.normalize(form, text).translate(_INVISIBLE).split())


def quote(text: str) -> str:
    return f"“{text[:50]}…”" if len(text) > 50 else f"“{text}”"


def column_letter(column: int) -> str:
    """Column 0 is A and column 26 is AA, as in a spreadsheet."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def too_many_lines() -> TooLarge:
    return TooLarge(f"A results file may have at most {limits.LINES:,} lines.")


def read_text(data: bytes) -> Sheet:
    text, guessed = decode(data)
    notes = [f"{guess_note(guessed)} Check the accents."] if guessed else []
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
    if sum(line.count(separator or "  ") for _, line in written) > limits.CELLS:
        raise TooLarge(f"A results file may have at most {limits.CELLS:,} cells.")
    if separator:
        records = _split(text, separator)
    else:
        records = [(number, _ALIGNED.split(line.strip())) for number, line in written]
    lines = [
        Line(number, [Cell(tidy(cell)) for cell in cells[: limits.COLUMNS]], tidy(raw[number - 1]))
        for number, cells in records
        if not _RULED.fullmatch("".join(cells))
    ]
    return Sheet([line for line in lines if line.filled], notes=notes)


def _find_separator(lines: list[str]) -> str | None:
    """The separator that splits the most lines into the same number of cells.

    A comma has to do clearly better than the others, as names, dates and scores hold commas.
    """
    best, most = None, 0.0
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    for separator in _SEPARATORS:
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
            if any("\n" in cell and cell.partition("\n")[2].count(separator) > 2 for cell in cells):
                raise csv.Error
            if any(cells):
                records.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            f"Line {number} opens a quotation mark that is never closed.", line=number
        ) from None
    return records
