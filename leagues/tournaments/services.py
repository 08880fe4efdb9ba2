"""Setting a season's stages, seeding and drawing them, and swapping players in a draw."""

import secrets
from collections.abc import Callable, Sequence

from django.http import Http404
from msgspec.structs import replace

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from competition.checks import check_stages
from competition.formats import RECORDED
from competition.formats.base import swapped
from competition.formats.footy_finals import FIXED_SIZES
from competition.stage import StageRules
from leagues import limits
from leagues.changing import changing, changing_by_plan
from leagues.fixtures import save_fixtures
from leagues.models import Entry, Season, Stage
from leagues.seasons.schedule import plan_schedule
from leagues.seasons.setup import checked_tiebreaks
from leagues.settling import settle_at_end
from leagues.stages import advancing, outcome
from leagues.stages.loading import Stages, legs_of
from leagues.stages.wording import stage_name

# What a stage that has begun cannot change. The rest only changes how it is ranked or shown.
_SHAPE = ("format", "entrants", "groups", "seeding", "third_place", "draw")


def stage_in(stages: Stages, number: int) -> Stage:
    if not 1 <= number <= len(stages.rows):
        raise Http404(f"This season has no stage {number}.")
    return stages[number]


def set_stages(user: Visitor, season: Season, wanted: Sequence[StageRules]) -> None:
    """Give a season these stages. One whose shape is unchanged keeps its draw and its matches.

    Raises `Conflict` for a change to the shape of a stage that has begun. A `random_seed` of 0
    keeps the stage's own, or chooses one.
    """
    with changing(user, season):
        if season.closed:
            raise Conflict("This season has been closed. Reopen it before changing its stages.")
        if len(wanted) > limits.STAGES:
            raise TooLarge(f"A season has at most {limits.STAGES} stages.")
        stages = Stages(season)
        if stages[1].rules.zones:
            raise Conflict("This season's stages follow from its divisions. Change those instead.")
        check_stages(wanted, stages.entries)
        for stage in stages.rows[len(wanted) :]:
            clear_stage(stages, stage)
            stage.delete()
        for number, rules in enumerate(wanted, start=1):
            checked_tiebreaks(rules.tiebreaks or [], season)
            stage = (
                stages[number]
                if number <= len(stages.rows)
                else Stage(season=season, number=number)
            )
            if stage.pk and _has_shape(season, stage, rules):
                held = stage.rules
                if rules.rounds and rules.rounds < stage.rounds_paired:
                    raise Conflict(
                        f"Stage {number} has had {stage.rounds_paired} rounds paired already."
                    )
                if (rules.rounds or 0) > max(held.rounds or 0, stage.rounds_paired):
                    check_takes_more_rounds(stages, stage)
                rules = replace(rules, swaps=held.swaps, random_seed=held.random_seed)
                # A league that is under way stays one, whatever stages are put after it.
                rules = replace(rules, open_ended=held.open_ended and stages.is_drawn(stage))
            elif rules.format == RECORDED.key:
                raise Illegal(f"Stage {number}: only a results file brings in `recorded` finals.")
            elif stage.pk:
                clear_stage(stages, stage)
            if rules.draw == "pots" and not rules.random_seed:
                rules = replace(rules, random_seed=secrets.randbelow(limits.RANDOM_SEED) + 1)
            stage.rules = rules
            stage.save()


def check_takes_more_rounds(stages: Stages, swiss: Stage) -> None:
    """Raise `Conflict` if a stage that took its players from this Swiss has begun."""
    for later in stages.fed_from(swiss.number):
        if stages.has_begun(later):
            raise Conflict(
                f"{stage_name(later.rules)} has begun, so stage {swiss.number} "
                "can have no more rounds."
            )


def set_seeding(user: Visitor, season: Season, players: Sequence[int]) -> None:
    """Put the season's entries in order, best first. Any that are left out follow, as they were."""
    with changing(user, season):
        entries = {
            entry.player_id: entry for entry in Entry.objects.filter(season=season).by_seed()
        }
        if strangers := set(players) - entries.keys():
            raise Illegal(f"Player {min(strangers)} is not entered in this season.")
        if len(set(players)) < len(players):
            raise Illegal(
                f"A seeding gives each {season.entrant} one place: someone is listed twice."
            )
        for seed, player in enumerate(dict.fromkeys([*players, *entries]), start=1):
            entries[player].seed = seed
        Entry.objects.bulk_update(entries.values(), ["seed"])


def draw_stage(user: Visitor, season: Season, number: int) -> None:
    """Draw a stage and make its matches, or draw it again if it has not begun."""
    with changing_by_plan(user, season, lambda: plan_draw(Stages(season), number)) as save:
        save()


def plan_draw(stages: Stages, number: int) -> Callable[[], object]:
    """As `draw_stage`, but it only reads, and gives the function that saves the draw."""
    season, stage = stages.season, stage_in(stages, number)
    if season.closed:
        raise Conflict("This season has been closed. Reopen it before drawing a stage.")
    if stage.is_whole_table:
        return plan_schedule(season, legs_of(season, stage))
    if stages.has_begun(stage):
        raise Conflict(f"{stage_name(stage.rules)} has begun, so it cannot be drawn again.")
    field = stages.field(stage)
    if field.waiting_for:
        waiting = outcome.explain(stages, stage, field)
        raise Conflict(waiting.message, level=waiting.level)
    if number == 1:
        _check_size(stage.rules, sum(map(bool, field.entrants)), season.entrant)
    # Other formats make few matches, and get them when the season is settled.
    is_groups = stage.rules.format == "round_robin"
    fixtures = advancing.matches_of_groups(stages, stage, field) if is_groups else []
    old = stages.matches(stage)

    def save() -> None:
        if advancing.store_draw(stages, stage, field) and stage.is_table:
            # A Swiss has lost its rounds with its draw.
            advancing.retire(stages, stage, old if is_groups else stages.matches(stage))
            save_fixtures(season, fixtures)
            settle_at_end(season).first_is_fresh = is_groups and number == 1

    return save


def swap_players(user: Visitor, season: Season, number: int, one: int, other: int) -> None:
    """Have two entrants change places in a stage that has not begun, before or after its draw."""
    with changing(user, season):
        stages = Stages(season)
        stage = stage_in(stages, number)
        if stage.is_whole_table or stage.rules.format in ("swiss", RECORDED.key):
            raise Illegal("Everyone is in the one table, so there is nothing to swap.")
        if stage.rules.zones:
            raise Illegal(f"To move a {season.entrant} to another division, change the divisions.")
        if stages.has_begun(stage):
            raise Conflict(f"{stage_name(stage.rules)} has begun, so its draw is fixed.")
        entrants = stages.slots(stage) or stages.field(stage).entrants
        if one == other or not {one, other} <= {each.player for each in entrants if each}:
            raise Illegal(
                f"A swap takes two different {season.entrant}s who are in this stage's draw."
            )
        if len(stage.rules.swaps) >= limits.SWAPS:
            raise TooLarge(f"A draw takes at most {limits.SWAPS} swaps.")
        stage.rules = replace(stage.rules, swaps=[*stage.rules.swaps, (one, other)])
        stage.save()
        if stage.drawn:
            slots = swapped(stages.slots(stage), [(one, other)])
            stage.slots.all().delete()
            advancing.add_slots(stages, stage, slots)


def _has_shape(season: Season, stage: Stage, rules: StageRules) -> bool:
    held = stage.rules
    same_seed = rules.random_seed in (0, held.random_seed)
    same_legs = rules.legs in (held.legs, legs_of(season, stage))
    same_legs |= rules.legs is None and (stage.is_whole_table or held.legs == 1)
    return same_seed and same_legs and all(getattr(rules, n) == getattr(held, n) for n in _SHAPE)


def clear_stage(stages: Stages, stage: Stage) -> None:
    """Take back a stage's draw, with its matches and rulings."""
    if stages.has_begun(stage):
        raise Conflict(
            f"Stage {stage.number} has begun, so its shape cannot change.",
            stage=stage.number,
        )
    season = stages.season
    own = [each for each in stages.matches(stage) if stage.is_table or each.meeting.tie]
    advancing.retire(stages, stage, own)
    stage.slots.all().delete()
    stage.byes.all().delete()
    season.deciders.filter(stage=stage.number).delete()
    if stage.number > 1:
        season.adjustments.filter(stage=stage.number).delete()
    if stage.is_whole_table:
        season.legs = None
        season.save(update_fields=["legs"])
    stage.drawn, stage.lines, stage.rounds_paired = False, 0, 0


def _check_size(rules: StageRules, entrants: int, noun: str) -> None:
    size = FIXED_SIZES.get(rules.format)
    if size and entrants != size:
        raise Illegal(f"{stage_name(rules)} takes {size} {noun}s, and there are {entrants}.")
    if entrants < 2 * rules.group_count:
        needs = f"{rules.group_count} groups need" if rules.group_count > 1 else "A draw needs"
        raise Illegal(
            f"{needs} at least {2 * rules.group_count} {noun}s, and there are {entrants}."
        )
