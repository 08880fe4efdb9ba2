"""Arranges a club night's outstanding matches in waves. Pure, and the same on every call.

The fewest waves is an edge colouring, which has no quick exact method. So a number of seeded
greedy plans are drawn up, and the best is kept: the most matches, in the fewest waves, with nobody
playing twice running if that can be had, and then with the shortest waits.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from competition.turns import choose_referee, longest_rested, next_on_one_table, numbered_meetings

MOST_PRESENT = 64
MOST_TABLES = 32
MOST_WAVES = 30
# Effort is counted in pairings looked at, not in seconds, so a plan never depends on the machine.
_EFFORT = 60_000
_MOST_ATTEMPTS = 60
_STEPS_PER_WAVE = 300


@dataclass(frozen=True)
class Pairing:
    match: int
    home: int
    away: int

    @property
    def players(self) -> frozenset[int]:
        return frozenset((self.home, self.away))


@dataclass(frozen=True)
class Seat:
    pairing: Pairing
    table: int
    scorer: int | None = None


Wave = tuple[Seat, ...]


def playing(wave: Iterable[Seat]) -> set[int]:
    return {player for seat in wave for player in (seat.pairing.home, seat.pairing.away)}


def plan_waves(
    outstanding: Sequence[Pairing],
    present: Collection[int],
    tables: int,
    *,
    earlier: Sequence[Wave] = (),
    under_way: Wave = (),
    most_waves: int = MOST_WAVES,
    clubs: Mapping[int, str] | None = None,
    groups: Mapping[int, Hashable] | None = None,
) -> list[Wave]:
    """The waves still to come, for `outstanding` matches given most overdue first.

    `earlier` holds tonight's finished waves, so that rests and scoring stay fair after someone
    arrives or leaves. The seats `under_way` stay in the first wave, whose free tables are filled.
    A scorer is from neither player's club nor group, if `clubs` and `groups` leave anyone.
    """
    here = frozenset(present)
    seated = {seat.pairing.match for seat in under_way}
    pairings = [each for each in outstanding if each.players <= here and each.match not in seated]
    night = _Night(pairings, here, tables, earlier, under_way, most_waves)
    attempts = _EFFORT // (len(pairings) * min(most_waves, len(pairings)) + 1)
    plans = [night.draw_up(attempt) for attempt in range(min(max(attempts, 3), _MOST_ATTEMPTS))]
    plans.append(night.draw_up(None))
    return night.seat(min(plans, key=night.cost), clubs or {}, groups or {})


@dataclass(frozen=True)
class _Night:
    pairings: Sequence[Pairing]
    present: frozenset[int]
    tables: int
    earlier: Sequence[Wave]
    under_way: Wave
    most_waves: int

    def draw_up(self, attempt: int | None) -> list[list[Pairing]]:
        """One greedy plan. The first follows the schedule's order; the rest favour who waits.

        `None` calls the matches as the desk would.
        """
        rng = Random(attempt or 0)
        backlog_weight = rng.choice((0.1, 0.5, 2))
        left = list(self.pairings)
        waited = self._waits_so_far()
        met = Counter(seat.pairing.players for wave in self.earlier for seat in wave)
        fixed = [seat.pairing for seat in self.under_way]
        plan: list[list[Pairing]] = []
        while fixed or (left and len(plan) < self.most_waves):
            backlog = Counter(player for each in left for player in (each.home, each.away))
            need = {
                player: waited[player] ** 2 + backlog_weight * backlog[player] + rng.random()
                for player in sorted(self.present)
            }
            busy = {player for each in fixed for player in each.players}
            # Of two legs between the same players, only the earlier is a candidate.
            first_legs: dict[frozenset[int], Pairing] = {}
            for each in left:
                if each.home not in busy and each.away not in busy:
                    first_legs.setdefault(each.players, each)
            candidates = list(first_legs.values())
            if attempt:
                candidates.sort(key=lambda p: (met[p.players], -need[p.home] - need[p.away]))
            if attempt is None:
                chosen = self._as_called(left, busy, waited, self.tables - len(fixed))
            else:
                chosen = _fullest_wave(candidates, self.tables - len(fixed))
            wave, fixed = fixed + chosen, []
            taken = {each.match for each in chosen}
            left = [each for each in left if each.match not in taken]
            met.update(each.players for each in wave)
            waited = self._wait(waited, wave)
            plan.append(wave)
        return plan

    def cost(self, plan: list[list[Pairing]]) -> tuple[int, ...]:
        waited = self._waits_so_far()
        waits: list[int] = []
        just_played, twice_running = playing(self.earlier[-1] if self.earlier else ()), False
        for wave in plan:
            players = {player for each in wave for player in each.players}
            just_played, twice_running = players, twice_running or bool(players & just_played)
            # Only a wait that ends in a match is felt: whoever has finished can go home.
            waits += [waited[player] for each in wave for player in each.players]
            waited = self._wait(waited, wave)
        longest = max(waits, default=0)
        return -len(waits), len(plan), twice_running, longest, sum(wait**2 for wait in waits)

    def seat(
        self, plan: list[list[Pairing]], clubs: Mapping[int, str], groups: Mapping[int, Hashable]
    ) -> list[Wave]:
        """Give each match a table, and someone who is sitting out as its scorer."""
        scored = Counter(seat.scorer for wave in self.earlier for seat in wave)
        waves = []
        for number, pairings in enumerate(plan):
            seats = list(self.under_way) if number == 0 else []
            used = {seat.table for seat in seats}
            free = (table for table in count(1) if table not in used)
            seats += [Seat(pairing, next(free)) for pairing in pairings[len(seats) :]]
            sitters = self.present - playing(seats)
            seats = [s if s.scorer in sitters else replace(s, scorer=None) for s in seats]
            idle = sorted(sitters - {seat.scorer for seat in seats})
            for index, seat in enumerate(seats):
                if seat.scorer is None and idle:
                    scorer = choose_referee(seat.pairing, idle, clubs, groups, scored)
                    idle = [player for player in idle if player != scorer]
                    seats[index] = replace(seat, scorer=scorer)
            scored.update(seat.scorer for seat in seats)
            waves.append(tuple(sorted(seats, key=lambda seat: seat.table)))
        return waves

    def _as_called(
        self, left: list[Pairing], busy: set[int], waited: dict[int, int], tables: int
    ) -> list[Pairing]:
        waiting = numbered_meetings(each for each in left if not each.players & busy)
        last_played = {player: -waves for player, waves in waited.items()}
        if len(left) == len(self.pairings) and not self.earlier:
            last_played = {}
        if tables == self.tables == 1:
            return next_on_one_table(waiting, last_played)
        return longest_rested(waiting, last_played, tables)

    def _waits_so_far(self) -> dict[int, int]:
        waited = dict.fromkeys(self.present, 0)
        for wave in self.earlier:
            waited = self._wait(waited, [seat.pairing for seat in wave])
        return waited

    @staticmethod
    def _wait(waited: dict[int, int], wave: list[Pairing]) -> dict[int, int]:
        busy = {player for each in wave for player in (each.home, each.away)}
        return {player: 0 if player in busy else waves + 1 for player, waves in waited.items()}


def _fullest_wave(candidates: list[Pairing], tables: int) -> list[Pairing]:
    """As many matches as fit with nobody in two, preferring those earlier in the list."""
    best: list[Pairing] = []
    steps = 0

    def extend(chosen: list[Pairing], open_pairings: list[Pairing]) -> None:
        nonlocal best, steps
        steps += 1
        if len(chosen) > len(best):
            best = chosen
        free_players = {player for each in open_pairings for player in (each.home, each.away)}
        reachable = min(tables, len(chosen) + len(free_players) // 2)
        for index, pairing in enumerate(open_pairings):
            if len(best) >= reachable or steps > _STEPS_PER_WAVE:
                return
            busy = pairing.players
            rest = open_pairings[index + 1 :]
            extend(
                [*chosen, pairing], [p for p in rest if p.home not in busy and p.away not in busy]
            )

    extend([], candidates)
    return best
