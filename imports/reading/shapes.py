"""Finds the shape of each part of a sheet, and hands the part to that shape's reader."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, takewhile

from basics.sides import SIDES
from imports.files.sheet import Line, column_letter
from imports.reading.drafts import Draft, Setting
from imports.reading.headings import Headings, is_footer
from imports.reading.labels import Label
from imports.reading.ledger import Problem, question_key
from imports.reading.parts import (
    TITLE_LINES,
    Part,
    is_line_of_headings,
    is_unknown_header,
    parts_of,
)
from imports.reading.standings import without_standings
from imports.reading.tables.blocks import blocks_alike, blocks_under, with_subheadings
from imports.reading.tables.column_headings import kind_of
from imports.reading.tables.columns import (
    Layout,
    by_hand,
    describe,
    from_cells,
    from_header,
    missing_role,
    role_labels,
)
from imports.reading.tables.cross_tables import CrossTable, read_cross_table
from imports.reading.tables.score_columns import Column
from imports.reading.tables.table import read_table
from imports.reading.typed.lines import count_typed, holds_results, read_typed_lines
from imports.vocabulary import plain


@dataclass(frozen=True)
class ShownColumn:
    number: int
    letter: str
    heading: str
    samples: list[str]
    role: str | None


@dataclass
class SheetReader:
    """`mapping` is the user's word on the columns. `label` and `date` come from a sheet's title.

    After `read`, `columns` describes the first table, and `to_remember` has the mapping.
    """

    setting: Setting
    mapping: Mapping[str, str]
    label: Label = field(default_factory=Label)
    date: str = ""
    columns: list[ShownColumn] = field(default_factory=list)
    needs_mapping: bool = False
    to_remember: dict[str, str] = field(default_factory=dict)
    _headings: dict[int, Headings] = field(default_factory=dict)
    _mapped: str | None = None

    def read(self, lines: list[Line]) -> list[Draft]:
        self._top = lines[0]
        drafts: list[Draft] = []
        parts = list(parts_of(lines))
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            if isinstance(part, CrossTable):
                drafts += read_cross_table(part, self.setting, self._headings_of(0))
                continue
            body, titles = without_standings(part.lines, self.setting.ledger), list[Line]()
            if isinstance(following, Part) and following.header:
                cells = {text for line in following.lines for text in line.texts}
                only_titles = not part.header and not self._holds_results(body, cells)
                titles = self._titles_of_blocks(body, following.header, following.lines)
                body = body[: len(body) - len(titles)]
                while body and (only_titles or is_line_of_headings(body[-1])):
                    titles.insert(0, body.pop())
            if part.header:
                drafts += self._under_header(part.header, body)
            elif body:
                drafts += self._without_header(body)
            if titles and isinstance(following, Part):
                self._take_titles(titles, following)
        return drafts

    def _holds_results(self, lines: list[Line], cells: set[str]) -> bool:
        return len(lines) > TITLE_LINES or holds_results(lines, self.setting, cells)

    def _titles_of_blocks(self, above: list[Line], header: Line, body: list[Line]) -> list[Line]:
        """The headings over blocks side by side, and the notes that part them from the header."""
        notes = list(takewhile(lambda line: len(line.filled) == 1, reversed(above)))
        titles = above[-len(notes) - 1 :]
        if (
            0 < len(notes) < len(titles)
            and is_line_of_headings(titles[0])
            and not count_typed(notes, self.setting)
            and not self._holds_results(notes, {text for line in body for text in line.texts})
        ):
            blocks = blocks_under(header, body, self.setting.ledger.afresh())
            if len(blocks) > 1 and all(titles[0].only(block).filled for block in blocks):
                return titles
        return []

    def _headings_of(self, block: int) -> Headings:
        if block not in self._headings:
            self._headings[block] = Headings(self.setting.ledger)
            self._headings[block].apply(self._top, self.label, self.date)
        return self._headings[block]

    def _take_titles(self, lines: list[Line], table: Part) -> None:
        """Each block of the table has the titles that stand over it."""
        ledger = self.setting.ledger
        blocks = blocks_under(table.header, table.lines, ledger.afresh()) if table.header else []
        for line in lines:
            kinds = [kind_of(text) for text in line.texts]
            scored = "pair" in kinds or kinds.count("number") > 1
            if scored and kinds.count("name") > 1 and not is_footer(line.texts[0]):
                ledger.refuse(line, "This match is above the header.")
                continue
            for at, part in enumerate(
                [line.only(b) for b in blocks] if len(blocks) > 1 else [line]
            ):
                if part.filled:
                    self._headings_of(at).take_any(line, part.texts, "a title")

    def _under_header(self, header: Line, body: list[Line]) -> list[Draft]:
        ledger = self.setting.ledger
        ledger.skip(header, "header")
        if body and (both := with_subheadings(header, body[0])) and header.texts != body[0].texts:
            ledger.skip(body[0], "header")
            header, body = both, body[1:]
        if layout := self._as_told(header, body):
            return self._table(header, body, describe(header, body), layout, 0)
        blocks = blocks_under(header, body, ledger)
        whole = len(blocks) == 1 and all(c in blocks[0] for c in header.filled)
        drafts = []
        for at, block in enumerate(blocks):
            top = header if whole else header.only(block)
            lines = body if whole else [part for line in body if (part := line.only(block)).filled]
            columns = describe(top, lines)
            layout = from_header(columns, lines, self.setting.game)
            if not layout.sure and not layout.roles.keys() >= {*SIDES}:
                if count_typed(lines, self.setting) > len(lines) / 2 and "match" in (
                    c.kind for c in columns
                ):
                    return read_typed_lines(body, self.setting, self._headings_of(0))
                layout = from_cells(columns, lines, headed=True)
            drafts += self._table(top, lines, columns, layout, at)
        return drafts

    def _without_header(self, lines: list[Line]) -> list[Draft]:
        wide = [line for line in lines if len(line.filled) > 2]
        header = wide[0] if wide else None
        if header and self._key_of(header) not in self.setting.ledger.remembered:
            header = header if is_unknown_header(header, wide[1:]) else None
        titles, body = lines[: lines.index(header) if header else 0], lines
        if header:
            body = lines[len(titles) + 1 :]
        columns = describe(header, body)
        layout = self._as_told(header, body) or from_cells(columns, body, headed=bool(header))
        if (
            not layout.sure
            and not header
            and not self.mapping
            and (drafts := self._side_by_side(lines, columns))
        ):
            return drafts
        even = len({len(line.filled) for line in wide}) == 1 and len(wide) >= count_typed(
            lines[:60], self.setting
        )
        tabular = len(wide) > len(lines) / 2 and lines[0].split_by != "spaces"
        as_table = (
            layout.sure
            and (lines[0].split_by != "spaces" or even)
            and len(wide) * 2 >= count_typed(lines[:60], self.setting)
        )
        if not (self.mapping or as_table):
            sample = lines[:60]
            if not tabular or (count_typed(sample, self.setting) > len(sample) / 2 and not header):
                return read_typed_lines(lines, self.setting, self._headings_of(0))
        if header:
            self._take_titles(titles, Part(header, body))
            self.setting.ledger.skip(header, "header")
        return self._table(header, body, columns, layout, 0)

    def _side_by_side(self, lines: list[Line], columns: list[Column]) -> list[Draft]:
        """Blocks with no header, or columns that each hold typed results."""
        drafts = []
        typed = [
            c.index
            for c in columns
            if any(kind_of(each[c.index].text) == "match" for each in lines[:20])
        ]
        if lines[0].split_by == "spaces" and len({len(each.filled) for each in lines[1:]}) > 1:
            typed = []
        headed = any(
            len(line.filled) > 1 and all(kind_of(t) in ("label", "date") for t in line.texts)
            for line in lines
        )
        if headed and len(typed) == len(columns) > 1:
            for at, index in enumerate(typed):
                own = [part for line in lines if (part := line.only({index})).filled]
                drafts += read_typed_lines(own, self.setting, self._headings_of(at))
        for at, block in enumerate(blocks_alike(columns)):
            own = [part for line in lines if (part := line.only(block)).filled]
            described = describe(None, own)
            drafts += self._table(
                None, own, described, from_cells(described, own, headed=False), at
            )
        return drafts

    def _key_of(self, header: Line | None) -> str:
        words = "|".join(plain(cell.text) for cell in header.cells).rstrip("|") if header else ""
        return question_key("columns", f"{self.setting.game.key} {words}")

    def _as_told(self, header: Line | None, body: list[Line]) -> Layout | None:
        """The user's mapping, for the first header and any like it; or a remembered one."""
        key, game = self._key_of(header), self.setting.game
        width = max((len(line.cells) for line in (*filter(None, [header]), *body)), default=0)
        if self.mapping and self._mapped in (None, key):
            self._mapped, layout = key, by_hand(header, width, game, self.mapping)
            if header and layout.sure:
                self.to_remember[key] = json.dumps(layout.roles)
            return layout
        if header and (kept := self.setting.ledger.remembered.get(key)):
            self.setting.ledger.note("The columns were read as you mapped them before.")
            roles = {role: f"#{column + 1}" for role, column in json.loads(kept).items()}
            return by_hand(header, 250, game, roles)
        return None

    def _table(
        self,
        header: Line | None,
        body: list[Line],
        columns: list[Column],
        layout: Layout,
        block: int,
    ) -> list[Draft]:
        ledger, game = self.setting.ledger, self.setting.game
        if not self.columns or (not layout.sure and not self.needs_mapping):
            self.columns = _shown(columns, body, layout)
        if not layout.sure:
            missing = missing_role(layout.roles, game, scores=True)
            what = (
                f"which column is the {role_labels(game)[missing].lower()}"
                if missing
                else "the columns"
            )
            message = (
                f"Flickroll cannot tell {what}. Map the columns, or head them "
                "date, home, away, home_score, away_score."
            )
            top = header or body[0]
            ledger.bad_lines.append(Problem(top.number, message, sheet=top.sheet))
            self.needs_mapping = True
            return []
        filled = {role for role, c in layout.roles.items() if any(line[c].text for line in body)}
        if filled and filled <= {"date", "time", "round", "stage", "group", "status", *SIDES}:
            ledger.note("No column holds scores, so the file was read as a list of fixtures.")
        return read_table(header, body, columns, layout, self.setting, self._headings_of(block))


def _shown(columns: list[Column], body: list[Line], layout: Layout) -> list[ShownColumn]:
    rows = [line for line in body if len(line.filled) > 1]
    roles = {column: role for role, column in layout.roles.items()}
    headings: defaultdict[int, str] = defaultdict(str, {c.index: c.text for c in columns})
    return [
        ShownColumn(
            index + 1,
            column_letter(index),
            headings[index][:60],
            list(islice((line[index].text[:40] for line in rows if line[index].text), 3)),
            roles.get(index),
        )
        for index in sorted(headings.keys() | roles.keys())
    ]
