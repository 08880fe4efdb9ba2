"""Matches that take more than one line: a side on each, or a score by itself."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from imports.files.sheet import Line
from imports.reading import standings
from imports.reading.drafts import Setting
from imports.reading.headings import is_footer, split_heading
from imports.reading.labels import is_title, read_label
from imports.reading.remarks import is_understood, read_clauses
from imports.reading.scores import SIDE, starts_with_pair
from imports.reading.typed.line import read_side
from imports.reading.typed.prefixes import Typed

_JOINED = "part of the match above"


@dataclass
class TypedLine:
    """A line, and the matches that it may hold."""

    line: Line
    text: str
    matches: list[Typed]
    # Why it is no match of its own, if that is known.
    passed_as: str = ""


# Lines in a row that each have one side: its name and its score.
_Run = list[tuple[TypedLine, tuple[str, str]]]


def join_lines(entries: list[TypedLine], setting: Setting) -> None:
    """A side on each of two lines, or a score on a line of its own."""
    run: _Run = []
    runs = [run]
    for at, entry in enumerate(entries):
        before, after = entries[max(at - 1, 0)], entries[min(at + 1, len(entries) - 1)]
        if at and starts_with_pair(entry.text) and is_understood(entry.text):
            if len(before.matches) == 1 and not before.matches[0].score:
                before.matches, entry.passed_as = (
                    [replace(before.matches[0], score=entry.text, doubt=None)],
                    _JOINED,
                )
            elif _is_bare_name(before) and _is_bare_name(after):
                before.matches = [Typed(before.text, after.text, entry.text)]
                entry.passed_as = after.passed_as = _JOINED
        side = None if entry.matches or entry.passed_as else side_in(entry.text)
        if _is_bare_name(entry) and re.fullmatch(SIDE, after.text):
            side, after.passed_as = (entry.text, after.text), _JOINED
        if entry.passed_as:
            continue
        if run and (
            not side or entry.line.number - run[-1][0].line.number > 1 + bool(before.passed_as)
        ):
            runs.append(run := [])
        if side:
            run.append((entry, side))
    seen = Counter(name for run in runs for _, (name, _) in run)
    cast = {name for run in runs if len(run) % 2 == 0 for _, (name, _) in run}
    cast |= {name for entry in entries for m in entry.matches for name in (m.home, m.away)}
    lone = {name for name in seen if seen[name] == 1 and name not in cast}
    for run in runs:
        _pair_sides(_without_dates(run, cast, lone, setting), setting)


def _is_bare_name(entry: TypedLine) -> bool:
    plain_words = not re.search(r"[0-9:]", entry.text) and not read_label(entry.text).places
    return plain_words and not entry.matches and not entry.passed_as and len(entry.text) < 60


def side_in(text: str) -> tuple[str, str] | None:
    side = read_side(text)
    if not side or is_footer(text) or is_title(text) or any(c.aside for c in read_clauses(text)):
        return None
    return None if read_label(split_heading(text)[1]).places else side


def _without_dates(run: _Run, cast: set[str], lone: set[str], setting: Setting) -> _Run:
    """“Jan 2” above the sides is a date, unless Jan plays and a stranger may be the odd line."""
    if len(run) % 2 == 0 or split_heading(run[0][0].text)[1]:
        return run
    first, *others = (name for _, (name, _) in run)
    if first in cast and any(name in lone and not setting.known(name) for name in others):
        return run
    return [each for each in run if split_heading(each[0].text)[1]]


def _pair_sides(run: _Run, setting: Setting) -> None:
    scores = [float(re.findall(r"[0-9]+", score)[0]) for _, (_, score) in run]
    names = {name for _, (name, _) in run}
    if len(run) % 2 or not run:
        return
    whole = all(score.isdigit() for _, (_, score) in run)
    if len(run) > 2 and whole and len(names) == len(run) and scores == sorted(scores, reverse=True):
        options = {"matches": "Matches, two lines each", "table": "A table: pass over it"}
        message = "These lines each have a name and a number. What are they?"
        answers = [
            setting.ledger.ask(entry.line, ("sides", ""), message, options) for entry, _ in run
        ]
        if answers[0] != "matches":
            for entry, _ in run:
                entry.passed_as = standings.REASON
            return
    for (first, (home, ours)), (second, (away, theirs)) in zip(run[::2], run[1::2], strict=True):
        first.matches, second.passed_as = [Typed(home, away, f"{ours}-{theirs}")], _JOINED
