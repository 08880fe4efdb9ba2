"""A draft as a row: its names, its date and its outcome."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache

from basics import limits as game_limits
from basics.decoding import ENCODINGS
from basics.refusal import Unreadable
from basics.sides import SIDES
from imports.files.sheet import Cell, quote, tidy
from imports.reading.dates import read_time, split_date
from imports.reading.drafts import Draft, Found, Remark, Row
from imports.reading.labels import read_label
from imports.reading.ledger import Ledger, Problem
from imports.reading.outcomes import NoMatch, OutcomeReader
from imports.reading.remarks import status_in
from imports.reading.scores import PAIR, BadCell, ScoreReader, is_blank
from imports.reading.years import Calendar
from imports.vocabulary import plain, says
from web.spreadsheets import plain_cell

_NOT_SCORES = ("date", "time", "round", "stage", "group", "status", "ground", *SIDES)
# Latin, or else Greek and Cyrillic.
_ONE_SCRIPT = re.compile(r"[ -~À-ſȘ-ț’]+|[ -@Ά-џ]+")


def apply_answers(draft: Draft, ledger: Ledger) -> None:
    """Puts in the cells that the user has typed again, and parts a date from its trimmings."""
    if "date" not in draft.cells or not draft["date"].text:
        address = draft["date"].address or draft.heading.date.address
        draft.cells["date"] = Cell(draft.heading.date.text, draft["date"].kind, address)
    for role, cell in draft.cells.items():
        if cell.address in ledger.answers:
            draft.cells[role] = Cell(tidy(ledger.answers[cell.address]), "answer", cell.address)
    cell = draft["date"]
    day, rest = split_date(cell.text)
    if rest and not is_blank(rest):
        if PAIR.search(rest) or any(word.isdigit() for word in rest.split()):
            return
        draft.cells["date"] = Cell(day, cell.kind, cell.address)
        # “(W12)” beside a date is the week of the year, and no round.
        if read_label(rest).round is None:
            draft.remarks.append(Remark(rest, free=True))
    elif rest:
        draft.cells["date"] = Cell(day, cell.kind, cell.address)


@dataclass(frozen=True)
class RowReader:
    scores: ScoreReader
    calendar: Calendar
    ledger: Ledger

    def read(self, draft: Draft) -> Found | None:
        """`None` for a line with no match and for a bad one, which go in the ledger."""
        line = draft.line
        try:
            return self._read(draft)
        except NoMatch as what:
            self.ledger.skip(line, str(what))
        except BadCell as bad:
            if not (cell := draft[bad.role]).address:
                self.ledger.refuse(line, bad.message)
                return None
            problem = Problem(line.number, bad.message, cell.address, cell.text[:200], bad.choices)
            problem.labels, problem.sheet = bad.choices, line.sheet
            self.ledger.bad_lines.append(problem)
        return None

    def _read(self, draft: Draft) -> Found:
        names = [draft[side].text for side in SIDES]
        scored = [cell for role, cell in draft.cells.items() if role not in _NOT_SCORES]
        if any(says(text, "bye") for text in (*names, draft["score"].text, draft["status"].text)):
            raise NoMatch("a bye")
        for role, cell in draft.cells.items():
            if cell.kind == "formula":
                raise BadCell(
                    role, "This formula has no saved value. Open the workbook and save it again."
                )
        unplayed = all(is_blank(cell.text) for cell in scored)
        if unplayed and (not any(names) or (all(names) and any(map(_is_undecided, names)))):
            raise NoMatch("a match whose players are not named")
        home, away = (_name(side, draft[side].text, draft[side].kind) for side in SIDES)
        day, clock = self._when(draft, unplayed=unplayed)
        outcome = OutcomeReader(draft, self.scores, self.ledger)
        status = outcome.read()
        row = Row(draft.line.number, home, away, status, outcome.score, day, clock)
        row.shootout, row.sheet = outcome.shootout, draft.line.sheet
        return Found(row, draft, outcome.labels)

    def _when(self, draft: Draft, *, unplayed: bool) -> tuple[date | None, time | None]:
        text, role = draft["date"].text, "date"
        for said in (text, draft["time"].text):
            if said[:1].isalpha() and status_in(said) in ("postponed", "cancelled") and unplayed:
                draft.remarks.append(Remark(said))
        if is_blank(text) or (text[0].isalpha() and status_in(text)):
            return None, None
        try:
            day, clock = self.calendar.read(text)
            role = "time"
            return day, clock or read_time(draft["time"].text)
        except Unreadable as refusal:
            raise BadCell(role, refusal.message) from None


def _is_undecided(name: str) -> bool:
    """A stand-in for whoever gets there: “TBC”, “?” or “Winner SF1”."""
    first, _, rest = name.partition(" ")
    if says(first, "winner", "loser") and (read_label(rest).places or rest[-1:].isdigit()):
        return True
    return name.isascii() and name[0] != "#" and plain(name) in ("", "n a", "tba", "tbc", "tbd")


def _is_garbled(name: str) -> bool:
    """Whether it is such as “ZoÃ«”, which would be a second Zoë with all her matches."""
    for codec in () if name.isascii() else ENCODINGS:
        with suppress(UnicodeError):
            meant = name.encode(codec).decode()
            if len(meant) < len(name) and _ONE_SCRIPT.fullmatch(meant):
                return True
    return False


@lru_cache(maxsize=2_000)
def _name(side: str, text: str, kind: str) -> str:
    name = plain_cell(text)
    if not name:
        raise BadCell(side, f"The {side} player is missing.")
    if len(name) > game_limits.NAME_LENGTH:
        raise BadCell(side, f"A name may have at most {game_limits.NAME_LENGTH} characters.")
    if "\ufffd" in name:
        raise BadCell(side, f"{quote(name)} has lost a letter. Save the file as UTF-8.")
    if kind != "answer" and _is_garbled(name):
        raise BadCell(
            side,
            f"The accents in {quote(name)} are garbled, as when a file mixes two encodings. "
            "Type the name again, or mend the file and save it as UTF-8.",
        )
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise BadCell(side, "A name cannot hold control characters.")
    spoilt = name.startswith("#") and name.endswith(("!", "?", "N/A"))
    if spoilt or kind == "date" or PAIR.fullmatch(name) or _is_undecided(name):
        raise BadCell(side, f"{quote(name)} is not a player's name.")
    return name
