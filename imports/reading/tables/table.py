"""A table of results under one header: a row for each match, or a row for each side."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from basics.sides import SIDES, Side
from imports.files.sheet import Cell, Line, quote
from imports.reading import setup, standings
from imports.reading.checks.leftovers import NOTHING
from imports.reading.dates import find_date, split_date
from imports.reading.drafts import Draft, Remark, Setting
from imports.reading.headings import Headings, is_comment, is_footer
from imports.reading.labels import read_label
from imports.reading.remarks import read_clauses
from imports.reading.tables.columns import Layout
from imports.reading.tables.doubts import (
    names_away_first,
    of_this_season,
    put_home_first,
    turn_scores,
)
from imports.reading.tables.score_columns import Column
from imports.reading.tables.side_rows import PLACING, pair_sides
from imports.reading.tables.spare_columns import account_for_columns
from imports.reading.typed.line import read_typed
from imports.reading.typed.lines import holds_results, read_typed_lines
from imports.vocabulary import plain, says

_SCORE_LIKE = re.compile(r"(?<![\d/-])\d{1,3} ?[-–—:,;] ?\w{1,3}\b(?![/-])|\s[-–]\d|\d[-–]\s")
_YEARS = re.compile("[0-9]{4} ?[-–/] ?[0-9]{2,4}")
_NAMES = (*SIDES, "player", "match")


def read_table(
    header: Line | None,
    body: list[Line],
    columns: list[Column],
    layout: Layout,
    setting: Setting,
    headings: Headings,
) -> list[Draft]:
    rows: list[Draft] = []
    typed: list[Draft] = []
    names = {line[c].text for line in body for role, c in layout.roles.items() if role in _NAMES}
    for loose, group in groupby(body, lambda line: _is_loose(line, layout)):
        run = list(group)
        if loose and holds_results(run, setting, names):
            typed += read_typed_lines(run, setting, headings)
            continue
        for line in run:
            if _is_row(line, header, layout, setting, headings):
                cells = {role: line.take(column) for role, column in layout.roles.items()}
                draft = Draft(line, cells, headings.use(), one_sided=layout.one_sided)
                if "match" not in cells or _split_match(draft, setting):
                    rows.append(draft)
    if not header or tuple(header.texts[: len(setup.HEADER)]) != setup.HEADER:
        _copy_dittos(rows)
        for role in ("date", "round", "stage", "group", *["home"] * layout.one_sided):
            _carry_down(rows, role)
    rows = of_this_season(rows, columns, setting.ledger)
    if rows:
        account_for_columns(columns, layout, rows, header or body[0], setting.ledger)
    if "player" in layout.roles:
        rows = pair_sides(rows, columns, setting)
    for draft in rows:
        _read_winner(draft, layout)
        _part_remarks_from_names(draft)
    if header and "score" in layout.roles and names_away_first(header[layout.roles["score"]].text):
        turn_scores(rows)
    elif layout.away_first and header:
        put_home_first(rows, header, layout, setting.ledger)
    return sorted(rows + typed, key=lambda draft: draft.line.number)


def _is_loose(line: Line, layout: Layout) -> bool:
    """Whether the line ignores the columns: one cell, or a typed line that a comma has cut."""
    if len(line.filled) == 1:
        return layout.roles.get("match") not in line.filled
    cut = line.split_by == "separator" and ", " in line.spaced and '"' not in line.spaced
    return cut and len(line.filled) == 2 and len(layout.roles) > 2


def _is_row(
    line: Line,
    header: Line | None,
    layout: Layout,
    setting: Setting,
    headings: Headings,
) -> bool:
    """Whether the line is to be read by its columns. Any other is accounted for here."""
    roles, ledger, text = layout.roles, setting.ledger, " ".join(line.texts)
    names = [line[roles[role]].text for role in _NAMES if role in roles]
    named = all(map(_is_worded, names))
    only_placing = all(not line[c].text for role, c in roles.items() if role not in PLACING)
    if not line.filled:
        return any(
            line[column].kind == "formula" for role, column in roles.items() if role in SIDES
        )
    if header and all(plain(line[c].text) == plain(header[c].text) for c in roles.values()):
        ledger.skip(line, "the header again")
    elif is_comment(line.texts[0]) or (
        is_footer(line.texts[0])
        and (
            not named
            or len(line.filled) == 1
            or ("player" in roles and says(line.texts[0], "footer"))
        )
    ):
        ledger.skip(line, "a note or a total")
    elif not named and "player" not in roles and standings.adds_up_as_standings(line):
        ledger.skip(line, standings.REASON)
    elif (
        line.filled == [roles.get("round")]
        and read_label(text, cell=True).round
        and not find_date(text)
    ):
        headings.apply(line, read_label(text, cell=True))
        ledger.skip(line, "a heading")
    elif (
        only_placing or len(set(line.texts)) < 2 or (not named and len(line.filled) < 3)
    ) and headings.take(line, " ".join(dict.fromkeys(line.texts))):
        pass
    elif len(line.filled) == 1 and not says(text, "bye") and roles.get("match") not in line.filled:
        _account_for_lone_cell(line, header, layout, setting, headings)
    elif only_placing and not any(
        re.search(r"[0-9] ?[-–:] ?[0-9]\b", line[c].text)
        for c in line.filled
        if c not in roles.values()
    ):
        headings.take_any(line, line.texts, NOTHING)
    elif header and line.split_by != "workbook" and _overflows(line, header, layout):
        ledger.refuse(
            line, "This line has more cells than the header. Put quotes round any that has a comma."
        )
    else:
        return True
    return False


def _overflows(line: Line, header: Line, layout: Layout) -> bool:
    """A separator inside an unquoted cell pushes the last score out beyond the header."""
    last = line.filled[-1]
    return (
        last >= len(header.cells)
        and last not in layout.roles.values()
        and not _is_worded(line[last].text)
    )


def _account_for_lone_cell(
    line: Line,
    header: Line | None,
    layout: Layout,
    setting: Setting,
    headings: Headings,
) -> None:
    text, ledger = line.texts[0], setting.ledger
    dated = find_date(text)
    label = read_label(text)
    in_names = line.filled[0] in (layout.roles.get(role) for role in _NAMES)
    if _SCORE_LIKE.search(_YEARS.sub("", text.replace(split_date(text)[0], "") if dated else text)):
        ledger.refuse(line, f"{quote(text)} cannot be read as a match. Check its separators.")
    elif (
        (header and in_names and len(text.split()) < 4)
        or ((label.finals or label.apart) and len(label.unknown) < 3 and headings.begun)
        or headings.may_not_count(text)
    ):
        headings.ask(line, text)
    else:
        headings.doubt(line)
        ledger.skip(line, "a title or a note")


def _split_match(draft: Draft, setting: Setting) -> bool:
    """Parts a cell such as “Ada v Bram” or “Ada 2-1 Bram”. Returns whether it could."""
    cell = draft.cells.pop("match")
    text = setting.ledger.answers.get(cell.address, cell.text)
    match = read_typed(text, setting.known)
    if not match or match.doubt == "numbers":
        bare = read_typed(f"{text} 0-0", setting.known)
        match = bare and replace(bare, score="")
    if not match or match.doubt == "space" or len(match.cuts) > 1:
        if any(says(word, "bye") for word in text.split()):
            setting.ledger.skip(draft.line, "a bye")
        else:
            setting.ledger.refuse(
                draft.line, f"{quote(text)} is not two players, such as “Ada v Bram”."
            )
        return False
    draft.cells |= {"home": Cell(match.home), "away": Cell(match.away)}
    if match.score:
        draft.cells["score"] = Cell(match.score)
    draft.remarks += map(Remark, match.remarks)
    draft.typed, draft.winner, draft.may_turn = True, match.winner, match.may_turn
    return True


def _copy_dittos(rows: list[Draft]) -> None:
    """A name written as “ditto” is the one above it."""
    for above, draft in pairwise(rows):
        for role in draft.cells.keys() & above.cells.keys() & {*SIDES, "player"}:
            if _is_ditto(draft[role].text):
                draft.cells[role] = replace(draft[role], text=above[role].text)


def _is_ditto(text: str) -> bool:
    return text in ('"', "〃", "''", "”") or (says(text, "ditto") and text != "Same")


def _carry_down(rows: list[Draft], role: str) -> None:
    """A value written once holds for the lines below it, in a column that never repeats itself."""
    texts = [draft[role].text for draft in rows]
    if not texts or role not in rows[0].cells or any(a and a == b for a, b in pairwise(texts)):
        return
    source: Draft | None = None
    for draft in rows:
        if draft[role].text and not _is_ditto(draft[role].text):
            source = draft
        elif source and draft.heading is source.heading:
            # A match still to be played may simply have no date yet.
            to_come = source.has_score and not draft.has_score
            if role != "date" or not to_come:
                draft.cells[role] = source[role]
                draft.carried[role] = source.line


def _read_winner(draft: Draft, layout: Layout) -> None:
    winner = plain(draft.cells.pop("winner", Cell()).text)
    named: list[Side] = [
        side for side in SIDES if winner and winner in (plain(draft[side].text), side)
    ]
    if layout.winner_first:
        draft.winner, draft.may_turn = "home", "score" in draft.cells
    elif named:
        draft.winner = named[0]


def _part_remarks_from_names(draft: Draft) -> None:
    """“Bram (forfeit)” in a column of names."""
    for side in SIDES:
        cell = draft[side]
        found = re.fullmatch(r"(.+?) ?(?:\((.{2,60})\)| [-–] (.{4,60}))", cell.text)
        clauses = read_clauses(found[2] or found[3]) if found else ()
        if (
            found
            and clauses
            and all(c.understood and (c.forfeit or c.status or c.period) for c in clauses)
        ):
            draft.cells[side] = replace(cell, text=found[1])
            whose = f"{found[1]} " if clauses[0].forfeit else ""
            draft.remarks.append(Remark(whose + (found[2] or found[3])))


def _is_worded(text: str) -> bool:
    return any(char.isalpha() for char in text)
