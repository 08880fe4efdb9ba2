"""Every package's part in merging, renaming and anonymising players, in the order of running."""

from collections.abc import Callable

import imports.former_names
import leagues.people
import leagues.teams.people
import matches.people
from clubs.models import Player


class AllRecords:
    """The `clubs.people.PlayerRecords` that the setting `PLAYER_RECORDS` names."""

    def move(self, duplicate: Player, kept: Player) -> None:
        leagues.teams.people.merge(duplicate, kept)
        # Seasons before matches: they tell the two players' fixtures apart, to drop repeats.
        leagues.people.merge(duplicate, kept)
        matches.people.merge(duplicate, kept)
        imports.former_names.merge(duplicate, kept)

    def rename(self, player: Player) -> None:
        imports.former_names.remember(player, [player.name])

    def anonymise(self, player: Player, forget: Callable[[str], str]) -> None:
        # Files first: they need the team names that seasons are about to drop.
        imports.former_names.anonymise(player)
        leagues.people.anonymise(player, forget)
        leagues.teams.people.anonymise(player, forget)
