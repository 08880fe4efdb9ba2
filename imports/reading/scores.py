"""Scores in cells, read by the game's own rules, and the ways that spreadsheets damage them."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import msgspec

from basics.refusal import Unreadable
from games.game import AnyGame
from imports.files.sheet import Cell, quote
from imports.vocabulary import fold, plain

Score = dict[str, int]

SIDE = r"[0-9]{1,9}(?:[.,][0-9]{1,9}(?:\.[0-9]{1,9})?)?(?: ?\( ?[0-9]{1,9} ?\))?"
DASH = r"(?:--|[-‐‑‒–—―−:×]|vs?\.?|to|zu|x|a)"
# For folded text. A shoot-out may be written between the goals: 2 (4)-(3) 2.
PAIR = re.compile(rf"({SIDE}) ?{DASH} ?((?:\([0-9]{{1,3}}\) ?)?{SIDE})")
_BLANK = re.compile(r"(?:vs?|n a|na|nan|null|none|x x|tb[acd])?")
_SIDE = re.compile(SIDE, re.A)
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]0+)?", re.A)
_AS_DATE = re.compile(
    r"\d{1,2}[-. ]+[a-z]{3}\.?|[a-z]{3}[-. ]+\d{1,2}|\d{1,4}([-/])\d{1,2}\1\d{1,4}( .*)?"
    r"|\d\d\.\d\d\.\d{4}|\d\d?:\d\d:00( [ap]m)?|[3-6]\d{4}",
    re.I,
)
# 12.4 might have been typed as 12.40, but nobody kicks 50 behinds.
_LOST_ZERO = re.compile(r"\d+\.[1-4]")


class BadCell(Unreadable):
    """`role` names the column at fault. `choices` are what the cell may have meant."""

    def __init__(self, role: str, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.role = role
        self.choices = choices


@cache
def units_of(game: AnyGame) -> list[str]:
    """The parts of a score that has several, such as goals and behinds; otherwise none."""
    units = [name for name in game.score_type.__struct_fields__ if name != "points"]
    return units if len(units) > 1 else []


def looks_like_score(text: str) -> bool:
    return bool(_SIDE.fullmatch(text))


def may_have_lost_zeros(game: AnyGame, cells: list[Cell]) -> bool:
    """Text does not show whether it was once a number, so this is only ground for a warning."""
    endings = {re.sub(r"^\d+[.,]", ".", cell.text) for cell in cells if cell.kind == "text"}
    return bool(units_of(game) and endings & {".1", ".2"} and not endings & {".10", ".20"})


@lru_cache(maxsize=10_000)
def is_blank(text: str) -> bool:
    """Empty, or a stand-in such as “-”, “n/a” or “TBC”."""
    return not text or (bool(_BLANK.fullmatch(plain(text))) and not text.startswith("#"))


@lru_cache(maxsize=10_000)
def starts_with_pair(text: str) -> bool:
    """Whether it is “2-1”, perhaps with a remark after it or a W or L before."""
    found = PAIR.match(fold(text), 2 if re.match("[WLD] ", text) else 0)
    return bool(found) and not re.match(r"[-/.:][0-9]", text[found.end() :] if found else "")


def points_in(text: str) -> tuple[int, int] | None:
    """The points of the first score in the text, roughly: enough to compare two scores."""
    found = PAIR.search(fold(text))
    return (rough_points(found[1]), rough_points(found[2])) if found else None


def turned(cell: Cell) -> Cell:
    """With each of its scores the other way round."""
    return replace(cell, text=PAIR.sub(r"\2-\1", cell.text)) if cell.kind == "text" else cell


def rough_points(text: str) -> int:
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    return (
        numbers[0]
        if len(numbers) == 1 or not re.match("[0-9]+[.,]", text)
        else 6 * numbers[0] + numbers[1]
    )


def is_score_in_parts(text: str) -> bool:
    """12.10.82 could be a date, but for its adding up."""
    found = re.fullmatch(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{1,3})", text)
    return bool(found and rough_points(text) == int(found[3]))


def refuse_a_date(role: str, cell: Cell) -> None:
    if cell.kind == "date" or _AS_DATE.fullmatch(cell.text):
        raise BadCell(
            role,
            f"A spreadsheet has turned this score into a date or time ({cell.text}). "
            "Format the column as text and type the score again.",
        )


@dataclass(frozen=True)
class ScoreReader:
    """Reads one side's score, knowing how the rest of the file writes them."""

    game: AnyGame
    # Some scores in the file have parts, so a bare number cell may have lost its “.0”.
    some_have_parts: bool = False
    # Every score ends in “.0”, as a program writes whole numbers in a column with gaps.
    all_point_zero: bool = False
    _seen: dict[Hashable, Score] = field(default_factory=dict)

    @classmethod
    def for_cells(cls, game: AnyGame, cells: list[Cell]) -> "ScoreReader":
        texts = [cell.text for cell in cells if looks_like_score(cell.text)]
        return cls(
            game,
            some_have_parts=any(not _WHOLE.fullmatch(text) for text in texts),
            all_point_zero=len(texts) > 2 and all(re.fullmatch(r"\d+[.,]0", t) for t in texts),
        )

    def read(self, side: str, cells: dict[str, Cell]) -> Score:
        """`cells` holds `score`, or each of the game's units, and perhaps the total `points`."""
        key = tuple((name, cell.text, cell.kind) for name, cell in cells.items())
        if key not in self._seen:
            self._seen[key] = self._read(side, cells)
        return dict(self._seen[key])

    def _read(self, side: str, cells: dict[str, Cell]) -> Score:
        for name, cell in cells.items():
            refuse_a_date(f"{side}_{name}", cell)
        total = cells.get("points", Cell())
        units = [unit for unit in units_of(self.game) if unit in cells]
        role = f"{side}_{'points' if total.text else units[0] if units else 'score'}"
        given = {} if is_blank(total.text) else {"points": self._whole(role, total)}
        if any(not is_blank(cells[unit].text) for unit in units):
            parts = {unit: self._whole(f"{side}_{unit}", cells[unit]) for unit in units}
            return self._settle(role, parts | given)
        cell = cells.get("score", Cell())
        if given and is_blank(cell.text):
            return self._settle(role, given)
        return self._read_cell(f"{side}_score", cell, given.get("points"))

    def _read_cell(self, role: str, cell: Cell, total: int | None) -> Score:
        if is_blank(cell.text):
            raise BadCell(role, "One side's score is missing. Give both, or neither if unplayed.")
        readings = self._readings(cell, settled_by_total=total is not None)
        if total is None and len(readings) > 1:
            raise BadCell(
                role,
                f"The score {cell.text} could be {' or '.join(readings)}, which a spreadsheet "
                "stores as the same number. Say which, or add a column of total points.",
                readings,
            )
        for text in readings:
            try:
                score = self._settle(role, self.game.read_score(text))
            except Unreadable as refusal:
                raise BadCell(role, refusal.message) from None
            if total in (None, score["points"]):
                return score
        raise BadCell(role, f"The score {quote(cell.text)} does not add up to its total, {total}.")

    def _readings(self, cell: Cell, *, settled_by_total: bool) -> tuple[str, ...]:
        text = cell.text.replace(",", ".")
        whole = _WHOLE.fullmatch(text)
        if not units_of(self.game):
            return (whole[1] if whole else cell.text,)
        if cell.kind == "answer":
            return (text,)
        damaged = cell.kind == "number" or settled_by_total
        if damaged and (
            _LOST_ZERO.fullmatch(text) or (settled_by_total and not whole and text[-2:-1] == ".")
        ):
            return (text, f"{text}0")
        if whole and (
            self.all_point_zero or settled_by_total or (damaged and self.some_have_parts)
        ):
            return (whole[1], f"{whole[1]}.0")
        return (text,)

    def _whole(self, role: str, cell: Cell) -> int:
        if found := _WHOLE.fullmatch(cell.text):
            return int(found[1])
        what = role.replace("_", " ")
        raise BadCell(role, f"The {what} should be a whole number, not {quote(cell.text)}.")

    def _settle(self, role: str, fields: dict[str, int]) -> Score:
        try:
            settled = self.game.settle_score(msgspec.convert(fields, self.game.score_type))
        except msgspec.ValidationError:
            raise BadCell(role, "This score is too large.") from None
        except Unreadable as refusal:
            raise BadCell(role, refusal.message) from None
        return {name: n for name, n in msgspec.structs.asdict(settled).items() if n is not None}
