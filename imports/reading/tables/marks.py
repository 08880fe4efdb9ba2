"""Columns that mark some of the matches: as finals, as forfeits, or as not to be counted."""

import re
from collections import Counter

from imports.reading.drafts import Draft, Remark
from imports.reading.labels import read_label
from imports.reading.remarks import read_clauses, status_in
from imports.reading.scores import is_blank
from imports.reading.tables.score_columns import Column
from imports.vocabulary import mentions, plain, says

_FEW_KINDS = 6


def _is_ticked(text: str) -> bool:
    return says(text, "yes") or text in ("1", "1.0", "✓", "✔")


def _is_crossed(text: str) -> bool:
    return says(text, "no") or text in ("0", "0.0") or (not _is_ticked(text) and is_blank(text))


def use_as_counting(column: Column, texts: list[str], drafts: list[Draft]) -> bool:
    """A column of yes and no such as “Counts” or “Ignore” asks about the results it rules out."""
    heading = _in_words(column.text)
    counts = mentions(heading, "counts")
    excludes = mentions(heading, "excluded", "doubted")
    # “Deleted at” has a date where others have a tick.
    marked = _is_yes_or_no(texts) or (excludes and column.kind in ("date", "name"))
    if not (marked and (counts or excludes)):
        return False
    negated = re.search(r"(?i)\b(not?|non|nicht|niet|pas)\b", heading)
    for draft, text in zip(drafts, texts, strict=True):
        ruled_out = _is_crossed(text) == (counts and not negated)
        if ruled_out and (text or (draft.has_score and any(map(_is_ticked, texts)))):
            said = f"{heading}: {text or 'blank'}"
            draft.remarks.append(Remark(said, column=column.index, doubt="sure"))
    return True


def _is_yes_or_no(texts: list[str]) -> bool:
    return all(_is_ticked(text) or _is_crossed(text) for text in set(texts))


def warn_of_odd_ones(column: Column, texts: list[str], drafts: list[Draft]) -> None:
    """A column of yes and no, or of competitions, may rule out the results unlike the rest."""
    ticks = not column.heading.said and column.kind != "number" and _is_yes_or_no(texts)
    if not column.text or not (ticks or mentions(_in_words(column.text), "competition")):
        return
    scored = [(draft, text) for draft, text in zip(drafts, texts, strict=True) if draft.has_score]
    kinds = Counter(plain(text) for _, text in scored if text or ticks)
    odd = [kind for kind, _ in kinds.most_common()[1:]] if len(kinds) <= _FEW_KINDS else []
    for draft, text in scored:
        # The name of a round or a cup is put to its match as any remark is.
        if plain(text) in odd and not (read_label(text).places or read_label(text).apart):
            said = f"{column.text}: {text or 'blank'}"
            draft.remarks.append(Remark(said, column=column.index, doubt="slight"))


def check_outcomes(column: Column, texts: list[str], drafts: list[Draft]) -> None:
    """In a column of H, D and A, a letter that its score does not bear out is asked about."""
    if "H" not in texts or set(texts) - {"H", "D", "A", ""} or "result" not in column.heading.said:
        return
    for draft, text in zip(drafts, texts, strict=True):
        home, away = draft.rough_points or (0, 0)
        if text and home != away and text != ("H" if home > away else "A"):
            said = f"{column.text}: {text}, beside {home}-{away}"
            draft.remarks.append(Remark(said, column=column.index, doubt="sure"))


def _in_words(heading: str) -> str:
    return re.sub(r"[_?]|(?<=[a-z])(?=[A-Z])", " ", heading).strip()


def use_as_flags(column: Column, texts: list[str], drafts: list[Draft]) -> bool:
    """A column such as “Play-off?” or “Forfeit” says its heading of each line that it marks."""
    heading = _in_words(column.text)
    # HF is a German semi-final, and more often the home side's fouls.
    counts = column.kind == "number" and set(texts) - {"", "0", "1", "0.0", "1.0"}
    if counts or (len(heading) < 4 and read_label(heading).finals):
        return False
    clauses, label = read_clauses(heading), read_label(heading)
    played = status_in(heading) == "played"
    grave = any(c.weighty or c.forfeit or c.status in ("postponed", "cancelled") for c in clauses)
    if not (played or grave or label.finals or (label.apart and not label.unknown)):
        return False
    for draft, text in zip(drafts, texts, strict=True):
        ticked, crossed = _is_ticked(text), _is_crossed(text)
        if played and crossed and (text or draft.rough_points == (0, 0)):
            draft.remarks.append(Remark("not played", False, column.index))
        elif played and not ticked and text:
            draft.remarks.append(Remark(text, True, column.index))
        elif not played and not crossed:
            draft.remarks.append(
                Remark(heading if ticked else f"{heading} {text}", False, column.index)
            )
    return True
