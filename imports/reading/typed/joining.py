"""Matches that take more than one line: a side on each, or a score by itself."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from imports.files.sheet import Line, quote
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
    plain = (run for run in runs if len(run) % 2 == 0 and not _could_be_dates(run))
    cast = {name for run in plain for _, (name, _) in run}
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
    """“Jan 2” above the sides is a date, unless Jan plays and the lines can be read that way."""
    like, names = _like_dates(run), [name for _, (name, _) in run]

    def plays(at: int) -> bool:
        return names[at] in cast or setting.known(names[at])

    def is_said_to_be_a_date(at: int) -> bool:
        entry = run[at][0]
        message = f"Is {quote(entry.text)} a date, or a player and a score?"
        options = {"date": "A date", "player": "A player and a score"}
        return setting.ledger.ask(entry.line, ("month", names[at]), message, options) == "date"

    if len(run) % 2 == 0:
        dates = _could_be_dates(run)
        if not dates or plays(0) or not is_said_to_be_a_date(0):
            return run
    elif not like or (
        # A stranger may be the odd line.
        names[0] in cast and any(name in lone and not setting.known(name) for name in names[1:])
    ):
        return run
    elif _head_whole_matches(like, run):
        dates = like
    else:
        others = (at for at in like[1:] if not plays(at))
        dates = [0, *(at for at in others if names[at] == names[0] or is_said_to_be_a_date(at))]
    dropped = set(dates)
    return [each for at, each in enumerate(run) if at not in dropped]


def _like_dates(run: _Run) -> list[int]:
    """Where the lines are that read as dates, if the first is one."""
    like = [at for at, (entry, _) in enumerate(run) if not split_heading(entry.text)[1]]
    return like if like[:1] == [0] else []


def _could_be_dates(run: _Run) -> list[int]:
    """Of lines that all pair up as sides, those that would also do as dates, in order."""
    like, sides = _like_dates(run), [side for _, side in run]
    for dates in (like, [at for at in like if sides[at][0] == sides[0][0]]):
        in_order = all(
            month != later_month or day.zfill(2) < later_day.zfill(2)
            for (month, day), (later_month, later_day) in pairwise(sides[at] for at in dates)
        )
        if in_order and _head_whole_matches(dates, run):
            return dates
    return []


def _head_whole_matches(dates: list[int], run: _Run) -> bool:
    return all(end - at > 1 and (end - at) % 2 for at, end in pairwise([*dates, len(run)]))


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
