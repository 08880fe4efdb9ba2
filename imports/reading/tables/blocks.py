"""Tables that stand side by side, parted into one for each."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise

from imports.files.sheet import EMPTY, Cell, Line, joined
from imports.reading import standings
from imports.reading.ledger import Ledger
from imports.reading.tables.column_headings import kind_of_column, read_heading
from imports.reading.tables.score_columns import Column
from imports.vocabulary import plain

_NAMING = ("home", "away", "player", "opponent", "winner", "loser")


def runs_of(columns: list[int]) -> list[list[int]]:
    """The columns in groups that empty columns part."""
    runs = groupby(enumerate(columns), lambda each: each[1] - each[0])
    return [[column for _, column in run] for _, run in runs]


def blocks_under(header: Line, body: list[Line], ledger: Ledger) -> list[set[int]]:
    """The columns of each block that repeats the headings. Those on the far left serve them all."""
    used = sorted({column for line in (header, *body) for column in line.filled})
    for run in runs_of(used)[1:]:
        if standings.is_standings_header(" ".join(header[column].text for column in run)):
            ledger.pass_over(header, header[run[0]].text or "Figures", standings.REASON, run[0])
            used = [column for column in used if column not in run]
    naming = _naming_columns(header, body, used)
    named = sorted(naming)
    anchors = [c for c in named if naming[c] == naming[named[0]]]
    if len(anchors) == len(named):
        anchors = anchors[::2]
    worded = [c for c in anchors if _is_worded(body, c)]
    if (
        len(anchors) < 2
        or len(named) < 2 * len(anchors)
        or not (set(worded) - {anchors[0]} or len(runs_of(used)) > 1)
    ):
        return [set(used)]
    lead = 0
    while (
        lead < anchors[0]
        and header[anchors[0] - lead - 1].text
        and anchors[1] - lead - 1 > named[1]
        and (plain(header[anchors[0] - lead - 1].text) == plain(header[anchors[1] - lead - 1].text))
    ):
        lead += 1
    starts = [anchor - lead for anchor in anchors]
    return [
        {column for column in used if column < starts[0] or start <= column < end}
        for start, end in zip(starts, [*starts[1:], used[-1] + 1], strict=True)
    ]


def _naming_columns(header: Line, body: list[Line], used: list[int]) -> dict[int, str]:
    """The columns of names, each with its plain heading.

    A block with a slip in one of its two is known by its other headings, or its matches would pass
    for spare columns of the block before.
    """
    words = defaultdict(str, {column: _words_of(header, body, column) for column in used})
    found = {c: words[c] for c in used if read_heading(header[c].text).only(*_NAMING)}
    firsts = ("home", "player", "winner")
    pairs = (p for p in pairwise(found) if read_heading(header[p[0]].text).only(*firsts))
    if not (pair := next(pairs, None)):
        return found
    model, width = [words[c] for c in range(pair[0], pair[1] + 1)], pair[1] - pair[0]
    for start in used:
        ends = {start: model[0], start + width: model[-1]}
        slips = [start + at for at, t in enumerate(model) if words[start + at] != t]
        if (
            len(slips) == 1
            and slips[0] in ends
            and found.get(slips[0]) not in model
            and not ends.keys() & {*pair}
            and (width > 1 or model[0] != model[1])
            and all(_is_worded(body, column) for column in ends)
        ):
            found[slips[0]] = ends[slips[0]]
    return found


def _words_of(header: Line, body: list[Line], column: int) -> str:
    """Its plain heading, less any aside in brackets. Over figures, that may be what they count."""
    text = header[column].text
    bare = re.sub(r"\(.*?\)", " ", text[:80])
    is_aside = bare != text and read_heading(bare) == read_heading(text)
    return plain(bare if is_aside and kind_of_column(body, column) != "number" else text)


def _is_worded(body: list[Line], column: int) -> bool:
    return any(char.isalpha() for line in body[:20] for char in line[column].text)


def blocks_alike(columns: list[Column]) -> list[set[int]]:
    """With no header: the columns in blocks whose cells are of the same kinds, or else as one."""
    columns = [column for column in columns if column.kind != "empty"]
    kinds = [column.kind for column in columns]
    for size in range(3, len(kinds) // 2 + 1):
        repeats = len(kinds) % size == 0 and kinds == kinds[:size] * (len(kinds) // size)
        if repeats and kinds[:size].count("name") == 2:
            return [{c.index for c in columns[at : at + size]} for at in range(0, len(kinds), size)]
    return []


def with_subheadings(header: Line, below: Line) -> Line | None:
    """A header on two lines as one: “Home” over “Name” and “Goals”."""
    headings = [read_heading(text) for text in below.texts]
    if len(headings) < 2 or not all(not h.odd and (h.said or h.period or h.sign) for h in headings):
        return None
    if all(each.sign for each in headings) and any("player" in each.said for each in headings):
        return None
    cells, above = [], ""
    for column in range(max(len(header.cells), len(below.cells))):
        above = header[column].text or (above if below[column].text else "")
        text = f"{above} {below[column].text}".strip()
        cells.append(Cell(text) if text else EMPTY)
    return replace(header, cells=cells, spaced=joined(cells))
