"""What every bracket does, given its ties."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from competition import bracket
from competition.bracket import FINAL, SECOND_FINAL, THIRD, Place, Played, Tie, TieState
from competition.formats.base import Format, Taken, Taker, in_order
from competition.stage import (
    Due,
    Entrant,
    Meeting,
    Origin,
    Placed,
    Progress,
    Slot,
    Source,
    StageRules,
)


class BracketFormat(Format):
    @abstractmethod
    def ties(self, rules: StageRules, filled: Sequence[bool]) -> Sequence[Tie]:
        """Each tie after those that feed it. `filled` says which lines, two or more, are used."""

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        return in_order(entrants)

    def ties_drawn(self, progress: Progress) -> Sequence[Tie]:
        lines = {slot.line for slot in progress.slots}
        filled = tuple(line in lines for line in range(1, progress.lines + 1))
        rules = progress.rules
        return _ties(self, rules.seeding, rules.third_place, filled) if len(lines) > 1 else ()

    def states(self, progress: Progress) -> dict[str, TieState]:
        """Every tie as it stands, by its key."""
        return progress.remembered(self._states)

    def _states(self, progress: Progress) -> dict[str, TieState]:
        ties = self.ties_drawn(progress)
        players = {slot.line: slot.player for slot in progress.slots}
        # A system of a fixed size may have more lines than were drawn.
        most = max(progress.lines, 8)
        seeds: list[Place] = [players.get(line, "nobody") for line in range(1, most + 1)]
        return bracket.resolve(ties, seeds, decided(progress))

    def missing(self, progress: Progress) -> list[Due]:
        made = {(each.tie, each.leg) for each in progress.meetings if each.active}
        return [due for due in progress.remembered(self._wanted) if (due.tie, due.leg) not in made]

    def misfits(self, progress: Progress) -> list[Meeting]:
        wanted = {
            (due.tie, due.leg, due.home, due.away) for due in progress.remembered(self._wanted)
        }
        return [
            each
            for each in progress.meetings
            if each.tie
            and not (each.active and (each.tie, each.leg, each.home, each.away) in wanted)
        ]

    def is_finished(self, progress: Progress) -> bool:
        return all(state.winner != "undecided" for state in self.states(progress).values())

    def placings(self, progress: Progress) -> list[Placed]:
        states = self.states(progress)
        if not states:
            return [Placed(slot.player, 1) for slot in progress.slots]
        at_stake = bracket.places_at_stake(self.ties_drawn(progress))
        places: dict[Place, int] = {}
        for key, state in states.items():
            # Anyone who plays on is taken out again, and placed by a later tie.
            for player in (state.home, state.away):
                places.pop(player, None)
                if state.winner != "undecided" and player != state.winner:
                    places[player] = at_stake[key]
        if THIRD in states:
            places[states[THIRD].winner] = 3
        places[bracket.last_final(states).winner] = 1
        by_seed = sorted(progress.slots, key=lambda slot: slot.seed)
        known = [Placed(s.player, places[s.player]) for s in by_seed if s.player in places]
        return sorted(known, key=lambda placed: placed.position)

    def still_in(self, progress: Progress) -> list[Placed]:
        """Those with a tie to come, at the placing that they are sure of."""
        at_stake = bracket.places_at_stake(self.ties_drawn(progress))
        return [
            Placed(player, at_stake[key])
            for key, state in self.states(progress).items()
            for player in (state.home, state.away)
            if state.winner == "undecided" and isinstance(player, int)
        ]

    def take(self, progress: Progress, source: Source, taker: Taker) -> Taken:
        ties, position = self.ties_drawn(progress), source.position or 1
        at_stake = bracket.places_at_stake(ties)
        # The winners of the final and of the match for third come one above their losers.
        wanted = position + (position == 1 or (position == 3 and 3 not in at_stake.values()))
        for key, state in self.states(progress).items():
            if at_stake[key] == wanted and state.winner == "undecided":
                return Taken(needs_results=True)
        found = [
            Entrant(placed.player, origin=Origin(progress.number, "", position))
            for placed in self.placings(progress)
            if placed.position == position and placed.player not in progress.passed_over
        ]
        return Taken(found[source.after :][: source.best] or [None])

    def _wanted(self, progress: Progress) -> list[Due]:
        wanted = []
        for key, state in self.states(progress).items():
            if state.players:
                (home, away), name = state.players, state.tie.name
                if legs_of(key, progress.legs) == 1:
                    wanted.append(Due(home, away, tie=key, label=name))
                else:
                    wanted.append(Due(home, away, tie=key, leg=1, label=f"{name}, first leg"))
                    wanted.append(Due(away, home, tie=key, leg=2, label=f"{name}, second leg"))
        return wanted


@lru_cache(maxsize=64)
def _ties(
    format_: BracketFormat, seeding: Any, third_place: bool, filled: tuple[bool, ...]
) -> Sequence[Tie]:
    """Every result in a bracket needs its ties, and they never change."""
    rules = StageRules(format=format_.key, seeding=seeding, third_place=third_place)
    return format_.ties(rules, filled)


def legs_of(key: str, legs: int) -> int:
    return 1 if key in (FINAL, SECOND_FINAL, THIRD) else legs


def decided(progress: Progress) -> dict[str, Played]:
    """The ties whose legs all count, and have put someone out."""
    legs = defaultdict(list)
    for meeting in sorted(progress.meetings, key=lambda each: each.leg):
        if meeting.tie and meeting.active and meeting.result:
            legs[meeting.tie].append(meeting.result)
    return {
        key: Played(results[0].home, results[0].away, verdict)
        for key, results in legs.items()
        if len(results) == legs_of(key, progress.legs)
        and (verdict := bracket.verdict_over(results))
    }
