"""Tells matches from the titles, headings, totals and notes around them."""

import re

from basics.sides import SIDES
from imports import typed, words
from imports.dates import DATE
from imports.rows import NoMatch, RowReader
from imports.scores import BadCell
from imports.sheet import Line, quote

_SCORE_LIKE = re.compile(r"(?<![\d/-])\d{1,3} ?[-–—:,;] ?\w{1,3}\b(?![/-])|\s[-–]\d|\d[-–]\s")
_AS_TYPED = "Write it as “Ada 2-1 Bram”, or begin a remark with “# ”."


def sift(line: Line, header: Line | None, reader: RowReader, *, begun: bool) -> None:
    """Raise `NoMatch` for a line that is plainly no match, and `BadCell` for a misshapen one.

    `begun` says that a match has come before, so that this line cannot be a title.
    """
    filled, roles = line.filled, reader.roles
    if not filled:
        raise NoMatch("an empty line")
    first = line[filled[0]].text
    names = [line[roles[side]].text.casefold() for side in SIDES]
    if header and all(line[c].text.casefold() == header[c].text.casefold() for c in roles.values()):
        raise NoMatch("the header again")
    if len(filled) == 1:
        _take_heading(first, reader)
    if first.startswith(("# ", "//")) or (words.is_footer(first) and not all(map(_worded, names))):
        raise NoMatch("a note or a total")
    if len(filled) == 1 and not words.is_bye(first):
        as_typed = roles is typed.ROLES
        if (as_typed and begun) or _SCORE_LIKE.search(DATE.sub("", first)):
            hint = _AS_TYPED if as_typed else "Check its separators."
            raise BadCell("", f"{quote(first)} cannot be read as a match. {hint}")
        lone_name = filled[0] in (roles["home"], roles["away"]) and len(first.split()) < 4
        if not (lone_name and header):
            raise NoMatch("a title or a note")
    # A separator inside an unquoted cell pushes the last score out beyond the header.
    beyond = header and line.delimited and filled[-1] >= len(header.cells)
    if beyond and filled[-1] not in roles.values() and not _worded(line[filled[-1]].text):
        raise BadCell(
            "", "This line has more cells than the header. Put quotes round any that has a comma."
        )


def _take_heading(text: str, reader: RowReader) -> None:
    """A date or a round on a line of its own applies to the matches below it."""
    text = text.strip(":#*=-[] ")
    dated = DATE.search(text)
    rest = DATE.sub("", text).strip(":,-–() ")
    if rest and not words.is_round_heading(rest):
        return
    if dated and (reader.roles is typed.ROLES or "date" not in reader.roles):
        reader.dated, reader.date_used = dated[0], False
    elif reader.date_used:
        # One round's date does not run on into the next.
        reader.dated = ""
    reader.heading = rest or reader.heading
    raise NoMatch("a heading")


def _worded(text: str) -> bool:
    return any(char.isalpha() for char in text)
