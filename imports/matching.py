"""Which match of a season each row of a file is, so that none goes in twice.

Rows and matches are paired one to one, by the strongest evidence first. So the same line twice is
two matches, and the same file twice is no more than that.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct

Result = tuple[int, int] | Literal["home", "away", "both"]


@dataclass(frozen=True)
class Meeting:
    """A row or a match, as far as telling them apart goes. `result` is points, or who forfeited."""

    home: Hashable
    away: Hashable
    finals: bool = False
    result: Result | None = None
    round: int | None = None
    day: date | None = None
    # These two are only known of a season's match.
    entered_on: date | None = None
    called_off: bool = False

    @property
    def everything(self) -> Hashable:
        return self.result, self.round, self.day

    def turned(self) -> "Meeting":
        other: dict[Result | None, Result] = {"home": "away", "away": "home"}
        result = self.result[::-1] if isinstance(self.result, tuple) else self.result
        return replace(self, home=self.away, away=self.home, result=other.get(result, result))


class Said(Struct, frozen=True):
    """What a file said of a match, with the sides as the season has them."""

    result: Result | None
    round: int | None
    day: date | None
    finals: bool
    clock: str
    status: str
    shootout: tuple[int, int] | None


class Pairing(NamedTuple):
    """`turned` says that the row has the match's home player away."""

    match: int
    turned: bool


class _Evidence(NamedTuple):
    rows: Callable[[Meeting], bool]
    matches: Callable[[Meeting], bool]
    same: tuple[Literal["everything", "result", "day", "round"], ...] = ()
    turned: bool = False
    check: Callable[[Meeting, Meeting], bool] = lambda row, match: True


def _played(meeting: Meeting) -> bool:
    return meeting.result is not None


def _unplayed(meeting: Meeting) -> bool:
    return meeting.result is None


def _waiting(match: Meeting) -> bool:
    return match.result is None and not match.called_off


def _counted(match: Meeting) -> bool:
    return match.result is not None and not match.called_off


def _any(meeting: Meeting) -> bool:
    return True


def _could_be(row: Meeting, match: Meeting) -> bool:
    """A result may be entered some days after it was played, but never before."""
    if row.day is None:
        return None in (row.round, match.round) or row.round == match.round
    return (match.day or date.min) <= row.day <= (match.entered_on or date.min)


def _in_finals(row: Meeting, match: Meeting) -> bool:
    return row.finals and _could_be(row, match)


def _undated(row: Meeting, match: Meeting) -> bool:
    return row.day is None


# The first finds a result that the season holds. The second finds a place for one that is new.
HELD = (
    _Evidence(_any, _any, ("everything",)),
    _Evidence(_played, _played, ("result", "day")),
    _Evidence(_unplayed, _unplayed, ("day",)),
    _Evidence(_played, _waiting, ("day",)),
    _Evidence(_played, _played, ("result",), check=_could_be),
    # Home and away may be the other way round, but a mirrored score alone could be the return leg.
    _Evidence(_played, _played, ("result", "day"), turned=True),
    _Evidence(_played, _played, ("result", "round"), turned=True, check=_undated),
    _Evidence(_played, _played, ("result",), turned=True, check=_in_finals),
    _Evidence(_unplayed, _any, ("day",)),
    _Evidence(_played, _counted, ("day",)),
    _Evidence(_played, _counted, ("round",), check=_undated),
)
WAITING = (
    _Evidence(_any, _waiting, ("round",)),
    _Evidence(_played, _waiting),
    _Evidence(_unplayed, _waiting),
    _Evidence(_unplayed, _any, check=_could_be),
    _Evidence(_played, _waiting, turned=True),
    _Evidence(_unplayed, _waiting, turned=True),
)


def pair_up(
    rows: Sequence[Meeting],
    matches: Sequence[Meeting],
    order: Sequence[_Evidence] = HELD + WAITING,
    settled: Mapping[int, Pairing] | None = None,
) -> dict[int, Pairing]:
    """For the index of each row that is one of `matches`, that match's index.

    `settled` are pairs that have been made already.
    """
    pairs = dict(settled or {})
    taken = {pairing.match for pairing in pairs.values()}
    free = {index: match for index, match in enumerate(matches) if index not in taken}
    for evidence in order:
        buckets: defaultdict[Hashable, dict[int, None]] = defaultdict(dict)
        for index, match in free.items():
            if evidence.matches(match):
                for key in _keys(match, evidence):
                    buckets[key][index] = None
        for index, given in enumerate(rows):
            if index in pairs or not buckets or not evidence.rows(given):
                continue
            row = given.turned() if evidence.turned else given
            candidates = (each for key in _keys(row, evidence) for each in buckets.get(key, ()))
            found = next(
                (c for c in candidates if c in free and evidence.check(row, free[c])), None
            )
            if found is not None:
                pairs[index] = Pairing(found, evidence.turned)
                for key in _keys(free.pop(found), evidence):
                    del buckets[key][found]
    return pairs


def _keys(meeting: Meeting, evidence: _Evidence) -> Iterable[Hashable]:
    """A match has two days if it was played on another than its fixture's."""
    days = {meeting.day, meeting.entered_on} if "day" in evidence.same else {date.min}
    others = [getattr(meeting, name) for name in evidence.same if name != "day"]
    if None in others:
        return []
    return [(meeting.home, meeting.away, meeting.finals, *others, day) for day in days if day]
