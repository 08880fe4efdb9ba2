"""A results file as rows, with every bad line named and every doubt asked. Touches no database."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from basics.decoding import ENCODINGS, decode
from basics.refusal import TooLarge, Unreadable
from basics.sides import SIDES
from games.game import AnyGame
from imports import limits
from imports.files.sheet import Line, Sheet, column_letter, quote, too_many_cells, too_many_lines
from imports.files.text import read_text
from imports.files.workbook import is_workbook, read_workbook
from imports.reading.checks.groups import number_stages
from imports.reading.checks.leftovers import check_leftovers
from imports.reading.checks.names import check_names
from imports.reading.checks.nils import ask_about_nils
from imports.reading.checks.places import place_matches
from imports.reading.checks.repeats import merge_mirrors
from imports.reading.dates import Order
from imports.reading.drafts import Draft, Row, Setting
from imports.reading.junk import refuse_junk
from imports.reading.ledger import Ledger, PassedOver, Problem, Settled, Skipped, lines_named
from imports.reading.rows import RowReader, apply_answers
from imports.reading.scores import ScoreReader, may_have_lost_zeros
from imports.reading.setup import Setup, listed_adjustments
from imports.reading.shapes import ShownColumn
from imports.reading.sheets import read_sheets
from imports.reading.years import SeasonDates, settle_order, settle_year

_QUESTION = re.compile(r"[a-z]+:[0-9a-f]{12}")
_ADDRESS = re.compile(r"(?:(.+)!)?([A-Za-z]{0,2})([0-9]{1,7})")


@dataclass(frozen=True)
class Choices:
    """What the user settles. The keys of `answers` are questions, cells such as D5, or lines."""

    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: Order | None = None
    sheet: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None


@dataclass(frozen=True)
class Background:
    """What the club and the season know already. `known` says whether a name is a player's."""

    known: Callable[[str], bool] = lambda name: False
    remembered: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    dates: SeasonDates = field(default_factory=SeasonDates)


@dataclass
class Reading:
    """`columns` is empty for typed lines. `date_order` is `None` when no date depends on it.

    `encoding` is set when it was guessed or chosen. `mappings` are the user's, to be remembered.
    """

    ledger: Ledger
    lines: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    columns: list[ShownColumn] = field(default_factory=list)
    needs_mapping: bool = False
    date_order: Order | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    encoding: str | None = None
    mappings: dict[str, str] = field(default_factory=dict)
    setup: Setup = field(default_factory=Setup)

    @property
    def problems(self) -> list[Problem]:
        """In the order of the file."""
        order = {title: at for at, title in enumerate(self.sheets)}
        return sorted(self.ledger.problems, key=lambda p: (order.get(p.sheet or "", 0), p.line))

    @property
    def skipped(self) -> list[Skipped]:
        """Each line that holds no match, but for the headers."""
        once = {(s.sheet, s.line): s for s in self.ledger.skipped if s.reason != "header"}
        return sorted(once.values(), key=lambda each: (each.sheet or "", each.line))

    @property
    def notes(self) -> list[str]:
        return self.ledger.notes

    @property
    def passed_over(self) -> list[PassedOver]:
        return list(self.ledger.passed_over.values())

    @property
    def settled(self) -> list[Settled]:
        return list(self.ledger.settled.values())

    @property
    def accented_names(self) -> list[str]:
        names = (name for row in self.rows for name in (row.home, row.away))
        return [name for name in dict.fromkeys(names) if not name.isascii()]


def read_results(
    data: bytes | str,
    game: AnyGame,
    club_order: Order = "day_first",
    choices: Choices | None = None,
    background: Background | None = None,
) -> Reading:
    """Raises a `Refusal` when the file as a whole cannot be read."""
    choices, background = choices or Choices(), background or Background()
    sheets, guessed = _open(data, choices.encoding, background.encoding)
    ledger = Ledger(_checked(choices.answers, sheets), background.remembered)
    setting = Setting(game, ledger, background.known, background.dates.name)
    if not sheets[0].title and not choices.columns:
        refuse_junk(sheets[0], setting)
    read = read_sheets(sheets, setting, choices.sheet, choices.columns)
    shown = next((each for each in read if each.reader.needs_mapping), read[0])
    reading = Reading(
        ledger,
        lines=[line for each in read for line in each.sheet.lines],
        columns=shown.reader.columns,
        needs_mapping=shown.reader.needs_mapping,
        sheet=read[0].sheet.title if len(read) == 1 else None,
        sheets=[sheet.title for sheet in sheets if sheet.title],
        encoding=None if sheets[0].title else choices.encoding or guessed,
        mappings={key: roles for each in read for key, roles in each.reader.to_remember.items()},
    )
    if len(read) == 1:
        reading.setup = read[0].setup
        reading.setup.items = reading.setup.items or listed_adjustments(sheets)
    if len(reading.lines) > limits.LINES:
        raise too_many_lines()
    drafts = [draft for each in read for draft in each.drafts]
    if len(drafts) > limits.MATCHES:
        raise TooLarge(f"A results file may have at most {limits.MATCHES:,} matches.")
    _read_drafts(reading, drafts, setting, club_order, choices, background.dates)
    if guessed:
        how = "as this club's files are" if guessed == background.encoding else "which is a guess"
        names = ", ".join(reading.accented_names[:8]) or "no name has any"
        ledger.notes.insert(
            0,
            f"The file is not UTF-8 and was read as {ENCODINGS.get(guessed, guessed)}, {how}. "
            f"Check the accents: {names}.",
        )
    if not reading.rows and not reading.problems:
        message = (
            "The file holds no matches. Give a line for each, such as “Ada 2-1 Bram”, "
            "or the columns date, home, away, home_score, away_score."
        )
        ledger.bad_lines.append(Problem(reading.lines[0].number, message))
    if not reading.needs_mapping:
        check_leftovers(reading.lines, drafts, reading.rows, ledger)
    return reading


def _open(
    data: bytes | str, encoding: str | None, usual: str | None
) -> tuple[list[Sheet], str | None]:
    """The sheets, and the encoding if it had to be guessed."""
    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"A results file may be at most {limits.FILE_BYTES // 2**20} MB.")
    if isinstance(data, bytes) and is_workbook(data):
        sheets, guessed = read_workbook(data), None
    else:
        text, guessed = decode(data, encoding, usual)
        sheets = [read_text(text)]
    if not any(sheet.lines for sheet in sheets):
        raise Unreadable("The file is empty.")
    if sum(len(sheet.lines) for sheet in sheets) > 4 * limits.LINES:
        raise too_many_cells()
    return sheets, guessed


def _checked(answers: Mapping[str, str], sheets: list[Sheet]) -> dict[str, str]:
    """The answers, with each address as the reader writes it. Raises `Unreadable` for a stray."""
    lines = {(title, line.number) for s in sheets for line in s.lines for title in (s.title, None)}
    letters = {"", *map(column_letter, range(limits.COLUMNS))}
    checked = {}
    for key, text in answers.items():
        if not _QUESTION.fullmatch(key):
            found = _ADDRESS.fullmatch(key)
            if (
                not found
                or found[2].upper() not in letters
                or (found[1], int(found[3])) not in lines
            ):
                raise Unreadable(f"In `answers`: the file has no cell {quote(key)}.")
            key = f"{found[1] + '!' if found[1] else ''}{found[2].upper()}{int(found[3])}"
        checked[key] = text[: limits.LINE_LENGTH]
    return checked


def _read_drafts(
    reading: Reading,
    drafts: list[Draft],
    setting: Setting,
    club_order: Order,
    choices: Choices,
    season: SeasonDates,
) -> None:
    game, ledger = setting.game, setting.ledger
    for draft in drafts:
        apply_answers(draft, ledger)
    dates = [draft["date"].text for draft in drafts if draft["date"].text]
    order, matters = settle_order(dates, club_order, choices.date_order, ledger)
    reading.date_order = order if matters else None
    top = drafts[0].line.number if drafts else 0
    title = " ".join(line.text for line in reading.lines[:5] if line.number < top)
    calendar = settle_year(dates, order, season, title, ledger)
    score_cells = [draft[f"{side}_score"] for draft in drafts for side in SIDES]
    if may_have_lost_zeros(game, score_cells) and not any(d["home_points"].text for d in drafts):
        ledger.note(
            "Some scores end in .1 or .2 and none in .10 or .20. If the file has been through a "
            "spreadsheet, check that it has not turned 12.10 into 12.1."
        )
    reader = RowReader(ScoreReader.for_cells(game, score_cells), calendar, ledger)
    matches = check_names([match for draft in drafts if (match := reader.read(draft))], setting)
    matches = merge_mirrors(place_matches(matches, ledger), ledger)
    ask_about_nils(matches, game, season.today, ledger)
    number_stages(matches, ledger)
    reading.rows = [match.row for match in matches]
    today, scored = season.today, (row for row in reading.rows if row.score)
    # A single result with such a date is refused. Files with one have always been taken.
    if ahead := [row.line for row in scored if today and row.day and row.day > today]:
        ledger.note(f"A score is dated after today, so check the date: {lines_named(ahead)}.")
    for row in reading.rows:
        if place := reading.setup.places.get(row.line):
            row.stage, row.group = place.stage_number, None if row.finals else place.group or None
