"""Who plays in which division next season. Divisions are given by index: 0 is the highest."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from competition.divisions import FEWEST_PLAYERS, Division, Standing

Why = Literal[
    "stays", "promoted", "relegated", "won_play_off", "lost_play_off", "vacancy", "new", "by_hand"
]


class PlayOff(NamedTuple):
    """`others` are best first. After a double forfeit in its final there is no `winner`."""

    winner: int | None
    others: Sequence[int]


class Move(NamedTuple):
    division: int
    why: Why


class Moves(NamedTuple):
    """`level` has each set of level players who cannot all have the vacancy that they are due."""

    players: dict[int, Move]
    level: list[list[int]]


def earned(index: int, standing: Standing, play_offs: Mapping[int, PlayOff]) -> Move | None:
    """Where a place in division `index` leads. `None` while that hangs on a play-off.

    `play_offs` has those that are decided, by the division that their winner plays in.
    """
    match standing.zone:
        case None:
            return Move(index, "stays")
        case "up":
            return Move(index - 1, "promoted")
        case "down":
            return Move(index + 1, "relegated")
    upper = index - (standing.zone == "play_off_up")
    if upper not in play_offs:
        return None
    won = play_offs[upper].winner == standing.player
    return Move(upper, "won_play_off") if won else Move(upper + 1, "lost_play_off")


def next_sizes(places: Sequence[Sequence[str | None]]) -> list[int]:
    """How many each division will have if nobody leaves or joins, given its places' zones."""
    sizes = [len(own) for own in places]
    for index, (upper, lower) in enumerate(pairwise(places)):
        has_play_off = "play_off_down" in upper or "play_off_up" in lower
        gained = lower.count("up") + has_play_off - upper.count("down")
        gained -= upper.count("play_off_down")
        sizes[index] += gained
        sizes[index + 1] -= gained
    return sizes


def move_everyone(
    divisions: Sequence[Division],
    play_offs: Mapping[int, PlayOff],
    leavers: Collection[int] = (),
    newcomers: Sequence[int] = (),
    by_hand: Mapping[int, int] | None = None,
) -> Moves:
    """Newcomers start at the bottom. Then each vacancy is filled, from the top down."""
    by_hand, moves, level = by_hand or {}, dict[int, Move](), []
    for index, division in enumerate(divisions):
        for each in division.standings:
            if not (each.left or each.player in leavers):
                moves[each.player] = earned(index, each, play_offs) or Move(index, "stays")
    lowest = len(divisions) - 1
    moves |= dict.fromkeys(newcomers, Move(lowest, "new"))
    for player, index in by_hand.items():
        if player not in moves or moves[player].division != index:
            moves[player] = Move(index, "by_hand")

    def size(index: int) -> int:
        return sum(move.division == index for move in moves.values())

    for index, full in enumerate(next_sizes([each.places for each in divisions])[:-1]):
        vacancies = full - size(index)
        if index + 1 == lowest:
            vacancies = min(vacancies, size(lowest) - FEWEST_PLAYERS)
        free = {p for p, move in moves.items() if move.division == index + 1} - by_hand.keys()
        for alike in _missed_out(divisions, index, play_offs):
            players = [player for player in alike if player in free]
            if 0 < vacancies < len(players):
                level.append(players)
            moves |= dict.fromkeys(players[: max(vacancies, 0)], Move(index, "vacancy"))
            vacancies -= len(players)
            free -= set(players)
    return Moves(moves, level)


def _missed_out(
    divisions: Sequence[Division], index: int, play_offs: Mapping[int, PlayOff]
) -> list[list[int]]:
    """Who is next in line for division `index`, with those who are level together.

    The play-off's losers, then the division below, and only then those who were relegated.
    """
    queue = [[player] for player in play_offs[index].others] if index in play_offs else []
    for division in (divisions[index + 1], divisions[index]):
        for position in dict.fromkeys(each.position for each in division.standings):
            queue.append([each.player for each in division.standings if each.position == position])
    return queue
