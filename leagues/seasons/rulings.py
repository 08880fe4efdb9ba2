"""Adding and removing a table's points adjustments and deciders."""

from collections.abc import Sequence
from dataclasses import replace

from basics.refusal import Illegal, Unreadable
from clubs.access import Visitor
from competition import across_groups
from competition.formats import TABLES
from competition.formats.tables import staying_in
from competition.ranking import shared_positions
from competition.stage import Progress
from leagues.changing import changing
from leagues.fixtures import entry_of
from leagues.models import Adjustment, Decider, Season, Stage
from leagues.stages.loading import Stages


def adjust(
    user: Visitor, season: Season, player: int, points: int, reason: str, stage: int = 1
) -> Adjustment:
    """Add points to an entrant's total in a stage, or with a negative number take them off."""
    with changing(user, season):
        if not points:
            raise Unreadable("An adjustment of 0 points changes nothing. To deduct 3, give -3.")
        entry = entry_of(season, player)
        stages = Stages(season)
        slots = stages.slots(_table_stage(stages, stage))
        if stages[stage].drawn and all(slot.player != player for slot in slots):
            raise Illegal(f"{entry.player} is not in stage {stage}.", field="player")
        return season.adjustments.create(
            stage=stage, player=entry.player, points=points, reason=" ".join(reason.split())
        )


def record_decider(
    user: Visitor, season: Season, players: Sequence[int], reason: str = "", stage: int = 1
) -> Decider:
    """Put in order, best first, all the players of one tie. It replaces their last decider.

    They are level in one group, or hold the same position in different groups.
    """
    with changing(user, season):
        if len(set(players)) < len(players):
            raise Unreadable(
                f"A decider gives each {season.entrant} one place: someone is listed twice."
            )
        stages = Stages(season)
        if set(players) not in _level_sets(stages.progress(_table_stage(stages, stage)), players):
            raise Illegal(
                f"A decider lists all the {season.entrant}s who are level on everything, "
                "and nobody else."
            )
        for earlier in season.deciders.filter(stage=stage):
            if set(earlier.players) == set(players):
                earlier.delete()
        reason = " ".join(reason.split())
        return season.deciders.create(stage=stage, players=list(players), reason=reason)


def remove_ruling(user: Visitor, ruling: Adjustment | Decider) -> None:
    with changing(user, ruling.season, ruling):
        ruling.delete()


def _table_stage(stages: Stages, number: int) -> Stage:
    if number > len(stages.rows) or not stages[number].is_table:
        raise Illegal(f"This season has no table in stage {number}.", field="stage")
    return stages[number]


def _level_sets(progress: Progress, players: Sequence[int]) -> list[set[int]]:
    """Who is level if no decider parts `players`. Those who are passed over may be left out."""
    others = [decider for decider in progress.deciders if not set(players) <= set(decider)]
    progress = replace(progress, deciders=others)
    tables = TABLES[progress.rules.format].tables(progress)
    staying = staying_in(progress, tables)
    ties = (tie for rows in (*tables.values(), *staying.values()) for tie in shared_positions(rows))
    found = [{row.player for row in tie} for tie in ties]
    for position in range(1, max(map(len, staying.values()), default=0) + 1):
        level = across_groups.compare(progress, tables, staying, position)
        found += [{each.player for each in alike} for alike in level]
    return found
