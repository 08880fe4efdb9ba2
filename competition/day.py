"""Calls matches to shared tables as they come free, and gives each a referee.

Nothing is planned ahead, so there is no plan for a no-show or a correction to spoil: each call
looks only at who is free now.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from competition.turns import choose_referee, longest_rested, next_on_one_table, numbered_meetings


class DayMatch(NamedTuple):
    """A match, and its place at a table once it has been called. `over` includes called off."""

    id: int
    home: int
    away: int
    status: Literal["scheduled", "live", "over"] = "scheduled"
    stage: int = 1
    group: str = ""
    table: int = 0
    referee: int | None = None
    # One more than the last wave of its table, its players and its referee.
    wave: int = 0
    # Counts up through the day as tables are freed. It is 0 while the match is at its table.
    freed: int = 0

    @property
    def at_table(self) -> bool:
        return bool(self.table) and not self.freed

    def uncalled(self) -> "DayMatch":
        return self._replace(table=0, referee=None, wave=0, freed=0)


class Hall(NamedTuple):
    """`clubs` has the home club of each player who names one."""

    tables: int
    present: Collection[int]
    clubs: Mapping[int, str] = {}


def last_played(matches: Iterable[DayMatch]) -> dict[int, int]:
    """When each player last left a table, as a value of `freed`."""
    last: dict[int, int] = {}
    for match in sorted((each for each in matches if each.freed), key=lambda each: each.freed):
        last[match.home] = last[match.away] = match.freed
    return last


def call_matches(matches: Sequence[DayMatch], hall: Hall) -> list[DayMatch]:
    """Free the tables whose match is over, and fill every table that can be filled.

    `matches` are all of the season's, in their order of play. Gives those that have changed.
    """
    calling = _Calling(matches, hall)
    calling.free_tables()
    calling.seat_those_playing()
    calling.fill_tables(referees_too=False)
    # A table never stands empty for the sake of a referee: someone else takes over from them.
    calling.fill_tables(referees_too=True)
    calling.appoint_referees()
    changed = zip(matches, calling.matches.values(), strict=True)
    return [now for before, now in changed if now is not before and now != before]


class _Calling:
    def __init__(self, matches: Sequence[DayMatch], hall: Hall) -> None:
        self.matches = {match.id: match for match in matches}
        self.hall, self.present = hall, set(hall.present)
        self.unplayed = [match for match in matches if match.status == "scheduled"]
        self.on_table: dict[int, int] = {}
        self.playing: set[int] = set()
        self.just_called: set[int] = set()

    def free_tables(self) -> None:
        called = [match for match in self.matches.values() if match.table]
        turn = max((match.freed for match in called), default=0) + 1
        for match in called:
            if match.status == "scheduled" and (match.freed or not self._can_stay(match)):
                self.matches[match.id] = match.uncalled()
            elif match.status == "over" and not match.freed:
                self.matches[match.id] = match._replace(freed=turn)
            elif not match.freed:
                self.on_table[match.table] = match.id
                self.playing |= {match.home, match.away}

    def seat_those_playing(self) -> None:
        """A match that is being scored out of turn has first call on its players."""
        for match in [m for m in self.matches.values() if m.status == "live" and not m.table]:
            players = {match.home, match.away}
            unbegun = [
                other
                for other in self._at_tables()
                if other.status == "scheduled" and players & {other.home, other.away}
            ]
            released = {player for other in unbegun for player in (other.home, other.away)}
            if not players <= self.present or players & (self.playing - released):
                continue
            for other in unbegun:
                del self.on_table[other.table]
                self.matches[other.id] = other.uncalled()
            self.playing = (self.playing - released) | players
            if tables := [other.table for other in unbegun] or self._empty_tables():
                self._seat(match, tables[0])

    def fill_tables(self, *, referees_too: bool) -> None:
        if not (tables := self._empty_tables()):
            return
        free = self.present - self.playing - (set() if referees_too else self._refereeing())
        if not any(m.home in free and m.away in free for m in self.unplayed):
            return
        between_them = (m for m in self.matches.values() if m.home in free and m.away in free)
        waiting = [
            each for each in numbered_meetings(between_them) if each[1].status == "scheduled"
        ]
        if self.hall.tables >= len(self.present) // 2:
            in_turn = self._next_for_both()
            waiting = [each for each in waiting if each[1].id in in_turn]
        rested = last_played(self.matches.values())
        if self.hall.tables == 1:
            chosen = next_on_one_table(waiting, rested)
        else:
            chosen = longest_rested(waiting, rested, len(tables))
        for table, match in zip(tables, chosen, strict=False):
            self._seat(match, table)

    def appoint_referees(self) -> None:
        """For each match that has just been called, or has just lost its referee."""
        sitting = self.present - self.playing
        wanting = [
            match
            for match in self._at_tables()
            if match.id in self.just_called or (match.referee and match.referee not in sitting)
        ]
        if not wanting:
            return
        called = [match for match in self.matches.values() if match.table]
        rested, duties = last_played(called), Counter(match.referee for match in called)
        groups: dict[int, Hashable] = {}
        for match in self.matches.values():
            if match.group:
                groups[match.home] = groups[match.away] = match.stage, match.group
        # Whoever has just played is the least likely to be wanted at a table.
        idle = sorted(sitting - self._refereeing(), key=lambda p: (-rested.get(p, 0), p))
        for match in wanting:
            if referee := choose_referee(match, idle, self.hall.clubs, groups, duties):
                idle.remove(referee)
            match = match._replace(referee=referee)
            self.matches[match.id] = match._replace(wave=match.wave or _wave_of(match, called))

    def _next_for_both(self) -> set[int]:
        """With a table for everyone, breaking up the rounds would only leave odd players over."""
        found, have_one = set(), set[int]()
        for match in self.matches.values():
            players = {match.home, match.away}
            if match.status == "scheduled" and not match.table and players <= self.present:
                if not players & have_one:
                    found.add(match.id)
                have_one |= players
        return found

    def _can_stay(self, match: DayMatch) -> bool:
        return match.table <= self.hall.tables and {match.home, match.away} <= self.present

    def _at_tables(self) -> list[DayMatch]:
        return [self.matches[self.on_table[table]] for table in sorted(self.on_table)]

    def _refereeing(self) -> set[int]:
        return {match.referee for match in self._at_tables() if match.referee}

    def _empty_tables(self) -> list[int]:
        return [table for table in range(1, self.hall.tables + 1) if table not in self.on_table]

    def _seat(self, match: DayMatch, table: int) -> None:
        self.matches[match.id] = match._replace(table=table)
        self.on_table[table] = match.id
        self.playing |= {match.home, match.away}
        self.just_called.add(match.id)


def _wave_of(match: DayMatch, called: Iterable[DayMatch]) -> int:
    people = {match.home, match.away, match.referee} - {None}
    before = (
        each.wave
        for each in called
        if each.freed
        and (
            each.table == match.table or not people.isdisjoint((each.home, each.away, each.referee))
        )
    )
    return max(before, default=0) + 1
