"""Whether the names at the head of a log are the match's players, and which way round."""

from basics.refusal import Illegal
from basics.sides import OPPONENT, SIDES
from clubs.models import Player
from clubs.names import is_part_of, look_alike, name_key
from clubs.services import players_by_name
from games.log import Log
from matches.models import Match


class OtherWayRound(Illegal):
    """The log's home player is the match's away player."""


def check_sides(match: Match, log: Log, *, chosen: bool = False) -> list[str]:
    """Raise `Illegal` if the log has the players the other way round, or is about others.

    Returns a doubt for each name that is nobody's. With `chosen`, the sender has said who is
    meant, so only the order is checked.
    """
    doubts, known = [], players_by_name(match.club)
    for side in SIDES:
        name, own, other = getattr(log, side), getattr(match, side), getattr(match, OPPONENT[side])
        if not name:
            continue
        meant = _players_meant(name, known)
        if own in meant:
            continue
        if other in meant:
            raise OtherWayRound(
                f"The log has its players the other way round: here {match.home} is home and "
                f"{match.away} is away."
                + ("" if chosen else " Add `?swap=true` to turn it round."),
                seq=0,
            )
        if meant and not chosen:
            raise Illegal(
                f"The log's {side} player is {meant[0]}, but this match is {match}. "
                "Send it to their match, or correct the name in it.",
                seq=0,
            )
        if not chosen:
            doubts.append(f"The log's {side} player is “{name}”, which is taken to mean {own}.")
    return doubts


def _players_meant(name: str, known: dict[str, Player]) -> list[Player]:
    """Return the player of that name, or else all whose name it could be short or mistyped for."""
    key = name_key(name)
    if key in known:
        return [known[key]]
    return [
        player
        for theirs, player in known.items()
        if is_part_of(key, theirs) or look_alike(key, theirs)
    ]
