"""The last step of every write in a season: draw what can be drawn, and crown its champion."""

from dataclasses import dataclass

from clubs.writing import current_write
from leagues.brackets.advancing import advance_bracket, forfeit_leavers, winner_without_bracket
from leagues.models import FinalsPlan, Season


@dataclass
class Settlement:
    """A season that is waiting to be settled, and what the write has allowed that to do."""

    season: Season
    # An organiser has agreed that finals which no longer follow from the results are voided.
    void_finals: bool = False
    # Someone has just withdrawn, so even a tie of theirs that has events is forfeited.
    forfeit_begun: bool = False

    def __call__(self) -> None:
        """Settle the season. Raises `WouldVoid` if that undoes finals without `void_finals`."""
        season = self.season
        stored = Season.objects.filter(pk=season.pk).values_list("closed", "champion").first()
        if stored is None:  # deleted later in the same write
            return
        season.closed, held = stored
        if plan := FinalsPlan.objects.filter(season=season).first():
            champion = advance_bracket(season, plan, void_finals=self.void_finals)
            # Each forfeit moves the bracket on, perhaps to another leaver's tie.
            while forfeit_leavers(season, begun_too=self.forfeit_begun):
                champion = advance_bracket(season, plan, void_finals=self.void_finals)
        else:
            champion = winner_without_bracket(season) if season.closed else None
        season.champion_id = champion
        if champion != held:
            season.save(update_fields=["champion"])


def settle_at_end(season: Season) -> Settlement:
    """Have the current write settle `season` before it commits: once, however often it is asked."""
    write = current_write(season.league.club_id)
    write.outdated.seasons.add(season.id)
    return write.end_with((Season, season.id), Settlement(season))
