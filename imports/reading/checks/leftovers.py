"""The last check: no line that was passed over may look like a result of this file's players."""

import re

from imports.files.sheet import Line, quote
from imports.reading.dates import split_date
from imports.reading.drafts import Draft, Row
from imports.reading.headings import is_comment, split_heading
from imports.reading.ledger import Ledger
from imports.reading.remarks import amends, scores_in
from imports.reading.scores import PAIR
from imports.reading.typed.line import read_typed
from imports.reading.typed.lines import names_in
from imports.vocabulary import mentions, plain

NOTHING = "no players and no score"

# Lines that were passed over for what they are not.
_UNEXPLAINED = (NOTHING, "a title", "a note", "a title or a note", "a note or a total")


def check_leftovers(
    lines: list[Line], drafts: list[Draft], rows: list[Row], ledger: Ledger
) -> None:
    """Lists each line that no reader took up, and asks about any that may hold a match."""
    used = {(draft.line.sheet, draft.line.number) for draft in drafts}
    used |= {(each.sheet, each.line) for each in ledger.bad_lines}
    used |= {(each.sheet, number) for each in ledger.questions.values() for number in each.lines}
    reasons = {(each.sheet, each.line): each.reason for each in ledger.skipped}
    cast = {plain(name) for row in rows for name in (row.home, row.away)}
    sides = {
        (line.sheet, line.number)
        for line in lines
        if reasons.get((line.sheet, line.number)) == "a heading" and _is_a_side(line, cast)
    }
    for line in lines:
        place = (line.sheet, line.number)
        if place in used:
            continue
        if place not in reasons:
            ledger.skip(line, NOTHING)
        if reasons.get(place, NOTHING) in _UNEXPLAINED:
            _ask_about(line, cast, ledger)
        elif place in sides:
            # “May 2” alone is a date, though May plays. Beside another such line it may be a side.
            paired = sides & {(line.sheet, line.number - 1), (line.sheet, line.number + 1)}
            if paired or split_heading(line.texts[0])[1]:
                _ask_about_side(line, ledger)


def _is_a_side(line: Line, cast: set[str]) -> bool:
    name, _, score = plain(line.texts[0]).rpartition(" ")
    return name in cast and bool(re.fullmatch("[0-9]{1,3}", score))


def _ask_about_side(line: Line, ledger: Ledger) -> None:
    message = (
        f"{quote(line.text)} reads as a heading, but names a player and a score. "
        "If it is half of a match, write that on one line, as “Ada 2-1 Bram”."
    )
    ledger.ask(line, ("side", line.text), message, {"heading": "It is a heading"}, retype=True)


def _ask_about(line: Line, cast: set[str], ledger: Ledger) -> None:
    text, likely = " ".join(line.texts), None
    scores = [pair for pair in scores_in(text) if len(pair[0]) != 4]
    if (scores and amends(text)) or mentions(text, "doubted"):
        message = f"{quote(line.text)} may correct a result. If so, mend that result's line."
    elif _may_be_a_result(line, cast):
        message = f"{quote(line.text)} names a player and a score, but cannot be read as a match."
        # Its writer has marked it as no result.
        likely = "note" if is_comment(text) else None
    else:
        return
    options = {"note": "It is a note: pass over it"}
    ledger.ask(line, ("leftover", line.text), message, options, retype=True, likely=likely)


def _may_be_a_result(line: Line, cast: set[str]) -> bool:
    text = " ".join(line.texts)[:300]
    day, rest = split_date(text)
    text = rest if rest and re.search("[0-9]{4}", day) else text
    named, numbers = names_in(text, cast), re.findall(r"(?<![\w.])[0-9]{1,3}(?![\w])", text)
    if named > 1:
        return len(numbers) > 1
    if named and len(line.filled) > 1 and any(_is_a_result(cell, cast) for cell in line.texts):
        return True
    # One name with many figures is a line of a table.
    name, _, score = plain(line.texts[0] if len(line.filled) > 1 else text).rpartition(" ")
    side = name in cast and score in numbers
    return named == 1 and (side or (len(numbers) < 4 and bool(PAIR.search(text))))


def _is_a_result(cell: str, cast: set[str]) -> bool:
    """Whether one cell holds a whole result, whatever figures stand beside it."""
    match = read_typed(cell[:300], lambda name: plain(name) in cast)
    return bool(match and match.score and cast & {plain(match.home), plain(match.away)})
