"""Reading a tournament's pasted list: a name on each line, and perhaps a home club after it."""

import csv
import re
from collections.abc import Collection

from basics.refusal import TooLarge, Unreadable
from clubs.names import clean_name, name_key
from leagues import limits

_LIST_MARK = re.compile(r"\s*(?:[0-9]{1,3}(?:[.)]\s|\.?\t|[,;])|[-*•]\s)")
_IN_BRACKETS = re.compile(r"([^(]+)\(([^()]+)\)\s*")
_HEADINGS = ("name", "names", "player", "players")
_LONGEST_LINE = 1_000


def read_names(text: str, known: Collection[str] = ()) -> dict[str, str]:
    """Each name with its home club, or "", in the order given.

    A club follows a tab, a semicolon or a comma, or stands in brackets. A line that is a whole name
    in `known`, as `name_key` gives them, is never split. Raises `Unreadable`, naming the line.
    """
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if name_key(line)]
    if len(lines) > limits.ENTRIES + 1:
        raise TooLarge(f"A season holds at most {limits.ENTRIES} players.", field="names")
    clubs, seen = {}, dict[str, int]()
    for number, line in lines:
        try:
            cells = [line] if name_key(line) in known else _cells(line)
            if not cells or (number == lines[0][0] and _is_heading(cells)):
                continue
            if len(cells) > 2:
                raise Unreadable("Give only a name, and perhaps a club.")
            name = clean_name(cells[0])
            if earlier := seen.get(name_key(name)):
                raise Unreadable(
                    f"{name} is on line {earlier} too. Each needs a name of their own."
                )
            seen[name_key(name)] = number
            clubs[name] = clean_name(cells[1], "A club's name") if cells[1:] else ""
        except Unreadable as refusal:
            raise Unreadable(f"Line {number}: {refusal.message}", field="names") from None
    return clubs


def _cells(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise Unreadable("It is too long for a name and a club.")
    if mark := _LIST_MARK.match(line):
        line = line[mark.end() :]
    if "\t" not in line and (bracketed := _IN_BRACKETS.fullmatch(line)):
        return list(bracketed.groups())
    delimiter = next((each for each in "\t;" if each in line), ",")
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    while cells and not name_key(cells[-1]):
        cells.pop()
    return cells


def _is_heading(cells: list[str]) -> bool:
    return any(name_key(cell) in _HEADINGS for cell in cells[:2])
