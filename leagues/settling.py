"""The last step of every write in a season: its draws, its champion and its free tables."""

from dataclasses import dataclass, field

from clubs.writing import current_write
from leagues.agreements import check_titles, check_voiding
from leagues.models import Fixture, Season, Stage
from leagues.ordering import place_at_end
from leagues.seating.calling import call_to_tables
from leagues.stages import advancing, team_matches
from leagues.stages.loading import Stages
from leagues.stages.titles import Titles


@dataclass
class Settlement:
    """A season that is waiting to be settled, and what the write has allowed that to do."""

    season: Season
    # The stages with a new result. If nothing else has changed, only what they feed is looked at.
    results_in: set[int] = field(default_factory=set)
    # In a team season, the team matches that those results are of, or are games of.
    team_matches: set[int] = field(default_factory=set)
    anything_else: bool = False
    # An organiser has agreed that matches which no longer follow from the results are voided.
    void_finals: bool = False
    # Someone has just withdrawn, so even a tie of theirs that has events is forfeited.
    forfeit_begun: bool = False
    # Taking the title away is what the write is for, so nobody need be asked.
    new_champion: bool = False
    # The first stage has just been drawn with all its matches, which need not be read back.
    first_is_fresh: bool = False

    def __call__(self) -> None:
        """Settle the season. It may raise to ask for agreement: see `leagues.agreements`."""
        # Read again: the copy that the write began with may be from before its lock.
        season = Season.objects.filter(pk=self.season.pk).first()
        if season is None:  # deleted later in the same write
            return
        season.league = self.season.league
        if season.team_games:
            team_matches.follow_games(season, None if self.anything_else else self.team_matches)
        if self.anything_else:
            advancing.file_recorded_finals(season)
        stages, changed, voided = Stages(season), set(self.results_in), list[int]()
        advancing.follow_zones(stages)
        looked_at_draw = False
        for stage in stages.rows[1:] if self.first_is_fresh else stages.rows:
            upstream = self.anything_else or bool(changed & stage.rules.fed_by)
            own_result = stage.number in changed and not stage.is_table
            looked_at_draw |= stage.drawn and (upstream or own_result)
            if (upstream or own_result) and self._advance(stages, stage, upstream, voided):
                changed.add(stage.number)
        may_crown = self.anything_else or (stages.title and stages.title.number in changed)
        titles = Titles(stages) if may_crown else None
        lost = list(titles.lost()) if titles else []
        if voided and not self.void_finals:
            check_voiding(season, voided, lost)
        if season.team_games:
            # A new draw, or a leaver's forfeit in one, may have reached any team match.
            is_narrow = not (self.anything_else or looked_at_draw)
            team_matches.carry_to_games(season, self.team_matches if is_narrow else None)
        if lost and not self.new_champion:
            check_titles(season, lost)
        if titles:
            titles.save()
        self.season.champion_id = season.champion_id
        call_to_tables(season)

    def _advance(self, stages: Stages, stage: Stage, upstream: bool, voided: list[int]) -> bool:
        """Bring one stage up to date, noting the begun matches that it voids. Says if it moved."""
        moved = False
        while True:
            if upstream or not stages.has_begun(stage):
                moved |= advancing.follow_sources(stages, stage)
            if not (stage.drawn or moved):
                return False
            misfits = advancing.misfits_of(stages, stage)
            advancing.retire(stages, stage, misfits)
            if begun := [each.meeting.id for each in misfits if each.has_begun]:
                voided += begun
                advancing.unpair_unless_begun(stages, stage)
                continue  # with those gone, its draw may be free to follow the results again
            advancing.make_missing(stages, stage)
            # Each forfeit moves a bracket on, perhaps to another leaver's tie.
            if not advancing.forfeit_leavers(stages, stage, begun_too=self.forfeit_begun):
                return moved
            moved = True


def settle_at_end(season: Season, *, result_in: int | None = None) -> Settlement:
    """Have the current write settle `season` before it commits: once, however often it is asked.

    Give `result_in`, a stage's number, if all that has changed is a result there.
    """
    write = current_write(season.league.club_id)
    write.outdated.seasons.add(season.id)
    place_at_end(season)
    settlement = write.end_with((Season, season.id), Settlement(season))
    settlement.first_is_fresh = False
    if result_in:
        settlement.results_in.add(result_in)
    else:
        settlement.anything_else = True
    return settlement


def settle_result(fixture: Fixture) -> Settlement:
    """As `settle_at_end`, where all that has changed is this fixture's result or its line-ups."""
    settlement = settle_at_end(fixture.season, result_in=fixture.stage_number)
    settlement.team_matches.add(fixture.match.part_of_id or fixture.match_id)
    return settlement
