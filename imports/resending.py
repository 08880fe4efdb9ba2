"""Finds a season's matches in a file that is sent again, though the file or the season has changed.

A line is its match if it says what an earlier file said, whatever has been corrected since. A line
that has changed is its match if the rest of that earlier file has come again and the match has not.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Protocol

from imports.matching import HELD, WAITING, Meeting, Pairing, Result, Said, pair_up

# A date that moves by fewer days has more likely been mended than come round again.
_DAYS_APART = 4


class AskIfHeld(Protocol):
    def __call__(self, row: int, match: int, *, unlikely: bool = False) -> bool | None:
        """Puts to the user whether a row is a match that the season holds. `None` until answered.

        If it is `unlikely`, they are only warned.
        """


@dataclass(frozen=True)
class Held:
    """A season's match. `said` and `batch` are set if it has been in a file.

    `earlier` gives the results that it had before it was corrected.
    """

    meeting: Meeting
    said: Said | None = None
    batch: int | None = None
    earlier: Callable[[], list[Result]] = list


@dataclass
class Pairs:
    """By row. `mended` rows have changed since their last file; `overtaken` ones, in the season."""

    found: dict[int, Pairing] = field(default_factory=dict)
    mended: set[int] = field(default_factory=set)
    overtaken: set[int] = field(default_factory=set)


def find_matches(rows: Sequence[Meeting], held: Sequence[Held], ask: AskIfHeld) -> Pairs:
    matches = [each.meeting for each in held]
    pairs = Pairs(_as_said_before(rows, held))
    pairs.found = pair_up(rows, matches, HELD, pairs.found)
    for index, pairing in _candidates(rows, held, pairs, _as_it_was):
        pairs.found[index] = pairing
    for index, (match, turned) in pairs.found.items():
        row, own = rows[index].turned() if turned else rows[index], held[match]
        if (
            row.result
            and row.result != own.meeting.result
            and (row.result == own.said.result if own.said else row.result in own.earlier())
        ):
            pairs.overtaken.add(index)
    _find_mended(rows, held, pairs, ask)
    pairs.found = pair_up(rows, matches, WAITING, pairs.found)
    return pairs


def left_behind(
    rows: Sequence[Meeting], held: Sequence[Held], pairs: Pairs
) -> dict[int, int | None]:
    """The results that an earlier file had, and lacks now that most of it has come again.

    Each is given with the row that differs from it only by who played, if there is one.
    """
    taken = {pairing.match for pairing in pairs.found.values()}
    results = {at: e for at, e in enumerate(held) if e.said and e.said.result and e.meeting.result}
    sizes = Counter(each.batch for each in results.values())
    back = Counter(each.batch for at, each in results.items() if at in taken)
    new: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        pairing = pairs.found.get(index)
        if row.result and not (pairing and held[pairing.match].meeting.result):
            for view in (row, row.turned()):
                new[view.home, view.everything].append(index)
    found: dict[int, int | None] = {}
    for at, each in results.items():
        if at not in taken and not each.meeting.called_off:
            said = _as_said(each)
            alike = (i for view in (said, said.turned()) for i in new[view.home, view.everything])
            instead = next((index for index in alike if index not in found.values()), None)
            most = back[each.batch] * 2 >= sizes[each.batch]
            # A player's very score on the same day is a sign even in a part of the file.
            if most or (instead is not None and said.day and back[each.batch]):
                found[at] = instead
    return found


def renamed(rows: Sequence[Meeting], held: Sequence[Held]) -> Iterator[tuple[Hashable, Hashable]]:
    """Each player in the file whose results are those of another in the season, and that other."""
    matches = [each.meeting for each in held]
    pairs = pair_up(rows, matches, HELD, _as_said_before(rows, held))
    found = {side for index in pairs for side in (rows[index].home, rows[index].away)}
    present = {side for row in rows for side in (row.home, row.away)}
    taken = {pairing.match for pairing in pairs.values()}
    totals: Counter[Hashable] = Counter()
    theirs: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    for index, each in enumerate(held):
        match = _as_said(each) if each.said else each.meeting
        for view, home in ((match, True), (match.turned(), False)):
            if index not in taken and view.result and view.home not in present:
                totals[view.home] += 1
                opponent = view.away if view.away in present else None
                for day in {None, view.day, view.entered_on}:
                    theirs[opponent, view.result, home, day].append(view.home)
    votes: Counter[tuple[Hashable, Hashable]] = Counter()
    for row in rows:
        for view, home in ((row, True), (row.turned(), False)):
            if view.result and view.home not in found and (pairs or view.day):
                # Two players may have been renamed at once.
                known = theirs.get((view.away, view.result, home, view.day), [])
                unknown = theirs.get((None, view.result, home, view.day), [])
                others = known + (unknown if view.away not in found and pairs else [])
                votes.update((view.home, other) for other in set(others))
    used: set[Hashable] = set()
    for (new, old), count in votes.most_common():
        if count * 2 > totals[old] and (pairs or count > 1) and used.isdisjoint((new, old)):
            used |= {new, old}
            yield new, old


def _as_said(held: Held) -> Meeting:
    said, match = held.said, held.meeting
    return (
        replace(match, finals=said.finals, result=said.result, round=said.round, day=said.day)
        if said
        else match
    )


def _as_said_before(rows: Sequence[Meeting], held: Sequence[Held]) -> dict[int, Pairing]:
    said: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, each in reversed(list(enumerate(held))):
        if each.said and each.said.result:
            match = _as_said(each)
            said[match.home, match.away, match.finals, match.everything].append(index)
    return {
        index: Pairing(same.pop(), False)
        for index, row in enumerate(rows)
        if (same := said.get((row.home, row.away, row.finals, row.everything)))
    }


def _candidates(
    rows: Sequence[Meeting],
    held: Sequence[Held],
    pairs: Pairs,
    fits: Callable[[Meeting, Held], bool],
    also: dict[int, Pairing] | None = None,
) -> list[tuple[int, Pairing]]:
    """Pairs the results that are left with finished matches of the same two players that fit."""
    settled = pairs.found | (also or {})
    taken = {pairing.match for pairing in settled.values()}
    free: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, each in enumerate(held):
        if index not in taken and each.meeting.result:
            free[each.meeting.home, each.meeting.away].append(index)
    found: dict[int, Pairing] = {}
    for turned in (False, True):
        for index, given in enumerate(rows):
            row = given.turned() if turned else given
            if row.result and index not in settled and index not in found:
                same = free.get((row.home, row.away), [])
                if (match := next((m for m in same if fits(row, held[m])), None)) is not None:
                    same.remove(match)
                    found[index] = Pairing(match, turned)
    return list(found.items())


def _as_it_was(row: Meeting, held: Held) -> bool:
    match = held.meeting
    placed = row.day is not None or None not in (row.round, match.round)
    return not placed and row.finals == match.finals and row.result in held.earlier()


def _same_result(row: Meeting, held: Held) -> bool:
    return row.result in (held.meeting.result, held.said and held.said.result, *held.earlier())


def _comes_next(row: Meeting, match: Meeting, last_day: date) -> bool:
    """Whether the row is dated as the season's newest result, and not as a slip for the match's."""
    if not row.day or not match.day or row.day < last_day:
        return False
    slip = {row.day.day, row.day.month} == {match.day.day, match.day.month}
    return (row.day - match.day).days >= _DAYS_APART and not slip


def _find_mended(
    rows: Sequence[Meeting], held: Sequence[Held], pairs: Pairs, ask: AskIfHeld
) -> None:
    alike = dict(_candidates(rows, held, pairs, _same_result))
    unlike = dict(_candidates(rows, held, pairs, lambda _, each: each.said is not None, alike))
    sizes = Counter(each.batch for each in held if each.batch or each.meeting.result)
    exact, similar, others = (
        Counter(
            held[match].batch
            for match, _ in each.values()
            if held[match].batch or held[match].meeting.result
        )
        for each in (pairs.found, alike, unlike)
    )
    results = [index for index, row in enumerate(rows) if row.result]
    mostly_held = sum(index in pairs.found or index in alike for index in results) * 2 > len(
        results
    )
    last_batch = max(filter(None, sizes), default=None)
    last_day = max((e.meeting.day or date.min for e in held if e.meeting.result), default=date.min)
    for index, pairing in (alike | unlike).items():
        row, own = rows[index], held[pairing.match]
        batch, size = own.batch, sizes[own.batch]
        whole = batch is not None and exact[batch] + similar[batch] + others[batch] == size
        again = whole and (exact[batch] > others[batch] or similar[batch] > 2 + 3 * others[batch])
        likely = (exact[batch] + similar[batch]) * 2 > size
        if index in alike:
            # On its own, a mirrored score is as likely the return match.
            doubtful = likely and (exact[batch] > 0 or not pairing.turned)
            # A file may be only a part of an earlier one, such as one week of the season.
            doubtful |= not pairing.turned and (exact[batch] > 0 or mostly_held)
            news = not exact[batch] and not (likely and batch == last_batch)
            unlikely = news and _comes_next(row, own.meeting, last_day)
            same = again or (doubtful and ask(index, pairing.match, unlikely=unlikely) is not False)
        else:
            placed = own.said is not None and (row.day, row.round) != (own.said.day, own.said.round)
            doubtful = exact[batch] > 0 and (whole or likely)
            same = (again and not placed) or (doubtful and ask(index, pairing.match) is not False)
        if same:
            pairs.found[index] = pairing
            pairs.mended.add(index)
