"""Whose turn it is to play and to referee. A day and a club night both go by these rules."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

# Looking ahead matters only among a handful of players, and is paid for with every result.
_MOST_LOOKED_AHEAD, _STEPS_AHEAD = 30, 200


class Between(Protocol):
    @property
    def home(self) -> int: ...
    @property
    def away(self) -> int: ...


M = TypeVar("M", bound=Between)


def longest_rested(
    waiting: Iterable[tuple[int, M]], last_played: Mapping[int, int], tables: int
) -> list[M]:
    """Up to `tables` matches with nobody in two. `waiting` is as `numbered_meetings` gives it.

    First meetings come before return matches. Then the match whose more tired player has rested
    longest, then the other player's rest, and then the order given.
    """
    chosen: list[M] = []
    taken: set[int] = set()
    for _, match in _in_turn(waiting, last_played):
        if len(chosen) >= tables:
            break
        if match.home not in taken and match.away not in taken:
            chosen.append(match)
            taken |= {match.home, match.away}
    return chosen


def next_on_one_table(waiting: Sequence[tuple[int, M]], last_played: Mapping[int, int]) -> list[M]:
    """As `longest_rested`, but not a match that leaves someone to play twice running later on."""
    steps = _STEPS_AHEAD if len(waiting) <= _MOST_LOOKED_AHEAD else 0

    def first_of(left: Sequence[tuple[int, M]], last: Mapping[int, int]) -> list[M]:
        nonlocal steps
        steps, latest = steps - 1, max(last.values(), default=0)
        tired = {player for player, turn in last.items() if turn == latest}
        for number, match in _in_turn(left, last):
            players = {match.home, match.away}
            is_early = any(n < number and {m.home, m.away} == players for n, m in left)
            if steps >= 0 and not is_early and not players & tired:
                rest = [each for each in left if each[1] is not match]
                if not rest or first_of(rest, {**last, **dict.fromkeys(players, latest + 1)}):
                    return [match]
        return []

    return (first_of(waiting, last_played) if steps else []) or longest_rested(
        waiting, last_played, 1
    )


def _in_turn(
    waiting: Iterable[tuple[int, M]], last_played: Mapping[int, int]
) -> list[tuple[int, M]]:
    def turn(each: tuple[int, M]) -> tuple[int, int, int]:
        one, other = last_played.get(each[1].home, 0), last_played.get(each[1].away, 0)
        return (each[0], one, other) if one > other else (each[0], other, one)

    return sorted(waiting, key=turn)


def numbered_meetings(matches: Iterable[M]) -> list[tuple[int, M]]:
    """Each match with how many before it are between the same two players in the same stage."""
    met: dict[tuple[int, int, int], int] = {}
    numbered = []
    for match in matches:
        home, away, stage = match.home, match.away, getattr(match, "stage", 1)
        pair = (stage, home, away) if home < away else (stage, away, home)
        met[pair] = earlier = met.get(pair, -1) + 1
        numbered.append((earlier, match))
    return numbered


def choose_referee(
    match: Between,
    idle: Iterable[int],
    clubs: Mapping[int, str],
    groups: Mapping[int, Hashable],
    duties: Mapping[int | None, int],
) -> int | None:
    """From neither player's club if possible, then from neither's group, then the least used."""
    own_clubs = {clubs.get(match.home), clubs.get(match.away)} - {None, ""}
    own_groups = {groups.get(match.home), groups.get(match.away)} - {None}
    return min(
        idle,
        key=lambda p: (clubs.get(p) in own_clubs, groups.get(p) in own_groups, duties.get(p, 0)),
        default=None,
    )
