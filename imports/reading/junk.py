"""Refuses a long text that holds no results from its first lines, as reading it all is slow."""

from dataclasses import replace
from itertools import accumulate

from basics.refusal import Unreadable
from imports.files.sheet import Sheet
from imports.reading.drafts import Setting
from imports.reading.sheets import read_sheets

_LONG = 50_000  # characters
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 100, 30_000


def refuse_junk(sheet: Sheet, setting: Setting) -> None:
    """Raises `Unreadable` if most of the first lines would each be a question of their own."""
    if sum(len(line.spaced) for line in sheet.lines) < _LONG:
        return
    sizes = accumulate(len(line.spaced) for line in sheet.lines[:_SAMPLE_LINES])
    lines = sheet.lines[: max(1, sum(size <= _SAMPLE_CHARACTERS for size in sizes))]
    ledger = setting.ledger.afresh()
    read_sheets([replace(sheet, lines=lines)], replace(setting, ledger=ledger), None, {})
    if len(ledger.questions) * 2 > len(lines) > 2:
        first = min(question.line for question in ledger.questions.values())
        raise Unreadable(
            f"This does not look like a results file: {len(ledger.questions)} of its first "
            f"{len(lines)} lines are neither a match nor a heading, from line {first} on.",
            line=first,
        )
