"""What an organiser decides about the end of a league: its finals, which are its second stage."""

from collections.abc import Sequence

from msgspec.structs import replace

from basics.refusal import Conflict, Illegal, Unreadable
from clubs.access import Visitor
from competition.finals import ties_of
from competition.formats import BRACKETS, RECORDED
from competition.formats.footy_finals import FIXED_SIZES
from competition.stage import Source, StageRules
from leagues.agreements import LostTitle, check_voiding
from leagues.changing import changing
from leagues.models import Fixture, FixtureQuerySet, Season, Stage
from leagues.stages import advancing, outcome
from leagues.stages.loading import Stages
from leagues.standings import active_entrants

MISSING = {
    "result": "The final has no winner yet. Enter its result or its shoot-out.",
    "which": "The finals do not show which match was the final. Choose it first.",
}


def set_finals(
    user: Visitor,
    season: Season,
    system: str,
    size: int | None = None,
    *,
    seeds: Sequence[int] | None = None,
    extra_time: bool | None = None,
    void_finals: bool = False,
) -> None:
    """Give a league finals, in the place of any it had.

    With `seeds` (player ids, best first) they start at once, as a cup does. Otherwise they are
    drawn from the table when the regular season ends. A knock-out takes everyone by default.
    """
    with changing(user, season):
        if season.closed:
            raise Conflict("This season has been closed. Reopen it before giving it finals.")
        entrants = active_entrants(season)
        if size is None:
            size = FIXED_SIZES.get(system) or len(entrants if seeds is None else seeds)
        try:
            ties_of(system, size)
        except ValueError as error:
            raise Unreadable(str(error)) from None
        sources = [Source(stage=1, position=position) for position in range(1, size + 1)]
        if seeds is not None:
            _check_seeds(seeds, size, entrants)
            sources = [Source(player=player) for player in seeds]
        stages = Stages(season)
        _remove(stages, void_finals)
        table, finals = stages[1], Stage(season=season, number=2)
        table.rules = replace(table.rules, title=None, open_ended=table.is_whole_table)
        finals.rules = StageRules(
            format=system,
            name="Finals",
            entrants=sources,
            title=True,
            extra_time=season.rules["extra_time"] if extra_time is None else extra_time,
            keep_draw=True,
        )
        table.save()
        finals.save()


def start_finals(user: Visitor, season: Season) -> None:
    """Draw the finals from the table as it stands, though matches remain."""
    with changing(user, season):
        stages = Stages(season, as_it_stands=True)
        finals = stages.finals
        if finals is None or finals.rules.format not in BRACKETS:
            raise Conflict("This season has no finals. Choose a system first.")
        if finals.drawn:
            return
        if finals.rules.play_off_for:
            raise Conflict("A play-off is drawn only when its divisions have been played out.")
        field = stages.field(finals)
        if field.waiting_for:
            waiting = outcome.explain(stages, finals, field)
            raise Conflict(waiting.message, level=waiting.level)
        listed = finals.rules.seeding == "as_listed"
        seeds = (each for each in field.entrants if each or listed)
        sources = [Source(player=each.player) if each else Source(bye=True) for each in seeds]
        finals.rules = replace(finals.rules, entrants=sources, title=finals == stages.title or None)
        finals.save()


def remove_finals(user: Visitor, season: Season, *, void_finals: bool = False) -> None:
    with changing(user, season):
        _remove(Stages(season), void_finals)


def close_season(
    user: Visitor, season: Season, *, early: bool = False, final: int | None = None
) -> None:
    """End a season, and crown the winner of any imported final, or else the top of its table.

    It takes `early` to do so while matches remain. `final` says which imported match was the final.
    """
    with changing(user, season):
        advancing.file_recorded_finals(season)
        if final:
            name_final(user, season, final)
        stages = Stages(season)
        title = stages.title or stages[1]
        recorded = stages.format_of(title) is RECORDED
        if not (title.is_table or recorded) and (
            title.rules.keep_draw or not outcome.is_finished(stages, title)
        ):
            raise Conflict("This season's finals decide its champion. Remove them to close it.")
        others = (stage for stage in stages.rows if stages.format_of(stage) is not RECORDED)
        for waiting in (outcome.waiting_for_results(stages, stage) for stage in others):
            if waiting.waiting_for and not early:
                raise Conflict(f"{waiting.message} The season can only be closed early.")
        if not season.fixtures.counted().exists():
            raise Conflict("No match has been played, so there is nobody to crown.")
        if recorded and (missing := RECORDED.title(stages.progress(title)).missing):
            raise Conflict(MISSING[missing])
        if level := outcome.level_at_the_top(stages):
            raise Conflict(outcome.waiting_for_decider(stages, [level]).message, level=[level])
        season.closed = True
        season.save(update_fields=["closed"])


def recorded_finals(season: Season) -> FixtureQuerySet:
    """Finals that came in with a results file, outside any bracket."""
    found = Fixture.objects.active().filter(season=season, stage=Fixture.Stage.FINALS, tie="")
    return found.select_related("match__home", "match__away")


def name_final(user: Visitor, season: Season, match: int) -> None:
    """Say which match of a season's imported finals was the final."""
    with changing(user, season):
        finals = recorded_finals(season)
        if not finals.filter(match=match).exists():
            raise Illegal(f"Match {match} is not among this season's imported finals.")
        finals.filter(decides="title").update(decides="")
        finals.filter(match=match).update(decides="title")


def reopen_season(user: Visitor, season: Season) -> None:
    with changing(user, season) as settlement:
        settlement.new_champion = True
        was_closed, season.closed = season.closed, False
        season.save(update_fields=["closed"])
        if was_closed:
            _pass_over_leavers(Stages(season))


def _pass_over_leavers(stages: Stages) -> None:
    """Those who kept their place only because the season was closed now give it up."""
    has_divisions = bool(stages[1].rules.zones)
    for entry in stages.season.entries.filter(keeps_place_until__gt=0):
        played_all = has_divisions and not entry.settled.filter(stage_number=1).exists()
        if not (played_all and outcome.is_decided_for(stages, entry.player_id)):
            fixed = outcome.fixed_until(stages, entry.player_id)
            entry.keeps_place_until = min(entry.keeps_place_until, fixed)
            entry.save(update_fields=["keeps_place_until"])


def _check_seeds(seeds: Sequence[int], size: int, entrants: dict[int, str]) -> None:
    if len(seeds) != size:
        raise Illegal(f"These finals take {size} seeds, not {len(seeds)}.")
    for number, player in enumerate(seeds):
        if player not in entrants:
            raise Illegal(f"Player {player} is not in this season, or has withdrawn.")
        if player in seeds[:number]:
            raise Illegal(f"{entrants[player]} is seeded twice.")


def _remove(stages: Stages, void_finals: bool) -> None:
    # Wider than a league: any one table, a Swiss too, and at most one bracket after it.
    first, *later = stages.rows
    one_table = first.is_table and first.rules.group_count == 1
    if not one_table or len(later) > 1 or any(stage.is_table for stage in later):
        raise Conflict("This season is more than a league with finals. Change its stages instead.")
    for stage in later:
        ties = [each for each in stages.matches(stage) if each.meeting.tie]
        begun = [each.meeting.id for each in ties if each.has_begun]
        if begun and not void_finals:
            champion = stages.season.champion_id
            check_voiding(stages.season, begun, [LostTitle(champion, None)] if champion else [])
        advancing.retire(stages, stage, ties)
        stage.delete()
