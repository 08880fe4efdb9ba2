"""Finals systems as data, and who is in each tie given the results so far. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from basics.sides import Side

SYSTEMS = {
    "knockout": "Knock-out",
    "final_four": "Final four",
    "final_five": "Final five",
    "final_eight": "Final eight",
}
FIXED_SIZES = {"final_four": 4, "final_five": 5, "final_eight": 8}
MOST_SEEDS = 256
FINAL = "final"

# Who stands in a place: a player's id, or one of these two.
Place = int | Literal["undecided", "nobody"]
# How a played tie ended. `neither` is a double forfeit.
Verdict = Literal[Side, "neither"]


@dataclass(frozen=True)
class Seed:
    number: int


@dataclass(frozen=True)
class Winner:
    tie: str


@dataclass(frozen=True)
class Loser:
    tie: str


Source = Seed | Winner | Loser


@dataclass(frozen=True)
class Tie:
    key: str
    name: str
    round: int
    home: Source
    away: Source


@dataclass(frozen=True)
class Played:
    """A decided match. It settles a tie only while these two are the players in it."""

    home: int
    away: int
    verdict: Verdict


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


@dataclass(frozen=True)
class TieState:
    """A tie as it stands."""

    tie: Tie
    home: Place
    away: Place
    winner: Place
    loser: Place

    @property
    def players(self) -> tuple[int, int] | None:
        """The two who have to play, once both are known."""
        if isinstance(self.home, int) and isinstance(self.away, int):
            return self.home, self.away
        return None


_AUSSIE_RULES = {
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


def ties_of(system: str, size: int) -> tuple[Tie, ...]:
    """The ties of a system for `size` seeds, each after those that feed it; the final is last."""
    if system not in SYSTEMS:
        raise ValueError(f"The finals system must be one of {', '.join(SYSTEMS)}.")
    if system in FIXED_SIZES:
        if size != FIXED_SIZES[system]:
            raise ValueError(f"The {SYSTEMS[system].lower()} takes {FIXED_SIZES[system]} players.")
        return _AUSSIE_RULES[system]
    if not 2 <= size <= MOST_SEEDS:
        raise ValueError(f"A knock-out takes from 2 to {MOST_SEEDS} players.")
    return _knockout(size)


def _knockout(size: int) -> tuple[Tie, ...]:
    # Each seed is paired with its mirror, so the best two can meet only in the final.
    draw = [1]
    while len(draw) < size:
        draw = [number for seed in draw for number in (seed, 2 * len(draw) + 1 - seed)]
    places: list[Source | None] = [Seed(seed) if seed <= size else None for seed in draw]
    ties: list[Tie] = []
    round_number = 0
    while len(places) > 1:
        round_number += 1
        earlier = len(ties)
        through: list[Source | None] = []
        for home, away in zip(places[::2], places[1::2], strict=True):
            if home is None or away is None:
                through.append(home or away)
                continue
            key, name = _knockout_names(len(places), len(ties) - earlier + 1)
            ties.append(Tie(key, name, round_number, home, away))
            through.append(Winner(key))
        places = through
    return tuple(ties)


def _knockout_names(places: int, number: int) -> tuple[str, str]:
    if places == 2:
        return FINAL, "Final"
    if places == 4:
        return f"SF{number}", f"Semi-final {number}"
    if places == 8:
        return f"QF{number}", f"Quarter-final {number}"
    return f"R{places}-{number}", f"Round of {places}, tie {number}"


def resolve(
    ties: Sequence[Tie], seeds: Sequence[Place], played: Mapping[str, Played]
) -> dict[str, TieState]:
    """Every tie as it stands, by its key. `seeds` is in order, best first.

    A double forfeit puts both players out, second chance or not, and whoever would have met one
    of them walks over.
    """
    states: dict[str, TieState] = {}

    def place(source: Source) -> Place:
        if isinstance(source, Seed):
            return seeds[source.number - 1]
        feeder = states[source.tie]
        return feeder.winner if isinstance(source, Winner) else feeder.loser

    for tie in ties:
        home, away = place(tie.home), place(tie.away)
        states[tie.key] = TieState(tie, home, away, *_settle(home, away, played.get(tie.key)))
    return states


def _settle(home: Place, away: Place, played: Played | None) -> tuple[Place, Place]:
    if "nobody" in (home, away):
        return (away if home == "nobody" else home), "nobody"
    if played is None or (played.home, played.away) != (home, away):
        return "undecided", "undecided"
    if played.verdict == "neither":
        return "nobody", "nobody"
    return (home, away) if played.verdict == "home" else (away, home)


def verdict_of(winner: str | None, shootout: tuple[int, int] | None) -> Verdict | None:
    """How a finished match settles its tie, given its state's `winner`. A draw alone does not."""
    if winner == "draw":
        if shootout is None or shootout[0] == shootout[1]:
            return None
        return "home" if shootout[0] > shootout[1] else "away"
    if winner is None:
        return "neither"
    return "home" if winner == "home" else "away"


def describe(source: Source, ties: Sequence[Tie]) -> str:
    """Where a place is filled from, such as "Winner of semi-final 1"."""
    if isinstance(source, Seed):
        return f"Seed {source.number}"
    feeder = next(tie for tie in ties if tie.key == source.tie)
    return f"{'Winner' if isinstance(source, Winner) else 'Loser'} of {feeder.name.lower()}"
