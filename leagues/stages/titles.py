"""A season's titles as they are stored, beside those that its results now give."""

from collections.abc import Iterator

from leagues.agreements import LostTitle
from leagues.stages.loading import Stages
from leagues.stages.outcome import champion_in, champion_of, divisions_of


class Titles:
    """The season's own, and those of any divisions below the highest."""

    def __init__(self, stages: Stages) -> None:
        self.season, self.champion = stages.season, champion_of(stages)
        groups = stages[1].rules.groups
        listed = groups if isinstance(groups, list) else []
        # As listed, since someone whose results are wiped is in no table.
        self.divisions = [
            (group, champion_in(stages, division))
            for group, division in zip(listed, divisions_of(stages), strict=False)
        ]
        holders = self.season.entries.filter(won_division=True).values_list("player", flat=True)
        self.held = set(holders) if self.divisions else set()

    def lost(self) -> Iterator[LostTitle]:
        """Highest first."""
        if (held := self.season.champion_id) and held != self.champion:
            highest = self.divisions[0][0].name if self.divisions else ""
            yield LostTitle(held, self.champion, highest)
        for division, champion in self.divisions:
            for player in (each.player for each in division.entrants):
                if player in self.held and player != champion:
                    yield LostTitle(player, champion, division.name)

    def save(self) -> None:
        if self.champion != self.season.champion_id:
            self.season.champion_id = self.champion
            self.season.save(update_fields=["champion"])
        won = {champion for _, champion in self.divisions[1:] if champion}
        if won != self.held:
            self.season.entries.exclude(player__in=won).update(won_division=False)
            self.season.entries.filter(player__in=won).update(won_division=True)
