"""Which of a workbook's sheets hold the season, and the drafts from each."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from basics.refusal import Unreadable
from basics.sides import SIDES
from imports.files.sheet import Line, Sheet, quote, tidy
from imports.files.text import retyped
from imports.reading.dates import find_order
from imports.reading.drafts import Draft, Remark, Setting
from imports.reading.headings import split_heading
from imports.reading.labels import Label, read_label
from imports.reading.ledger import lines_named
from imports.reading.scores import looks_like_score, points_in
from imports.reading.setup import HEADER, Setup, take_setup
from imports.reading.shapes import SheetReader
from imports.reading.years import Calendar, years_in
from imports.vocabulary import mentions, plain

# No season rests for so many days.
_SEASON_BREAK = 150


@dataclass
class ReadSheet:
    """`placed` says that its title is a round, a group, a month or a date."""

    sheet: Sheet
    reader: SheetReader
    drafts: list[Draft]
    placed: bool
    setup: Setup


def read_sheets(
    sheets: list[Sheet], setting: Setting, wanted: str | None, mapping: Mapping[str, str]
) -> list[ReadSheet]:
    """The sheets that count, in order. The others are named in the ledger."""
    ledger = setting.ledger
    if wanted and sheets[0].title:
        shown = [s for s in sheets if (s.title or "").casefold() == tidy(wanted).casefold()][:1]
        if not shown:
            raise Unreadable(f"The workbook has no sheet {quote(wanted)} with anything on it.")
    else:
        shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if tuple(shown[0].lines[0].texts[: len(HEADER)]) == HEADER:
        # An export's other sheets repeat its first.
        shown = [s for s in shown if s is shown[0] or s.title not in ("Table", "Adjustments")]
    several = len(shown) > 1
    if several:
        # A mapping is tried only on the sheets that are chosen.
        read = _choose([_read(sheet, setting, {}, named=True) for sheet in shown], setting)
        if mapping or len(read) == 1:
            read = [_read(each.sheet, setting, mapping, named=len(read) > 1) for each in read]
    else:
        read = [_read(shown[0], setting, mapping, named=False)]
    titles = [each.sheet.title for each in read]
    if left := [sheet for sheet in sheets if sheet.title not in titles]:
        names = ", ".join(quote(s.title or "") + " (hidden)" * s.hidden for s in left)
        which = f"only {quote(titles[0] or '')} was" if len(read) == 1 else f"{len(read)} were"
        ledger.note(f"Of {len(sheets)} sheets, {which} read. Passed over: {names}.")
    for each in read:
        ledger.absorb(each.reader.setting.ledger)
        where = f" of {quote(each.sheet.title or '')}" * (len(read) > 1)
        if hidden := sorted(each.sheet.hidden_rows):
            ledger.note(f"Hidden, and read like the rest: {lines_named(hidden, 'row')}{where}.")
        empty = [
            line.address(at)
            for line in each.sheet.lines
            for at, cell in enumerate(line.cells)
            if cell.kind == "formula"
        ]
        if empty:
            ledger.note(
                f"Formulas with no saved value{where}: {', '.join(empty[:8])}"
                f"{', …' * (len(empty) > 8)}."
            )
    return read


def _read(sheet: Sheet, setting: Setting, mapping: Mapping[str, str], *, named: bool) -> ReadSheet:
    own = replace(setting, ledger=setting.ledger.afresh())
    title = sheet.title or ""
    when, rest = split_heading(re.sub(r"^([0-9]{1,2})[-. ]([0-9]{1,2})$", r"\1.\2.", title))
    label = read_label(rest, cell=len(rest) < 4)
    placed = bool(title) and (label.understood or not rest)
    reader = SheetReader(
        own,
        mapping,
        label if placed and (named or not rest.isdigit()) else Label(),
        when if placed else "",
    )
    if named:
        sheet = replace(sheet, lines=[replace(line, sheet=title) for line in sheet.lines])
    else:
        sheet = replace(
            sheet, lines=[replace(line, sheet=None) if line.sheet else line for line in sheet.lines]
        )
    lines = [line for each in sheet.lines if (line := _as_answered(each, sheet, own))]
    lines, setup = take_setup(lines, own.ledger)
    drafts = reader.read(lines) if lines else []
    for draft in drafts:
        if comment := sheet.comments.get(draft.line.number):
            draft.remarks.append(Remark(f"@ {comment}", free=True))
    return ReadSheet(sheet, reader, drafts, placed, setup)


def _as_answered(line: Line, sheet: Sheet, setting: Setting) -> Line | None:
    """The line, or the one that the user typed in its place."""
    text = setting.ledger.answers.get(line.address())
    if text is None:
        return line
    if not (typed := retyped(line, text, sheet.separator)).filled:
        setting.ledger.skip(line, "left out, as you said")
        return None
    return typed


def _choose(read: list[ReadSheet], setting: Setting) -> list[ReadSheet]:
    """Sheets named as rounds go together. Any other with new results on it is asked about."""
    holding = [each for each in read if each.drafts or each.setup.items or _may_hold_results(each)]
    if not holding:
        return [max(read, key=lambda each: len(each.reader.columns))]
    holding = [each for each in holding if not _is_of_another_year(each, setting)] or holding
    main = max(
        holding,
        key=lambda each: (
            any(map(_is_result, each.drafts)),
            not _is_set_aside(each),
            not each.placed,
            bool(each.reader.columns) and bool(each.drafts),
        ),
    )
    chosen, seen = [main], set(map(_key, main.drafts))
    for each in sorted(holding, key=lambda each: not each.placed):
        new = set(map(_key, each.drafts)) - seen
        if each is main or (each.drafts and not new and not (each.placed and main.placed)):
            continue
        if not each.placed:
            if each.drafts and not any(map(_is_result, each.drafts)):
                continue
            title = each.sheet.title or ""
            options = {"read": "Yes, read it too", "ignore": "No, pass over it"}
            message = f"The sheet {quote(title)} has results too. Are they of this season?"
            likely = "ignore" if _stands_apart(each, main) else None
            about, top = ("sheet", plain(title)), replace(each.sheet.lines[0], sheet=title)
            if setting.ledger.ask(top, about, message, options, likely=likely) != "read":
                continue
        chosen.append(each)
        seen |= new
    return [each for each in read if any(each is one for one in chosen)]


def _stands_apart(each: ReadSheet, main: ReadSheet) -> bool:
    """Whether the main sheet's table is whole without it: by its title, players or dates."""
    if _is_set_aside(each) and not _is_set_aside(main):
        return True
    if not each.drafts:
        # Its columns could not be told. A match would have two players and a score on one line.
        players = _players(main)
        return not any(
            len(players & set(map(plain, line.texts))) > 1
            and (any(map(points_in, line.texts)) or sum(map(looks_like_score, line.texts)) > 1)
            for line in each.sheet.lines
        )
    ours, theirs = _days(main), _days(each)
    earlier = bool(ours and theirs) and (min(ours) - max(theirs)).days > _SEASON_BREAK
    return earlier or _players(main).isdisjoint(_players(each))


def _is_set_aside(each: ReadSheet) -> bool:
    """Whether its title is such as “Last season”, “Backup” or “Friendlies”."""
    return mentions(each.sheet.title or "", "set_aside", "other_competition")


def _players(each: ReadSheet) -> set[str]:
    return {plain(draft[side].text) for draft in each.drafts for side in SIDES}


def _days(each: ReadSheet) -> list[date]:
    texts = {draft["date"].text or draft.heading.date.text for draft in each.drafts}
    calendar, days = Calendar(find_order(texts)[0] or "day_first"), []
    for text in texts:
        with suppress(Unreadable):
            days.append(calendar.read(text)[0])
    return days


def _is_of_another_year(each: ReadSheet, setting: Setting) -> bool:
    """Whether its title is such as “2025”, in a season named “2027”."""
    own, wanted = years_in(each.sheet.title or ""), years_in(setting.season_name)
    return bool(own and wanted) and not each.placed and not set(own) & set(wanted)


def _may_hold_results(each: ReadSheet) -> bool:
    """Whether a sheet that could not be read has columns for two players, or scores."""
    roles = {column.role for column in each.reader.columns}
    scores = any(
        points_in(text) for line in each.sheet.lines[:50] for text in line.texts if len(text) < 8
    )
    return each.reader.needs_mapping and (roles >= {"home", "away"} or scores or each.placed)


def _is_result(draft: Draft) -> bool:
    return any(draft[role].text for role in ("score", "home_score", "home_goals"))


def _key(draft: Draft) -> tuple[str, ...]:
    score = draft["score"].text or f"{draft['home_score'].text}-{draft['away_score'].text}"
    return plain(draft["home"].text), plain(draft["away"].text), plain(score)
