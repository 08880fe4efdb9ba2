"""A knock-out: byes for the top seeds, and perhaps a match for third."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from competition.bracket import FINAL, THIRD, Feed, Loser, Seed, Tie, Winner
from competition.formats.base import in_order
from competition.formats.brackets import BracketFormat
from competition.matching import rearranged
from competition.stage import Entrant, Slot, StageRules


class Knockout(BracketFormat):
    key, name = "knockout", "Knock-out"

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        slots = in_order(entrants)
        if rules.seeding == "as_listed":
            lines = [line for line, entrant in enumerate(entrants, start=1) if entrant]
            return [slot._replace(line=line) for slot, line in zip(slots, lines, strict=True)]
        return _groups_apart(slots)

    def ties(self, rules: StageRules, filled: Sequence[bool]) -> Sequence[Tie]:
        places, ties, round_ = first_round(rules, filled), list[Tie](), 0
        while len(places) > 1:
            round_, earlier, through = round_ + 1, len(ties), []
            for home, away in zip(places[::2], places[1::2], strict=True):
                if home is None or away is None:
                    through.append(home or away)
                    continue
                key, name = _names(len(places), len(ties) - earlier + 1)
                ties.append(Tie(key, name, round_, home, away))
                through.append(Winner(key))
            places = through
        *ties, last = ties
        # Byes in a listed draw may have brought the last tie forward.
        final = Tie(FINAL, "Final", last.round, last.home, last.away)
        if rules.third_place and isinstance(final.home, Winner) and isinstance(final.away, Winner):
            losers = Loser(final.home.tie), Loser(final.away.tie)
            ties.append(Tie(THIRD, "Match for third", final.round, *losers))
        return [*ties, final]


def first_round(rules: StageRules, filled: Sequence[bool]) -> list[Feed | None]:
    """The draw from top to bottom, made up with byes to a power of two."""
    lines = _seeded_lines(len(filled))
    if rules.seeding == "as_listed":
        lines.sort()
    return [Seed(line) if line <= len(filled) and filled[line - 1] else None for line in lines]


def _seeded_lines(size: int) -> list[int]:
    # Each seed is paired with its mirror, so the best two can meet only in the final.
    lines = [1]
    while len(lines) < size:
        lines = [number for seed in lines for number in (seed, 2 * len(lines) + 1 - seed)]
    return lines


def _names(places: int, number: int) -> tuple[str, str]:
    if places == 4:
        return f"SF{number}", f"Semi-final {number}"
    if places == 8:
        return f"QF{number}", f"Quarter-final {number}"
    return f"R{places}-{number}", f"Round of {places}, tie {number}"


def _groups_apart(slots: Sequence[Slot]) -> list[Slot]:
    """Have players of the same position change lines, so that no first tie repeats a group.

    Each group's first and second also go in opposite halves.
    """
    order = _seeded_lines(len(slots))
    top_half = set(order[: len(order) // 2])
    blocks = defaultdict(list)
    for slot in slots:
        if slot.origin and slot.origin.group:
            blocks[slot.origin.position, slot.origin.stage].append(slot.line)

    def clashes(fixed: Mapping[int, Slot]) -> Callable[[Slot, int], int]:
        line_of = {slot.origin: line for line, slot in fixed.items()}

        def broken(slot: Slot, line: int) -> int:
            origin, opponent = slot.origin, fixed.get(len(order) + 1 - line)
            assert origin
            repeat = opponent and opponent.origin and opponent.origin[:2] == origin[:2]
            other = line_of.get(origin._replace(position=3 - origin.position))
            same_half = other is not None and (other in top_half) == (line in top_half)
            return 2 * bool(repeat) + same_half

        return broken

    by_position = [blocks[key] for key in sorted(blocks)]
    moved = rearranged({slot.line: slot for slot in slots}, by_position, clashes)
    return sorted((slot._replace(line=line) for line, slot in moved.items()), key=lambda s: s.seed)
