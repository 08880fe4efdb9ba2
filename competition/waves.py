"""Arranges a club night's outstanding matches in waves. Pure, and the same on every call.

The fewest waves is an edge colouring, which has no quick exact method. So a number of seeded
greedy plans are drawn up, and the best is kept: the most matches, in the fewest waves, with the
shortest waits.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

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
) -> list[Wave]:
    """The waves still to come, for `outstanding` matches given most overdue first.

    `earlier` holds tonight's finished waves, so that rests and scoring stay fair after someone
    arrives or leaves. The seats `under_way` stay in the first wave, whose free tables are filled.
    """
    here = frozenset(present)
    seated = {seat.pairing.match for seat in under_way}
    pairings = [each for each in outstanding if each.players <= here and each.match not in seated]
    night = _Night(pairings, here, tables, earlier, under_way, most_waves)
    attempts = _EFFORT // (len(pairings) * min(most_waves, len(pairings)) + 1)
    plans = (night.draw_up(attempt) for attempt in range(min(max(attempts, 3), _MOST_ATTEMPTS)))
    return night.seat(min(plans, key=night.cost))


@dataclass(frozen=True)
class _Night:
    pairings: Sequence[Pairing]
    present: frozenset[int]
    tables: int
    earlier: Sequence[Wave]
    under_way: Wave
    most_waves: int

    def draw_up(self, attempt: int) -> list[list[Pairing]]:
        """One greedy plan. The first follows the schedule's order; the rest favour who waits."""
        rng = Random(attempt)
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
        for wave in plan:
            # Only a wait that ends in a match is felt: whoever has finished can go home.
            waits += [waited[player] for each in wave for player in each.players]
            waited = self._wait(waited, wave)
        return -len(waits), len(plan), max(waits, default=0), sum(wait**2 for wait in waits)

    def seat(self, plan: list[list[Pairing]]) -> list[Wave]:
        """Give each match a table, and as scorer the sitter who has scored least."""
        scored = Counter(seat.scorer for wave in self.earlier for seat in wave)
        waves = []
        for number, pairings in enumerate(plan):
            seats = list(self.under_way) if number == 0 else []
            used = {seat.table for seat in seats}
            free = (table for table in count(1) if table not in used)
            seats += [Seat(pairing, next(free)) for pairing in pairings[len(seats) :]]
            sitters = self.present - playing(seats)
            seats = [s if s.scorer in sitters else replace(s, scorer=None) for s in seats]
            idle = sorted(sitters - {seat.scorer for seat in seats}, key=lambda p: (scored[p], p))
            seats = [
                replace(seat, scorer=idle.pop(0)) if seat.scorer is None and idle else seat
                for seat in seats
            ]
            scored.update(seat.scorer for seat in seats)
            waves.append(tuple(sorted(seats, key=lambda seat: seat.table)))
        return waves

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
