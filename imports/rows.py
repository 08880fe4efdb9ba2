"""One line of a table as a match."""

import unicodedata
from dataclasses import dataclass
from datetime import date, time

from basics import limits as game_limits
from basics.refusal import Unreadable
from basics.sides import OPPONENT, SIDES, Pair
from imports import words
from imports.columns import Roles
from imports.dates import Order, read_date, read_time
from imports.scores import PAIR, BadCell, Score, ScoreReader, read_shootout, split_pair
from imports.sheet import Cell, Line, quote
from imports.words import Status
from web.spreadsheets import plain_cell


@dataclass(frozen=True)
class Row:
    """`finals` is the name of a finals match, which has no `round` and stays out of the table."""

    line: int
    home: str
    away: str
    status: Status
    score: Pair[Score] | None = None
    day: date | None = None
    clock: time | None = None
    round: int | None = None
    finals: str | None = None
    shootout: tuple[int, int] | None = None


class NoMatch(Exception):
    """The line is sound, but there is no match in it. The message says what it is."""


@dataclass
class RowReader:
    """`heading` and `dated` are the latest round and date that stood on a line of their own."""

    roles: Roles
    scores: ScoreReader
    order: Order
    numbered: bool
    heading: str = ""
    dated: str = ""
    date_used: bool = False

    def read(self, line: Line) -> Row:
        cells = {role: line[column] for role, column in self.roles.items()}
        scored = {role: cell for role, cell in cells.items() if "_" in role or role == "score"}
        names = [cells[side].text for side in SIDES]
        if any(words.is_bye(name) for name in names):
            raise NoMatch("a bye")
        for role, cell in cells.items():
            if cell.kind == "formula":
                raise BadCell(
                    role, "This formula has no saved value. Open the workbook and save it again."
                )
        unplayed = all(words.is_blank(cell.text) for cell in scored.values())
        if unplayed and (not any(names) or (all(names) and any(map(words.is_undecided, names)))):
            raise NoMatch("a match whose players are not named")
        home, away = (_name(side, cells[side]) for side in SIDES)
        day, clock = self._when(cells)
        self.date_used = True
        number, finals = self._round(cells)
        status, score, shootout = self._outcome(cells, scored)
        level = score and score.home["points"] == score.away["points"]
        decider = read_shootout(shootout) if level else None
        return Row(line.number, home, away, status, score, day, clock, number, finals, decider)

    def _when(self, cells: dict[str, Cell]) -> tuple[date | None, time | None]:
        text, role = cells.get("date", Cell()).text or self.dated, "date"
        if words.is_blank(text) or words.read_status(text) == "postponed":
            return None, None
        try:
            day, clock = read_date(text, self.order)
            role = "time"
            return day, clock or read_time(cells.get("time", Cell()).text)
        except Unreadable as refusal:
            raise BadCell(role, refusal.message) from None

    def _round(self, cells: dict[str, Cell]) -> tuple[int | None, str | None]:
        text = plain_cell(cells.get("round", Cell()).text) or self.heading
        stage = cells.get("stage", Cell()).text
        try:
            number, finals = words.read_round(text, numbered=self.numbered)
        except Unreadable as refusal:
            raise BadCell("round", refusal.message) from None
        if not finals and words.is_finals(stage):
            return None, (text if text and number is None else stage)[:60]
        return number, finals

    def _outcome(
        self, cells: dict[str, Cell], scored: dict[str, Cell]
    ) -> tuple[Status, Pair[Score] | None, str]:
        said = cells.get("status", Cell()).text
        status = words.read_status(said)
        if status and status.endswith("forfeit"):
            return status, None, ""
        for side in SIDES:
            # “Forfeit” in a side's own score cell says who gave the match up; “w/o” who got it.
            text = scored.get(f"{side}_score", Cell()).text
            if words.is_unsided_forfeit(text):
                if text == scored[f"{OPPONENT[side]}_score"].text and text[0] not in "wW":
                    return "double_forfeit", None, ""
                by = OPPONENT[side] if text[0] in "wW" else side
                return "home_forfeit" if by == "home" else "away_forfeit", None, ""
        written = [cell.text for cell in scored.values() if not words.is_blank(cell.text)]
        instead = {words.read_status(text) for text in written}
        if status == "cancelled":
            return status, None, ""
        if len(instead) == 1 and (word := instead.pop()) and word != "played":
            return word, None, ""
        if not written:
            if words.is_unsided_forfeit(said):
                raise BadCell("status", _WHO_FORFEITED, _FORFEITS)
            if status == "played":
                raise BadCell("status", f"The match is marked {quote(said)} but has no score.")
            return status or "scheduled", None, ""
        if status == "postponed":
            raise BadCell("status", "The match is marked as postponed but has a score.")
        return "played", *self._score(cells)

    def _score(self, cells: dict[str, Cell]) -> tuple[Pair[Score], str]:
        parts = {
            side: {
                role.removeprefix(f"{side}_"): cell
                for role, cell in cells.items()
                if role.startswith(f"{side}_")
            }
            for side in SIDES
        }
        shootout = cells.get("shootout", Cell()).text
        both = cells.get("score", Cell())
        if words.is_blank(both.text):
            return Pair(*(self.scores.read(side, parts[side]) for side in SIDES)), shootout
        if words.is_unsided_forfeit(both.text):
            raise BadCell("score", _WHO_FORFEITED, _FORFEITS)
        parts["home"]["score"], parts["away"]["score"], remark = split_pair(both)
        try:
            return Pair(
                *(self.scores.read(side, parts[side]) for side in SIDES)
            ), remark or shootout
        except BadCell as bad:
            raise BadCell("score", bad.message) from None


_FORFEITS = ("home forfeit", "away forfeit", "double forfeit")
_WHO_FORFEITED = f"Say who forfeited: {', '.join(_FORFEITS[:2])} or {_FORFEITS[2]}."


def _name(side: str, cell: Cell) -> str:
    name = plain_cell(cell.text)
    if not name:
        raise BadCell(side, f"The {side} player is missing.")
    if len(name) > game_limits.NAME_LENGTH:
        raise BadCell(side, f"A name may have at most {game_limits.NAME_LENGTH} characters.")
    if "\ufffd" in name:
        raise BadCell(side, f"{quote(name)} has lost a letter. Save the file as UTF-8.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise BadCell(side, "A name cannot hold control characters.")
    spoilt = name.startswith("#") and name.endswith(("!", "?", "N/A"))
    if spoilt or cell.kind == "date" or PAIR.fullmatch(name) or words.is_undecided(name):
        raise BadCell(side, f"{quote(name)} is not a player's name.")
    return name
