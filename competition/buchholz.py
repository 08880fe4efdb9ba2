"""The Buchholz tie-breaks, FIDE-style: a player's opponents' points, added up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from competition.criteria import Points, Record
from competition.records import Result

# For each player, one item a round: "paired", "absent", or what their bye was worth.
Rounds = Mapping[int, Sequence[str]]


def add_buchholz(
    records: Mapping[int, Record], results: Iterable[Result], rounds: Rounds, worth: Points
) -> None:
    """Set `buchholz` and `buchholz_cut_1` on each record.

    A round that a player did not play counts as their own points. The cut leaves out the lowest of
    the rounds that they chose not to play, or else their lowest opponent.
    """
    as_opponent = {
        player: record.points + _made_draws(rounds.get(player, ()), worth)
        for player, record in records.items()
    }
    parts: defaultdict[int, list[int]] = defaultdict(list)
    chose_not_to_play = set()
    for result in results:
        if result.home in records and result.away in records:
            sides = ("home", result.home, result.away), ("away", result.away, result.home)
            for side, player, opponent in sides:
                unplayed = result.forfeit is not None
                parts[player].append(records[player].points if unplayed else as_opponent[opponent])
                if result.forfeit in (side, "both"):
                    chose_not_to_play.add(player)
    for player, record in records.items():
        unpaired = [kind for kind in rounds.get(player, ()) if kind != "paired"]
        own = parts[player] + [record.points] * len(unpaired)
        by_choice = player in chose_not_to_play or any(kind != "win" for kind in unpaired)
        record.buchholz = sum(own)
        record.buchholz_cut_1 = sum(own) - (record.points if by_choice else min(own, default=0))


def _made_draws(rounds: Sequence[str], worth: Points) -> int:
    """The points gained by taking as draws the unpaired rounds that run to the end."""
    gained = 0
    for kind in reversed(rounds):
        if kind == "paired":
            break
        gained += {"absent": worth.draw, "loss": worth.draw - worth.loss}.get(kind, 0)
    return gained
