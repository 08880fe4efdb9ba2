"""Accounts for every column that has no role: passed over, or put to its matches as remarks."""

import re
from collections import Counter

from imports.files.sheet import Line
from imports.reading.drafts import Draft, Remark
from imports.reading.labels import read_label
from imports.reading.ledger import Ledger
from imports.reading.remarks import status_in
from imports.reading.scores import is_blank, looks_like_score, points_in
from imports.reading.tables.columns import Layout
from imports.reading.tables.marks import (
    check_outcomes,
    use_as_counting,
    use_as_flags,
    warn_of_odd_ones,
)
from imports.reading.tables.score_columns import Column
from imports.vocabulary import mentions, plain

_OUTCOMES = {"w": "home", "win": "home", "won": "home", "l": "away", "loss": "away", "lost": "away"}
_FEW_VALUES = 4


def account_for_columns(
    columns: list[Column], layout: Layout, drafts: list[Draft], top: Line, ledger: Ledger
) -> None:
    """`top` is the header, or else the first line."""
    spare = {c.index: c for c in columns if c.index not in layout.roles.values()}
    second = [*layout.second_scores, *_on_level_rows_only(list(spare.values()), drafts)]
    second += [(c.index,) for c in spare.values() if c.kind == "pair" and not _is_harmless(c)]
    for indexes in dict.fromkeys(second):
        if all(index in spare for index in indexes):
            _as_second_score([spare.pop(index) for index in indexes], drafts, top, ledger)
    for column in spare.values():
        texts = [draft.line[column.index].text for draft in drafts]
        if any(texts) and (reason := _account_for(column, texts, drafts, layout)):
            ledger.pass_over(top, column.text or next(filter(None, texts)), reason, column.index)


def _is_harmless(column: Column) -> bool:
    heading = column.heading
    return bool(heading.said & {"aside", "season"}) or heading.period == "half_time"


def _on_level_rows_only(columns: list[Column], drafts: list[Draft]) -> list[tuple[int, ...]]:
    """Two columns of numbers that are filled in only after a draw may be a shoot-out."""
    level = [
        bool(points := draft.rough_points) and points and points[0] == points[1] for draft in drafts
    ]
    sparse = [
        column.index
        for column in columns
        if column.kind == "number"
        and not _is_harmless(column)
        and not all(level)
        and all(
            drawn or not d.line[column.index].text for d, drawn in zip(drafts, level, strict=True)
        )
    ]
    return [tuple(sparse)] if len(sparse) == 2 else []


def _as_second_score(columns: list[Column], drafts: list[Draft], top: Line, ledger: Ledger) -> None:
    name = columns[0].text
    rows = []
    for draft in drafts:
        text = "-".join(re.sub(r"[.,]0$", "", draft.line[column.index].text) for column in columns)
        if (other := points_in(text)) and other != draft.rough_points:
            rows.append((draft, text, other, draft.rough_points))
        elif not other and len(columns) == 1 and not is_blank(text) and not looks_like_score(text):
            draft.remarks.append(Remark(text, True, columns[0].index))
    earlier = all(
        ours and other[0] <= ours[0] and other[1] <= ours[1] for _, _, other, ours in rows
    )
    only_level = all(ours and ours[0] == ours[1] for _, _, _, ours in rows) and len(rows) < len(
        drafts
    )
    outcomes = (
        all(set(text) <= set("01.5-") for _, text, _, _ in rows)
        and "result" in columns[0].heading.said
    )
    earlier = earlier and not mentions(name, "amended", "doubted")
    if not rows or outcomes or (earlier and not only_level):
        for column in columns:
            reason = "an earlier score" if rows and not outcomes else "it repeats the result"
            ledger.pass_over(top, column.text or "Scores", reason, column.index)
        return
    for draft, text, _, _ in rows:
        draft.remarks.append(
            Remark(f"{plain(name) or 'column'} {text}", False, columns[0].index, True)
        )


def _account_for(
    column: Column, texts: list[str], drafts: list[Draft], layout: Layout
) -> str | None:
    """Why the column is passed over, or `None` if it is used."""
    values = Counter(plain(text) for text in texts)
    if use_as_counting(column, texts, drafts):
        return None
    if _is_harmless(column):
        for draft, text in zip(drafts, texts, strict=True):
            if (
                column.kind == "name"
                and len(text) > 3
                and status_in(text) not in (None, "played", "scheduled")
            ):
                draft.remarks.append(Remark(text, True, column.index))
        return "a score before full time" if column.heading.period else "it changes no result"
    if use_as_flags(column, texts, drafts):
        return None
    if layout.one_sided and values.keys() <= {*_OUTCOMES, "d", "draw", "t", ""}:
        for draft, text in zip(drafts, texts, strict=True):
            if text:
                draft.winner = _OUTCOMES.get(plain(text), "draw")  # type: ignore[assignment]
                draft.may_turn = True
        return None
    placing = column.heading.said & {"round", "stage"} and read_label(texts[0], cell=True).finals
    if len(values) == 1 and len(texts) > 1 and not placing:
        return "it is the same on every line"
    check_outcomes(column, texts, drafts)
    warn_of_odd_ones(column, texts, drafts)
    strange = _may_be_statuses(column, texts, drafts)
    marks = (
        len(values) <= _FEW_VALUES
        and not column.heading.said - {"note"}
        and column.kind != "weekday"
    )
    for draft, text in zip(drafts, texts, strict=True):
        if (
            column.kind not in ("number", "rank", "date", "time", "weekday") and len(text) > 1
        ) or text in strange:
            draft.remarks.append(Remark(text, text not in strange, column.index))
        if marks and "note" not in column.heading.said:
            draft.marks[column.index] = text
    return "Flickroll has no use for it"


def _may_be_statuses(column: Column, texts: list[str], drafts: list[Draft]) -> set[str]:
    """The words that stand only beside no score or 0-0, in a column that is otherwise all alike."""
    if column.heading.said or column.kind not in ("name", "status"):
        return set()
    nil = [draft.rough_points in (None, (0, 0)) for draft in drafts]
    usual = {text for text, empty in zip(texts, nil, strict=True) if not empty}
    return (
        set(texts) - usual - {""}
        if (len(usual) == 1 and sum(not empty for empty in nil) > 1) or usual == {""}
        else set()
    )
