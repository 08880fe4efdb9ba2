"""Splitting a season into divisions, changing them, and making it one table again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from basics.refusal import Conflict, Illegal, TooLarge, Unreadable
from clubs.access import Visitor
from clubs.names import clean_name, name_key
from competition.divisions import play_offs, problems
from competition.stage import GroupRules, Source, Zones
from leagues import limits
from leagues.changing import changing
from leagues.models import Fixture, Season, Stage
from leagues.seasons.setup import LEAGUE
from leagues.stages import advancing
from leagues.stages.loading import Stages, legs_of
from leagues.stages.wording import group_title, stage_name
from leagues.tournaments.services import clear_stage

# Each boundary may have a play-off, which is a stage.
MOST_DIVISIONS = limits.STAGES


class Plan(NamedTuple):
    """One division as an organiser asks for it."""

    name: str
    players: Sequence[int]
    zones: Zones = Zones()


def set_divisions(
    user: Visitor,
    season: Season,
    plans: Sequence[Plan],
    legs: int | None = None,
    *,
    zones_may_overlap: bool = False,
) -> None:
    """Give a season these divisions, highest first, with their matches and their play-offs.

    A match that still fits is kept. Raises `Conflict` if one that has begun would not.
    """
    with changing(user, season):
        stages = _open_stages(season)
        first, groups = stages[1], _groups(stages, plans)
        zones = [plan.zones for plan in plans]
        for problem in () if zones_may_overlap else problems(groups, zones):
            raise Illegal(problem)
        held = legs_of(season, first)
        legs = legs or held
        if legs * sum(comb(len(plan.players), 2) for plan in plans) > limits.FIXTURES:
            raise TooLarge(f"A season holds at most {limits.FIXTURES:,} matches.")
        rules = first.rules if first.rules.format == "round_robin" else LEAGUE
        rules = replace(rules, name="Divisions", groups=groups, zones=zones, legs=legs)
        rules = replace(rules, entrants=None, title=None, open_ended=False, swaps=[])
        if rules == first.rules:
            return
        _remove_later_stages(stages)
        if not stages.has_begun(first) and (legs < held or not first.rules.zones):
            clear_stage(stages, first)
        elif first.rules.format != "round_robin":
            raise Conflict(f"{stage_name(first.rules)} has begun, so it cannot become divisions.")
        elif legs < held:
            raise Conflict(f"Play has begun, with everyone to meet {held} times.", field="legs")
        else:
            _refile_matches(stages, groups)
        season.legs = None
        season.save(update_fields=["legs"])
        first.rules = rules
        first.save()
        for number, play_off in enumerate(play_offs(rules), start=2):
            stage = Stage(season=season, number=number)
            stage.rules = play_off
            stage.save()
        stages = Stages(season)
        advancing.store_draw(stages, stages[1], stages.field(stages[1]))


def remove_divisions(user: Visitor, season: Season) -> None:
    """Make it one table again, with no schedule. Raises `Conflict` once play has begun."""
    with changing(user, season):
        stages = _open_stages(season)
        if not stages[1].rules.zones:
            return
        if stages.has_begun(stages[1]):
            raise Conflict("Play has begun, so the divisions stay.")
        _remove_later_stages(stages)
        clear_stage(stages, stages[1])
        stages[1].rules = LEAGUE
        stages[1].save()


def _open_stages(season: Season) -> Stages:
    if season.closed:
        raise Conflict("This season has been closed. Reopen it before changing its divisions.")
    return Stages(season)


def _groups(stages: Stages, plans: Sequence[Plan]) -> list[GroupRules]:
    if not 2 <= len(plans) <= MOST_DIVISIONS:
        raise Unreadable(f"A season has 2 to {MOST_DIVISIONS} divisions.")
    names = [_name(plan.name) for plan in plans]
    if len(set(map(name_key, names))) < len(names):
        raise Unreadable("Two divisions have the same name.")
    for player, times in Counter(each for plan in plans for each in plan.players).items():
        if player not in stages.entries:
            raise Illegal(f"Player {player} is not entered in this season.")
        if times > 1:
            raise Illegal(f"{stages.entries[player].name} is listed twice.")
    return [
        GroupRules(name, [Source(player=player) for player in plan.players])
        for name, plan in zip(names, plans, strict=True)
    ]


def _name(given: str) -> str:
    name = clean_name(given, "A division's name")
    if len(name) > limits.GROUP_NAME:
        raise Unreadable(f"A division's name has at most {limits.GROUP_NAME} characters.")
    # A bare “1” would be shown as “Group 1”.
    return name if group_title(name) == name else f"Division {name}"


def _remove_later_stages(stages: Stages) -> None:
    for stage in stages.rows[1:]:
        if stages.has_begun(stage):
            raise Conflict(f"“{stage_name(stage.rules)}” has begun, so the divisions are fixed.")
        clear_stage(stages, stage)
        stage.delete()


def _refile_matches(stages: Stages, groups: Sequence[GroupRules]) -> None:
    """Put each match in the division that its players share, and take out the rest."""
    division_of = {each.player: group.name for group in groups for each in group.entrants}
    fitting, misfits = defaultdict(list), []
    for match in stages.matches(stages[1]):
        home, away = match.meeting.home, match.meeting.away
        if home in division_of and division_of[home] == division_of.get(away):
            fitting[division_of[home]].append(match.meeting.id)
        elif match.has_begun:
            pair = " and ".join(stages.entries[player].name for player in (home, away))
            raise Conflict(f"{pair} have played each other, so they stay in one division.")
        else:
            misfits.append(match)
    advancing.retire(stages, stages[1], misfits)
    for name, matches in fitting.items():
        Fixture.objects.filter(match__in=matches).update(group=name)
