"""A league's finals: one of four systems, seeded from its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from competition.bracket import Place, Played, Tie
from competition.formats import BRACKETS
from competition.formats.footy_finals import FIXED_SIZES
from competition.stage import StageRules

SYSTEMS = {key: BRACKETS[key].name for key in ("knockout", *FIXED_SIZES)}
MOST_SEEDS = 256


@dataclass(frozen=True)
class Finals:
    """A season's finals so far. `seeds` is empty until they are drawn."""

    system: str
    size: int
    seeds: Sequence[Place] = ()
    played: Mapping[str, Played] = field(default_factory=dict)

    def renumbered(self, number: Mapping[int, int]) -> "Finals":
        """The same finals under other player ids. Anyone without a new id drops out."""
        seeds: list[Place] = [
            number[seed] if isinstance(seed, int) and seed in number else "nobody"
            for seed in self.seeds
        ]
        played = {
            key: Played(number[each.home], number[each.away], each.verdict)
            for key, each in self.played.items()
            if each.home in number and each.away in number
        }
        return Finals(self.system, self.size, seeds, played)


def ties_of(system: str, size: int) -> Sequence[Tie]:
    """The ties of a system for `size` seeds. Raises `ValueError` if it cannot take that many."""
    if system not in SYSTEMS:
        raise ValueError(f"The finals system must be one of {', '.join(SYSTEMS)}.")
    if system in FIXED_SIZES and size != FIXED_SIZES[system]:
        raise ValueError(f"The {SYSTEMS[system].lower()} takes {FIXED_SIZES[system]} players.")
    if not 2 <= size <= MOST_SEEDS:
        raise ValueError(f"A knock-out takes from 2 to {MOST_SEEDS} players.")
    return BRACKETS[system].ties(StageRules(format=system), [True] * size)
