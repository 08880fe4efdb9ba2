"""The last step of every write in a season: draw what can be drawn, and crown its champion."""

from dataclasses import dataclass

from clubs.writing import current_write
from leagues.agreements import check_champion
from leagues.brackets.advancing import advance_bracket, forfeit_leavers
from leagues.brackets.recorded import recorded_title
from leagues.brackets.seeding import seeding_now
from leagues.models import FinalsPlan, Season
from leagues.ordering import place_at_end


@dataclass
class Settlement:
    """A season that is waiting to be settled, and what the write has allowed that to do."""

    season: Season
    # An organiser has agreed that finals which no longer follow from the results are voided.
    void_finals: bool = False
    # Someone has just withdrawn, so even a tie of theirs that has events is forfeited.
    forfeit_begun: bool = False
    # Taking the title away is what the write is for, so nobody need be asked.
    new_champion: bool = False

    def __call__(self) -> None:
        """Settle the season. It may raise to ask for agreement: see `leagues.agreements`."""
        season = self.season
        stored = Season.objects.filter(pk=season.pk).values_list("closed", "champion").first()
        if stored is None:  # deleted later in the same write
            return
        season.closed, held = stored
        champion = None
        if plan := FinalsPlan.objects.filter(season=season).first():
            champion = advance_bracket(season, plan, void_finals=self.void_finals)
            # Each forfeit moves the bracket on, perhaps to another leaver's tie.
            while forfeit_leavers(season, begun_too=self.forfeit_begun):
                champion = advance_bracket(season, plan, void_finals=self.void_finals)
        if champion is None and (title := recorded_title(season)):
            champion = title.champion
        elif plan is None and season.closed:
            champion = next(iter(seeding_now(season, 1).seeds), None)
        if held and champion != held and not self.new_champion:
            check_champion(season, held, champion)
        season.champion_id = champion
        if champion != held:
            season.save(update_fields=["champion"])


def settle_at_end(season: Season) -> Settlement:
    """Have the current write settle `season` before it commits: once, however often it is asked."""
    write = current_write(season.league.club_id)
    write.outdated.seasons.add(season.id)
    place_at_end(season)
    return write.end_with((Season, season.id), Settlement(season))
