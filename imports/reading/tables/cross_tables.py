"""A cross-table: the players down the side and along the top, and a score where two meet."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from imports import limits
from imports.files.sheet import Cell, Line, quote
from imports.reading.drafts import Draft, Setting
from imports.reading.headings import Headings, is_footer
from imports.reading.remarks import read_clauses
from imports.reading.scores import PAIR, is_blank, points_in, starts_with_pair, turned
from imports.vocabulary import Scanner, fold, plain

_SIDES = Scanner("home", "away")
_FILLER = re.compile(r"\W*|a|\W*[xX]+\W*")
_VALUE = re.compile(rf"{PAIR.pattern}|\S+")

# By the rows of its two players.
_Cells = dict[tuple[int, int], Cell]


@dataclass(frozen=True)
class _GridRow:
    line: Line
    name: Cell
    values: list[Cell]
    # Spaces parted its cells, so an empty one leaves no trace.
    loose: bool


@dataclass(frozen=True)
class CrossTable:
    """`order` gives, for each column of scores, the row of its player."""

    header: Line
    rows: list[_GridRow]
    order: list[int]
    # The line under its last row, if that is one more player's and cannot be read as such.
    stray: Line | None


def find_cross_table(lines: list[Line], at: int) -> CrossTable | None:
    """The cross-table whose top row is `lines[at]`, if there is one."""
    header = lines[at]
    labels = header.texts if len(header.filled) > 1 else header.text.split()
    if not 2 <= len(labels) <= limits.COLUMNS or any(
        starts_with_pair(label) and not label[:4].isdigit() for label in labels[1:8] + labels[-1:]
    ):
        return None
    rows: list[_GridRow] = []
    for line in lines[at + 1 : at + 1 + len(labels)]:
        if not (row := _grid_row(line)):
            break
        if not (rows or row.values or len(header.filled) > 1):
            return None
        rows.append(row)
    for count in range(len(rows), max(1, len(rows) - 3), -1):
        names = [plain(row.name.text) for row in rows[:count]]
        order = _order_of(labels, names, plain(header.text))
        scores = any(
            starts_with_pair(c.text) or c.kind == "date" for r in rows[:count] for c in r.values
        )
        cut_short = any(plain(row.name.text) in map(plain, labels) for row in rows[count:])
        if order and not _is_a_player(rows[count - 1], count, labels):
            continue
        if order and scores and len(set(names)) == count and not cut_short:
            spare = [label for label in map(plain, labels) if label not in names]
            below = lines[at + 1 + count : at + 2 + count]
            stray = next((line for line in below if _is_one_more_row(line, count, spare)), None)
            return CrossTable(header, rows[:count], order, stray)
    return None


def _is_a_player(last: _GridRow, number: int, labels: list[str]) -> bool:
    """A word alone that no column is headed with is a heading under the table, and no row."""
    name = plain(last.name.text)
    return any(cell.text for cell in last.values) or any(
        label == str(number) or _abbreviates(label.replace(" ", ""), name)
        for label in map(plain, labels)
    )


def _is_one_more_row(line: Line, place: int, labels: list[str]) -> bool:
    """Whether one of these spare `labels` is its player's, despite a slip in its name or a cell."""
    if not (row := _grid_row(line)):
        scored = any(PAIR.search(text) for text in line.texts[1:])
        return scored and plain(line.texts[0]) in labels and not is_footer(line.texts[0])
    name = plain(row.name.text)
    on_diagonal = [cell.text.lower() for cell in row.values[place : place + 1]] == ["x"]
    alike = get_close_matches(name, labels, cutoff=0.75) or any(
        f" {label} " in f" {name} " or f" {name} " in f" {label} " for label in labels
    )
    return bool(labels and (on_diagonal or alike)) and not is_footer(row.name.text)


def read_cross_table(table: CrossTable, setting: Setting, headings: Headings) -> list[Draft]:
    ledger, size = setting.ledger, len(table.rows)
    ledger.skip(table.header, "the top of a cross-table")
    if table.stray:
        message = "This row does not fit the cross-table. Write its name as it is along the top"
        ledger.refuse(table.stray, f"{message}, and only scores after it.")
    cells: _Cells = {}
    for down, row in enumerate(table.rows):
        values, own = list(row.values), table.order.index(down)
        if row.loose and not (own < len(values) and _FILLER.fullmatch(values[own].text)):
            values.insert(own, Cell())
        if (row.loose and len(values) < size) or (
            own < len(values) and starts_with_pair(values[own].text)
        ):
            ledger.refuse(
                row.line,
                "This row's scores do not line up with the names. Put a dash in each empty cell.",
            )
            continue
        if any(cell.text for cell in values[size:]):
            ledger.pass_over(table.header, "The columns after the cross-table", "they are totals")
        for across, cell in zip(table.order, values, strict=False):
            if across != down and not _FILLER.fullmatch(cell.text) and not is_blank(cell.text):
                cells[down, across] = cell
    if _is_written_twice(table, cells, setting):
        cells = {(a, b): cell for (a, b), cell in cells.items() if a < b or (b, a) not in cells}
    way = _ask_who_is_at_home(table, cells, setting)
    few_twice = sum(len(_meetings_in(cell)) > 1 for cell in cells.values()) * 3 < len(cells)
    heading, drafts = headings.use(), []
    for (down, across), cell in cells.items():
        row = table.rows[down]
        home, away = (row.name, table.rows[across].name)[:: 1 if way == "at_home" else -1]
        meetings = _meetings_in(cell)
        if len(meetings) > 1 and few_twice and not _are_two(row.line, cell, setting):
            meetings = meetings[:1]
        for text in meetings:
            score = Cell(text, cell.kind, cell.address if text == cell.text else "")
            score = turned(score) if way == "row_first" else score
            drafts.append(Draft(row.line, {"home": home, "away": away, "score": score}, heading))
    return drafts


def _meetings_in(cell: Cell) -> list[str]:
    parts = re.split(r" ?[,;/] ?| ", cell.text)
    return parts if len(parts) == 2 and all(map(PAIR.fullmatch, parts)) else [cell.text]


def _are_two(line: Line, cell: Cell, setting: Setting) -> bool:
    message = f"{quote(cell.text)} has two scores, and most cells have one. What is the second?"
    options = {"match": "Another match", "ignore": "Nothing: keep the first score"}
    return setting.ledger.ask(line, ("cell", ""), message, options, retype=True) != "ignore"


def _rows_may_be_away(corner: str) -> bool:
    """A corner names the rows first, as in “Away \\ Home”, unless an arrow says otherwise."""
    sides = [word.meaning for word in _SIDES.scan(corner) if word.meaning in ("home", "away")]
    arrow = re.search("([→►▶>])|[↓▼]", corner)
    return bool(sides) and (sides[0] == "away") != bool(arrow and arrow[1])


def _ask_who_is_at_home(table: CrossTable, cells: _Cells, setting: Setting) -> str:
    corner = table.header.texts[0]
    if not cells or not _rows_may_be_away(corner):
        return "at_home"
    (down, across), first = next(iter(cells.items()))
    row, column = table.rows[down].name.text, table.rows[across].name.text
    options = {
        "row_first": f"{row} is away, and has the first score",
        "home_first": f"{row} is away, and {column} has the first score",
        "at_home": f"{row} is at home, and has the first score",
    }
    message = f"The corner says {quote(corner)}. What is {quote(first.text)} in the row of {row}?"
    about = ("corner", " ".join(word.meaning or "" for word in _SIDES.scan(corner)).strip())
    return setting.ledger.ask(table.header, about, message, options) or "at_home"


def _grid_row(line: Line) -> _GridRow | None:
    worded = [column for column in line.filled[:2] if re.search(r"[^\W\d]", line[column].text)]
    if not worded:
        return None
    if line.split_by == "spaces" or len(line.filled) == 1:
        # The line's own text would have the separators of its empty cells.
        written = line.texts[0] if len(line.filled) == 1 else line.text
        text = re.sub(r"^[0-9]+[.)]? ", "", written[:2000])
        found = list(_VALUE.finditer(fold(text)))
        first = next((m for m in found[1:] if m[1] or _FILLER.fullmatch(m[0])), None)
        name = Cell(text[: first.start()].strip() if first else text)
        values = [
            Cell(text[m.start() : m.end()]) for m in found if first and m.start() >= first.start()
        ]
        row = _GridRow(line, name, values, loose=bool(values))
    else:
        if not all(
            _is_value(line[worded[0] + step]) or line[worded[0] + step].text == line[worded[0]].text
            for step in (1, 2)
        ):
            return None
        cell = line.take(worded[0])
        name = Cell(re.sub(r"^[0-9]+[.)] | ?[*†]+$", "", cell.text), address=cell.address)
        row = _GridRow(
            line, name, [line.take(c) for c in range(worded[0] + 1, len(line.cells))], False
        )
    return row if not row.loose or all(map(_is_value, row.values[:2])) else None


def _is_value(cell: Cell) -> bool:
    text = cell.text
    if _FILLER.fullmatch(text) or is_blank(text) or starts_with_pair(text) or cell.kind == "date":
        return True
    return len(text) < 30 and all(c.status or c.forfeit for c in read_clauses(text))


def _order_of(labels: list[str], names: list[str], whole: str) -> list[int] | None:
    """The top row has the names in any order, or their numbers or abbreviations in the same."""
    in_turn = list(range(len(names)))
    for start in range(min(4, len(labels) - len(names) + 1)):
        window = [plain(label) for label in labels[start : start + len(names)]]
        if sorted(window) == sorted(names):
            return [names.index(label) for label in window]
        fits = [
            label == str(at + 1) or _abbreviates(label.replace(" ", ""), name)
            for at, (label, name) in enumerate(zip(window, names, strict=True))
        ]
        exact = sum(label == name for label, name in zip(window, names, strict=True))
        # Where the others are written out in full, a name that differs is a slip.
        if len(names) > 2 and sum(fits) >= 0.8 * len(names) and exact < len(names) - 1:
            return in_turn
    return in_turn if " ".join(names) in whole else None


def _abbreviates(label: str, name: str) -> bool:
    letters = iter(name)
    return (
        bool(label)
        and any(word[0] == label[0] for word in name.split())
        and all(c in letters for c in label)
    )


def _is_written_twice(table: CrossTable, cells: _Cells, setting: Setting) -> bool:
    """When everyone meets once, each score is often written from both sides."""
    both = [
        (points_in(cell.text), points_in(cells[across, down].text))
        for (down, across), cell in cells.items()
        if down < across and (across, down) in cells
    ]
    scored = [(ours, theirs) for ours, theirs in both if ours and theirs]
    mirrored = sum(ours == theirs[::-1] for ours, theirs in scored)
    same = sum(ours == theirs and ours[0] != ours[1] for ours, theirs in scored)
    if not scored or max(mirrored, same) * 3 < len(scored) * 2:
        return False
    message = (
        "Scores in this cross-table appear on both sides of its diagonal. How many matches is each?"
    )
    options = {"once": "One match, written twice: read the upper half", "twice": "Two matches"}
    if mirrored == len(scored) >= 3 and any(ours[0] != ours[1] for ours, _ in scored):
        setting.ledger.note(
            "The cross-table has each score twice, once from each side. It counts once."
        )
        return True
    return setting.ledger.ask(table.header, ("grid", ""), message, options) != "twice"
