"""Who plays whom, where and in which round. Pure: saving the pairings is a separate step."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple


class Pairing(NamedTuple):
    """Rounds count from 1. A match that was arranged outside the schedule has none."""

    round: int | None
    home: int
    away: int


def round_robin(
    players: Sequence[int], legs: int = 1, existing: Iterable[Pairing] = (), first_round: int = 1
) -> list[Pairing]:
    """The pairings to add to `existing` so that everybody meets everybody `legs` times.

    Each takes the earliest round, from `first_round` on, in which both players are free. Every
    pair takes turns at home, and each player's home and away are as even as `existing` allows.
    """
    busy: defaultdict[int, set[int | None]] = defaultdict(set)
    hosted: Counter[tuple[int, int]] = Counter()
    for round_, home, away in existing:
        busy[home].add(round_)
        busy[away].add(round_)
        hosted[home, away] += 1

    added: list[Pairing] = []
    either_way: list[int] = []
    for leg in range(1, legs + 1):
        for home, away in _once_round(players, leg):
            there, back = hosted[home, away], hosted[away, home]
            if there + back >= leg:
                continue
            if there > back:
                home, away = away, home
            elif there == back and leg == legs:
                either_way.append(len(added))
            round_ = next(
                r for r in count(first_round) if r not in busy[home] and r not in busy[away]
            )
            busy[home].add(round_)
            busy[away].add(round_)
            hosted[home, away] += 1
            added.append(Pairing(round_, home, away))

    _even_out(added, either_way, hosted)
    return sorted(added, key=lambda pairing: pairing.round or 0)


def next_round(played: Iterable[int], waiting: Iterable[int]) -> int | None:
    """The round that a season has come to, given the round of each match played or waiting.

    It leaves the fewest matches out of turn, so neither one that is overdue nor one that was
    played early moves it. None if all the rounds are behind, but for such leftovers.
    """
    ahead, left = Counter(played), Counter(waiting)
    reached = lead = best = 0
    for number in sorted({*ahead, *left}):
        lead += ahead[number] - left[number]
        if lead >= best:
            reached, best = number, lead
    return min((number for number in left if number > reached), default=None)


def resting(players: Iterable[int], round_: Iterable[Pairing]) -> list[int]:
    """Those who have no match among one round's pairings."""
    playing = {player for _, home, away in round_ for player in (home, away)}
    return [player for player in players if player not in playing]


def _once_round(players: Sequence[int], leg: int) -> list[tuple[int, int]]:
    """The circle method, round by round, with home and away alternating wherever they can.

    One player stands still while the rest turn. With an odd number nobody does, and whoever
    would have met that player rests.

    Two matches running at one venue must not fall at either end of a leg, where the next leg would
    make them three. So the standing player has their own two running just before the last round.
    Four players have too few rounds for that, and play every other leg in another order.
    """
    turning = len(players) - 1 + len(players) % 2
    pairs = []
    turns = (1, 2, 0) if len(players) == 4 and leg % 2 == 0 else range(turning)
    for turn in turns:
        if turning < len(players):
            pair = (players[turn], players[-1])
            hosts = turn % 2 == 0 if turning <= 3 else (turn % 2 == 1) != (turn >= turning - 2)
            pairs.append(pair if hosts else pair[::-1])
        for step in range(1, turning // 2 + 1):
            pair = (players[(turn + step) % turning], players[(turn - step) % turning])
            pairs.append(pair if step % 2 == 0 else pair[::-1])
    return pairs


def _even_out(
    added: list[Pairing], either_way: list[int], hosted: Counter[tuple[int, int]]
) -> None:
    """Turn round chains of matches that lead from a frequent host to a frequent visitor.

    Those in the middle of a chain swap one home match for another, so only its ends change.
    """
    surplus: Counter[int] = Counter()
    for (home, away), times in hosted.items():
        surplus[home] += times
        surplus[away] -= times
    while chain := _uneven_chain(added, either_way, surplus):
        for index in chain:
            round_, home, away = added[index]
            added[index] = Pairing(round_, away, home)
            surplus[home] -= 2
            surplus[away] += 2


def _uneven_chain(added: list[Pairing], either_way: list[int], surplus: Counter[int]) -> list[int]:
    hosting = defaultdict(list)
    for index in either_way:
        hosting[added[index].home].append(index)
    # Whoever a more frequent host has already reached can lead to nobody new.
    chains: dict[int, list[int]] = {}
    for host, most in surplus.most_common():
        if host in chains:
            continue
        chains[host] = []
        queue = deque([host])
        while queue:
            player = queue.popleft()
            if most - surplus[player] > 2:
                return chains[player]
            for index in hosting[player]:
                visitor = added[index].away
                if visitor not in chains:
                    chains[visitor] = [*chains[player], index]
                    queue.append(visitor)
    return []
