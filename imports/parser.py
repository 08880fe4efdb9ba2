"""A results file as rows, with every bad line named. Touches no database."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from basics.refusal import TooLarge, Unreadable
from basics.sides import SIDES
from games.game import AnyGame
from imports import limits, typed, words
from imports.columns import Layout, find_layout, map_by_hand, missing_role, role_labels
from imports.dates import Order, find_order
from imports.line_filter import sift
from imports.rows import NoMatch, Row, RowReader
from imports.scores import BadCell, ScoreReader, may_have_lost_zeros
from imports.sheet import Cell, Line, Sheet, column_letter, quote, read_text, tidy
from imports.workbook import is_workbook, read_workbook


@dataclass(frozen=True)
class Choices:
    """What the user settles. `answers` replaces cells, by addresses such as D5."""

    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: Order | None = None
    sheet: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    """`cell` is the address to answer, `text` what it holds, `choices` what it may have meant."""

    line: int
    message: str
    cell: str | None = None
    text: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str
    text: str


@dataclass(frozen=True)
class Column:
    number: int
    letter: str
    heading: str
    samples: list[str]
    role: str | None


@dataclass
class Reading:
    """`columns` is empty for typed lines. `date_order` is `None` when no date depends on it."""

    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    needs_mapping: bool = False
    date_order: Order | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


def read_results(
    data: bytes, game: AnyGame, club_order: Order = "day_first", choices: Choices | None = None
) -> Reading:
    """Raises a `Refusal` when the file as a whole cannot be read."""
    choices = choices or Choices()
    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"A results file may be at most {limits.FILE_BYTES // 2**20} MB.")
    sheets = read_workbook(data) if is_workbook(data) else [read_text(data)]
    if not any(sheet.lines for sheet in sheets):
        raise Unreadable("The file is empty.")
    sheet = _choose_sheet(sheets, game, choices.sheet)
    titles = [each.title for each in sheets if each.title]
    reading = Reading(notes=list(sheet.notes), sheet=sheet.title, sheets=titles)
    if len(sheets) > 1:
        reading.notes.append(f"Of {len(sheets)} sheets, only {quote(sheet.title or '')} was read.")

    lines = sheet.lines
    layout = (
        map_by_hand(lines, game, choices.columns) if choices.columns else find_layout(lines, game)
    )
    if not layout.sure and not choices.columns and (as_typed := _as_typed(lines, layout)):
        lines, layout = as_typed, Layout(typed.ROLES, None, sure=True)
    else:
        reading.columns = _describe(lines, layout)
    if layout.sure:
        _read_lines(reading, _answered(lines, choices.answers), layout, game, club_order, choices)
    else:
        reading.needs_mapping = True
        reading.problems.append(_unmapped(lines, layout, game))
    return reading


def _choose_sheet(sheets: list[Sheet], game: AnyGame, wanted: str | None) -> Sheet:
    if wanted and sheets[0].title:
        for sheet in sheets:
            if sheet.title and sheet.title.casefold() == tidy(wanted).casefold():
                return sheet
        raise Unreadable(f"The workbook has no sheet {quote(wanted)} with anything on it.")
    if len(sheets) == 1:
        return sheets[0]
    layouts = [(find_layout(sheet.lines, game), sheet) for sheet in sheets]
    return max(layouts, key=lambda each: (each[0].sure, len(each[0].roles)))[1]


def _as_typed(lines: list[Line], layout: Layout) -> list[Line] | None:
    """The lines as typed results, if that is what they are. Any other keeps its text whole."""
    if layout.header is not None and all(side in layout.roles for side in SIDES):
        return None
    matches = [typed.as_cells(line) for line in lines]
    tabular = sum(len(line.filled) > 2 for line in lines) > len(lines) / 2
    found = sum(match is not None for match in matches)
    if tabular and (found <= len(lines) / 2 or layout.roles.keys() >= {*SIDES, "score"}):
        return None
    return [
        match or replace(line, cells=[Cell(line.text.strip('",; '))])
        for match, line in zip(matches, lines, strict=True)
    ]


def _describe(lines: list[Line], layout: Layout) -> list[Column]:
    header = Line(0, [], "") if layout.header is None else lines[layout.header]
    body = [line for line in lines if line.number > header.number and len(line.filled) > 1][:3]
    roles = {column: role for role, column in layout.roles.items()}
    used = {column for line in (header, *body) for column in line.filled} | roles.keys()
    return [
        Column(
            column + 1,
            column_letter(column),
            header[column].text[:60],
            [line[column].text[:40] for line in body if line[column].text],
            roles.get(column),
        )
        for column in sorted(used)
    ]


def _unmapped(lines: list[Line], layout: Layout, game: AnyGame) -> Problem:
    missing = missing_role(layout.roles, game, scores=True)
    what = f"which column is the {role_labels(game)[missing].lower()}" if missing else "the columns"
    return Problem(
        lines[layout.header or 0].number,
        f"Flickroll cannot tell {what}. Map the columns, or head them "
        "date, home, away, home_score, away_score.",
    )


def _answered(lines: list[Line], answers: Mapping[str, str]) -> list[Line]:
    by_number = {line.number: line for line in lines}
    letters = {column_letter(column): column for column in range(limits.COLUMNS)}
    for address, text in answers.items():
        found = re.fullmatch(r"([A-Z]{1,2})([0-9]{1,7})", address.upper())
        if not found or found[1] not in letters or int(found[2]) not in by_number:
            raise Unreadable(f"In `answers`: the file has no cell {quote(address)}.")
        line, column = by_number[int(found[2])], letters[found[1]]
        cells = [line[index] for index in range(max(len(line.cells), column + 1))]
        cells[column] = Cell(tidy(text), "answer")
        by_number[line.number] = replace(line, cells=cells)
    return list(by_number.values())


def _read_lines(
    reading: Reading,
    lines: list[Line],
    layout: Layout,
    game: AnyGame,
    club_order: Order,
    choices: Choices,
) -> None:
    roles = layout.roles
    header = None if layout.header is None else lines[layout.header]
    body = lines if layout.header is None else lines[layout.header + 1 :]
    for line in lines[: layout.header or 0]:
        if _is_match_like(line, layout):
            reading.problems.append(Problem(line.number, "This match is above the header."))
        else:
            reading.skipped.append(Skipped(line.number, "a title", line.text[:80]))
    order = _settle_order(reading, body, layout, club_order, choices.date_order)
    score_cells = [line[roles.get(f"{side}_score")] for line in body for side in SIDES]
    numbered = any(words.round_number(line[roles.get("round")].text) for line in body)
    reader = RowReader(roles, ScoreReader.for_cells(game, score_cells), order, numbered)
    if roles.keys() <= {"date", "time", "round", "stage", "status", *SIDES}:
        reading.notes.append("No column holds scores, so the file was read as a list of fixtures.")
    if may_have_lost_zeros(game, score_cells):
        reading.notes.append(
            "Some scores end in .1 or .2 and none in .10 or .20. If the file has been through a "
            "spreadsheet, check that it has not turned 12.10 into 12.1."
        )
    whole = [line.number for line in body if all(line[roles[side]].text for side in SIDES)]
    for line in body:
        try:
            sift(line, header, reader, begun=bool(whole) and line.number > whole[0])
            reading.rows.append(reader.read(line))
        except NoMatch as what:
            reading.skipped.append(Skipped(line.number, str(what), line.text[:80]))
        except BadCell as bad:
            column = roles.get(bad.role)
            address = None if column is None else f"{column_letter(column)}{line.number}"
            text = line[column].text[:200]
            reading.problems.append(Problem(line.number, bad.message, address, text, bad.choices))
    if not reading.rows and not reading.problems:
        reading.problems.append(
            Problem(
                lines[0].number,
                "The file holds no matches. Give a line for each, such as “Ada 2-1 Bram”, "
                "or the columns date, home, away, home_score, away_score.",
            )
        )


def _is_match_like(line: Line, layout: Layout) -> bool:
    cells = [line[column].text for role, column in layout.roles.items() if role != "date"]
    return len(line.filled) > 2 and all(cells) and any(cell[0].isdigit() for cell in cells)


def _settle_order(
    reading: Reading, body: list[Line], layout: Layout, club_order: Order, chosen: Order | None
) -> Order:
    column = layout.roles.get("date")
    texts = [line[line.filled[0] if len(line.filled) == 1 else column].text for line in body]
    proved, matters = find_order(texts)
    order = chosen or proved or club_order
    if matters:
        reading.date_order = order
        why = (
            "as you chose" if chosen else "as the file shows" if proved else "by the club's setting"
        )
        example = "3 April" if order == "day_first" else "4 March"
        reading.notes.append(
            f"Dates were read {order.replace('_', ' ')}, {why}: 03/04 is {example}."
        )
    return order
