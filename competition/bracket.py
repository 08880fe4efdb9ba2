"""A bracket as data, and who is in each of its ties given the results so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from basics.sides import SIDES, Side
from competition.records import Result

FINAL, SECOND_FINAL, THIRD = "final", "final-2", "third"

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


Feed = Seed | Winner | Loser


@dataclass(frozen=True)
class Tie:
    key: str
    name: str
    round: int
    home: Feed
    away: Feed


@dataclass(frozen=True)
class Played:
    """A decided match. It settles a tie only while these two are the players in it."""

    home: int
    away: int
    verdict: Verdict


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


def resolve(
    ties: Sequence[Tie], seeds: Sequence[Place], played: Mapping[str, Played]
) -> dict[str, TieState]:
    """Every tie as it stands, by its key. `seeds` is in order, best first.

    A double forfeit puts both players out, second chance or not, and whoever would have met one
    of them walks over. A second final is left out until it is needed.
    """
    states: dict[str, TieState] = {}

    def place(source: Feed) -> Place:
        if isinstance(source, Seed):
            return seeds[source.number - 1]
        feeder = states[source.tie]
        return feeder.winner if isinstance(source, Winner) else feeder.loser

    for tie in ties:
        home, away = place(tie.home), place(tie.away)
        if tie.key == SECOND_FINAL and not _is_upset(states[FINAL]):
            continue
        states[tie.key] = TieState(tie, home, away, *_settle(home, away, played.get(tie.key)))
    return states


def last_final(states: Mapping[str, TieState]) -> TieState:
    return states.get(SECOND_FINAL) or states[FINAL]


def _is_upset(final: TieState) -> bool:
    """Whether the unbeaten player, who is at home, has lost it."""
    return final.players is not None and final.winner == final.away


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


def verdict_over(legs: Sequence[Result]) -> Verdict | None:
    """How a tie's finished legs settle it, for the first leg's sides: by aggregate, then shoot-out.

    Teams that are level on games go by goals first. Whoever forfeits any leg loses the tie.
    """
    home, away = legs[0].home, legs[0].away
    signed = [(leg, 1 if leg.home == home else -1) for leg in legs]
    margin = sum((leg.home_points - leg.away_points) * sign for leg, sign in signed)
    margin = margin or sum((leg.goals[0] - leg.goals[1]) * sign for leg, sign in signed)
    gave_up = {
        getattr(leg, side) for leg in legs for side in SIDES if leg.forfeit in (side, "both")
    }
    if gave_up:
        return "neither" if len(gave_up) == 2 else "home" if away in gave_up else "away"
    if margin:
        return "home" if margin > 0 else "away"
    if legs[-1].shootout:
        return "home" if getattr(legs[-1], legs[-1].shootout) == home else "away"
    return None


def second_chances(ties: Sequence[Tie]) -> set[str]:
    """The keys of the ties whose loser plays on."""
    return {feed.tie for tie in ties for feed in (tie.home, tie.away) if isinstance(feed, Loser)}


def places_at_stake(ties: Sequence[Tie]) -> dict[str, int]:
    """For each tie, the placing of anyone who goes out in it."""
    main = [tie for tie in ties if tie.key not in (THIRD, SECOND_FINAL)]
    again = second_chances(main)
    exits = sorted(tie.round for tie in main if tie.key not in again)
    places = {SECOND_FINAL: 2, THIRD: 4}
    for tie in main:
        out_in = exits[bisect_left(exits, tie.round)]
        places[tie.key] = 2 + len(exits) - bisect_right(exits, out_in)
    if any(tie.key == THIRD for tie in ties):
        places = {key: 4 if place == 3 else place for key, place in places.items()}
    return places


def describe(source: Feed, ties: Sequence[Tie]) -> str:
    """Where a place is filled from, such as "Winner of semi-final 1"."""
    if isinstance(source, Seed):
        return f"Seed {source.number}"
    feeder = next(tie for tie in ties if tie.key == source.tie)
    return f"{'Winner' if isinstance(source, Winner) else 'Loser'} of {feeder.name.lower()}"
