"""The Aussie-rules finals systems, which give the top seeds a second chance."""

from collections.abc import Sequence

from competition.bracket import FINAL, Loser, Seed, Tie, Winner
from competition.formats.brackets import BracketFormat
from competition.stage import Entrant, Slot, StageRules

FIXED_SIZES = {"final_four": 4, "final_five": 5, "final_eight": 8}

_TIES = {
    "final_four": (
        Tie("A", "Second semi-final", 1, Seed(1), Seed(2)),
        Tie("B", "First semi-final", 1, Seed(3), Seed(4)),
        Tie("C", "Preliminary final", 2, Loser("A"), Winner("B")),
        Tie(FINAL, "Grand final", 3, Winner("A"), Winner("C")),
    ),
    "final_five": (
        Tie("A", "Qualifying final", 1, Seed(2), Seed(3)),
        Tie("B", "Elimination final", 1, Seed(4), Seed(5)),
        Tie("C", "Second semi-final", 2, Seed(1), Winner("A")),
        Tie("D", "First semi-final", 2, Loser("A"), Winner("B")),
        Tie("E", "Preliminary final", 3, Loser("C"), Winner("D")),
        Tie(FINAL, "Grand final", 4, Winner("C"), Winner("E")),
    ),
    "final_eight": (
        Tie("A", "Qualifying final 1", 1, Seed(1), Seed(4)),
        Tie("B", "Qualifying final 2", 1, Seed(2), Seed(3)),
        Tie("C", "Elimination final 1", 1, Seed(5), Seed(8)),
        Tie("D", "Elimination final 2", 1, Seed(6), Seed(7)),
        Tie("E", "Semi-final 1", 2, Loser("A"), Winner("C")),
        Tie("F", "Semi-final 2", 2, Loser("B"), Winner("D")),
        Tie("G", "Preliminary final 1", 3, Winner("A"), Winner("F")),
        Tie("H", "Preliminary final 2", 3, Winner("B"), Winner("E")),
        Tie(FINAL, "Grand final", 4, Winner("G"), Winner("H")),
    ),
}


class FootyFinals(BracketFormat):
    """With too few entrants the last places are empty, and with too many the last stay out."""

    def __init__(self, key: str) -> None:
        self.key, self.name = key, key.replace("_", " ").capitalize()

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        return super().draw(rules, entrants)[: FIXED_SIZES[self.key]]

    def ties(self, rules: StageRules, filled: Sequence[bool]) -> Sequence[Tie]:
        return _TIES[self.key]


FINAL_FOUR, FINAL_FIVE, FINAL_EIGHT = map(FootyFinals, FIXED_SIZES)
