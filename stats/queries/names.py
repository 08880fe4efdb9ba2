"""Putting players' names to the ids in stored statistics."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Protocol

from clubs.models import Player


class Named(Protocol):
    player: int
    name: str


def names_in(club_id: int) -> Mapping[int, str]:
    """The club's players by id. An id that it lacks gives an empty name."""
    return defaultdict(str, Player.objects.filter(club=club_id).values_list("id", "name"))


def add_names(rows: Iterable[Named], club_id: int) -> None:
    """Set each row's `name`, in one query at most."""
    if rows := list(rows):
        names = names_in(club_id)
        for row in rows:
            row.name = names[row.player]
