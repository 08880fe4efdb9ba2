"""Lines typed or pasted as “Ada 2-1 Bram”, turned into the cells of a table."""

import re

from imports import words
from imports.dates import DATE
from imports.scores import DASH, REMARK, SIDE
from imports.sheet import Cell, Line

ROLES = {"date": 0, "home": 1, "away": 2, "score": 3}

# The forms below try every split of a line, so one far longer than any match is not tried.
_LONGEST, _MOST_WORDS = 300, 30
_VERSUS = r"(?:vs?\.?|versus|[-–—])"
_VERB = r"(?:def\.?|defeated|d\.?|beat|bt|lost to|def\.? by|drew(?: with)?)"
_HOME, _AWAY = r"(?P<home>.+?)", r"(?P<away>.+?)"
_FIRST, _SECOND = rf"(?P<first>{SIDE})", rf"(?P<second>{SIDE})"
_REMARK = rf"(?P<remark>{REMARK})"
_FORMS = [
    re.compile(form, re.I | re.A)
    for form in (
        rf"{_HOME} {_VERSUS} {_AWAY}[:,]? {_FIRST} ?{DASH} ?{_SECOND}{_REMARK}",
        rf"{_HOME},? {_FIRST} ?{DASH} ?{_SECOND}(?P<early>{REMARK}),? {_AWAY}{_REMARK}",
        rf"{_HOME} {_FIRST}(?:,| {_VERB}| [-–—]) {_AWAY} {_SECOND}{_REMARK}",
        rf"(?P<home>\D+) {_FIRST} (?!{_VERSUS} )(?P<away>\D+) {_SECOND}{_REMARK}",
        rf"{_HOME} (?P<status>p ?- ?p|[ha]-w) {_AWAY}",
        rf"{_HOME} (?:vs?\.?|versus) {_AWAY}(?:,? \((?P<status>[a-z ]+)\))?",
    )
]
_LISTED = re.compile(r"(?:[-*•]|\d{1,3}[.)]) (?=\D)")
_BYE = re.compile(r"bye:? .+|.+ (?:has a bye|bye|\(bye\)|rests)", re.I)
_YEARS = re.compile(r"(?:19|20)\d\d ?[-–/] ?\d\d")


def as_cells(line: Line) -> Line | None:
    """The line with a cell for each of `ROLES`, or `None` if it is not a match."""
    text = line.text.strip('",; ')
    if len(text) > _LONGEST or text.count(" ") >= _MOST_WORDS:
        return None
    when = ""
    if dated := DATE.match(text) or re.search(
        rf"(?<=[ (]){DATE.pattern}(?=\)?$)", text, DATE.flags
    ):
        when = dated[0]
        before, after = (
            text[: dated.start()].removesuffix("("),
            text[dated.end() :].removeprefix(")"),
        )
        text = f"{before}{after}".strip(",;:-– ")
    if listed := _LISTED.match(text):
        text = text[listed.end() :]
    if _YEARS.search(text):
        return None
    for form in _FORMS:
        if found := form.fullmatch(text):
            parts = {name: value for name, value in found.groupdict().items() if value}
            score = parts.get("status", "")
            if "first" in parts:
                remark = parts.get("early", "") + parts.get("remark", "")
                score = f"{parts['first']}-{parts['second']}{remark}"
            elif re.search(r"\d ?[-–:] ?\w*$", parts["away"]):
                return None
            cells = [when, parts["home"], parts["away"], score]
            return Line(line.number, [Cell(cell) for cell in cells], line.text)
    if _BYE.fullmatch(text) and not words.is_footer(text):
        return Line(line.number, [Cell(), Cell(text), Cell("Bye")], line.text)
    return None
