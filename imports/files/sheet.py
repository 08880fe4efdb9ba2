"""A file as lines of cells, before anything is known about what they mean."""

import html
import re
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from basics.refusal import TooLarge
from imports import limits

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_PLAIN = re.compile(r"[^&*_`'<\[\x80-\xbf\u0180-\U0010ffff]*")
_WIDE_NUMBER = re.compile(r"[\d\W]+")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,3}|`|''')(?=[^\s*_])([^*_`]{1,200}?)(?<=\S)\1(?![\w*])"
)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|apos|[nm]dash|[A-Za-z](?:acute|grave|uml|tilde)|#39);")
_TAG = re.compile(r"</?(?:b|i|u|strong|em)>|\[/?[biu]\]", re.I)


@dataclass(frozen=True, slots=True)
class Cell:
    """`kind` is how a workbook stored it, which tells what a spreadsheet may have done to it.

    `address`, such as D5, is set once the cell is taken for a match, so that it can be mended.
    """

    text: str = ""
    kind: Literal["text", "number", "date", "formula", "answer"] = "text"
    address: str = ""


EMPTY = Cell()


@dataclass(frozen=True, slots=True)
class Line:
    """`spaced` is the text with a tab wherever the writer left a wide gap.

    `split_by` says what ended each cell. `sheet` is set when several sheets are read together.
    """

    number: int
    cells: list[Cell]
    spaced: str
    split_by: Literal["separator", "spaces", "workbook"] = "separator"
    sheet: str | None = None
    filled: list[int] = field(init=False)

    def __post_init__(self) -> None:
        filled = [column for column, cell in enumerate(self.cells) if cell.text]
        object.__setattr__(self, "filled", filled)

    def __getitem__(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else EMPTY

    @property
    def text(self) -> str:
        return " ".join(self.spaced.split())

    @property
    def texts(self) -> list[str]:
        return [self.cells[column].text for column in self.filled]

    def address(self, column: int | None = None) -> str:
        """Such as D5, or 5 for the whole line. Among several sheets, `Round 2!D5`."""
        place = f"{'' if column is None else column_letter(column)}{self.number}"
        return f"{self.sheet}!{place}" if self.sheet else place

    def take(self, column: int) -> Cell:
        cell = self[column]
        return Cell(cell.text, cell.kind, self.address(column))

    def only(self, columns: Container[int]) -> "Line":
        """The line with every other column emptied."""
        cells = [cell if index in columns else EMPTY for index, cell in enumerate(self.cells)]
        return replace(self, cells=cells, spaced=joined(cells))


@dataclass(frozen=True, slots=True)
class Sheet:
    """The lines that are not empty. Only a workbook's sheet has a `title`."""

    lines: list[Line]
    title: str | None = None
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    separator: str | None = None
    # The comments on its cells, by row.
    comments: dict[int, str] = field(default_factory=dict)


def tidy(text: str) -> str:
    """One Unicode form and single spaces, without a chat's or a web page's markup."""
    if _PLAIN.fullmatch(text):
        return " ".join(text.split())
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    # Full-width digits become plain ones, but a name keeps its own letters.
    form: Literal["NFC", "NFKC"] = "NFKC" if _WIDE_NUMBER.fullmatch(text) else "NFC"
    text = " ".join(unicodedata.normalize(form, text).translate(_INVISIBLE).split())
    return _EMPHASIS.sub(r"\2", _TAG.sub("", text)).strip()


def joined(cells: Iterable[Cell]) -> str:
    return "\t".join(cell.text for cell in cells if cell.text)


def quote(text: str) -> str:
    return f"“{text[:50]}…”" if len(text) > 50 else f"“{text}”"


def column_letter(column: int) -> str:
    """Column 0 is A and column 26 is AA, as in a spreadsheet."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def too_many_lines() -> TooLarge:
    return TooLarge(f"A results file may have at most {limits.LINES:,} lines.")


def too_many_cells() -> TooLarge:
    return TooLarge(
        f"A results file may have at most {limits.CELLS:,} cells. Save just the results as CSV."
    )
