"""Every package's part in merging and anonymising players, in the order in which they run."""

from collections.abc import Callable

import leagues.people
import matches.people
from clubs.models import Player


class AllRecords:
    """The `clubs.people.PlayerRecords` that the setting `PLAYER_RECORDS` names."""

    def move(self, duplicate: Player, kept: Player) -> None:
        # Seasons first: they tell the two players' fixtures apart, to drop the repeated ones.
        leagues.people.merge(duplicate, kept)
        matches.people.merge(duplicate, kept)

    def anonymise(self, player: Player, forget: Callable[[str], str]) -> None:
        leagues.people.anonymise(player, forget)
