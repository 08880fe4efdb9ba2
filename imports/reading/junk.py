"""Refuses a long text that holds no results from a few of its lines, as reading it all is slow."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

from basics.refusal import Unreadable
from imports.files.sheet import Line, Sheet
from imports.reading.drafts import Setting
from imports.reading.sheets import read_sheets
from imports.reading.tables.column_headings import kind_of
from imports.reading.tables.cross_tables import find_cross_table

_LONG = 50_000  # characters
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 100, 30_000


def refuse_junk(sheet: Sheet, setting: Setting) -> None:
    """Raises `Unreadable` if the lines at the start, or those from the middle on, are no results.

    They are not if most would each be a question, or if they have no column worth mapping.
    """
    if sum(len(line.spaced) for line in sheet.lines) < _LONG:
        return
    if any(find_cross_table(sheet.lines, at) for at in range(min(5, len(sheet.lines)))):
        return
    for start in (0, len(sheet.lines) // 2):
        lines = sheet.lines[start : start + _SAMPLE_LINES]
        sizes = accumulate(len(line.spaced) for line in lines)
        lines = lines[: max(1, sum(size <= _SAMPLE_CHARACTERS for size in sizes))]
        ledger = setting.ledger.afresh()
        sample = replace(sheet, lines=lines)
        (read,) = read_sheets([sample], replace(setting, ledger=ledger), None, {})
        unread = min(len(ledger.questions), len(lines))
        if read.reader.needs_mapping and not _may_be_a_table(lines):
            unread = len(lines)
        if unread * 2 > len(lines) > 2 and not (start and _may_be_a_table(lines)):
            first = min(problem.line for problem in ledger.problems)
            which = (
                f"{len(lines)} lines in its middle" if start else f"its first {len(lines)} lines"
            )
            raise Unreadable(
                f"This does not look like a results file: {unread} of {which} are neither a "
                f"match nor a heading, from line {first} on.",
                line=first,
            )


def _may_be_a_table(lines: list[Line]) -> bool:
    """Whether some column has words, and another has scores, dates or values that recur."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    for line in lines:
        for column in line.filled:
            columns[column].append(line[column].text)
    full = [texts for texts in columns.values() if len(texts) * 2 > len(lines)]
    worded = any(any(map(str.isalpha, texts[-1] + texts[len(texts) // 2])) for texts in full)
    return worded and any(
        len(set(texts)) * 4 <= len(texts) * 3
        or sum(kind_of(text) in ("number", "pair", "date") for text in texts[-10:]) > 7
        for texts in full
    )
