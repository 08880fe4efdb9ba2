"""The players whom an organiser can part with a decider, in any stage."""

from typing import NamedTuple

from competition.formats import TABLES
from competition.formats.tables import groups_of
from competition.ranking import shared_positions
from leagues.models import Stage
from leagues.stages import outcome
from leagues.stages.loading import Stages
from leagues.stages.wording import group_title, stage_name


class LevelSet(NamedTuple):
    """`players` share `position`. Until they are parted, it `holds_up` a draw or the title."""

    key: str
    stage: int
    where: str
    position: int
    players: list[int]
    holds_up: bool


def level_sets(stages: Stages) -> list[LevelSet]:
    """Those that hold something up come first. In mid-play, only a league's or a division's."""
    needed = [tie for stage in stages.rows if not stage.drawn for tie in stages.field(stage).level]
    title = stages.title
    if title and outcome.is_finished(stages, title) and (top := outcome.level_at_the_top(stages)):
        needed.append((title.number, top))
    over = (each for each in outcome.divisions_of(stages) if each.finished or stages.season.closed)
    needed += [(1, tie) for division in over for tie in division.level]
    found = []
    for stage in stages.rows:
        if stage.is_table:
            found += _level_in(stages, stage, [ids for n, ids in needed if n == stage.number])
    return sorted(found, key=lambda each: not each.holds_up)


def _level_in(stages: Stages, stage: Stage, needed: list[list[int]]) -> list[LevelSet]:
    progress, format_ = stages.progress(stage), TABLES[stage.rules.format]
    tables, level = format_.tables(progress), list(needed)
    for name, group in groups_of(progress).items():
        is_over = stage.rules.open_ended or format_.group_is_finished(progress, group)
        # Closing a season early needs every division in order, even one that has not begun.
        in_division = stage.rules.zones and any(each.result for each in progress.meetings)
        if in_division or (is_over and any(meeting.result for meeting in group.meetings)):
            ties = ([row.player for row in rows] for rows in shared_positions(tables[name]))
            level += [tie for tie in ties if not any(set(each) <= set(tie) for each in needed)]
    rows = {row.player: row for table in tables.values() for row in table}
    found = {}
    for players in level:
        first, groups = rows[players[0]], {rows[player].group for player in players}
        where, position = stage_name(stage.rules), first.position
        key = f"tie{stage.number}-{min(players)}-{max(players)}"
        if not stages.season.is_tournament:
            where, key = "", f"tie{position}"
        elif len(groups) > 1:
            where, position = f"{where}: across the groups", 1
        elif first.group:
            where += f": {group_title(first.group)}"
        found[key] = LevelSet(key, stage.number, where, position, players, players in needed)
    return list(found.values())
