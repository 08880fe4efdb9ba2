"""One stage's table with all that it is ranked from. In a league, that is the regular season."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from clubs.names import name_key
from competition.formats import TABLES
from competition.formats.groups import group_name
from competition.ranking import Row
from competition.records import Result, TableRules
from competition.stage import Progress, Slot, StageRules
from leagues.models import Entry, Season
from leagues.ordering import order_of_play
from leagues.stages.loading import Stages
from matches.when import When


class Played(NamedTuple):
    result: Result
    match: int
    round: int | None
    when: When | None


@dataclass(frozen=True)
class Standings:
    """A stage so far. Whoever withdrew and was wiped is no part of it."""

    # By player id.
    entries: dict[int, Entry]
    # In the order of play.
    played: list[Played]
    progress: Progress

    @property
    def entrants(self) -> list[int]:
        return [slot.player for slot in self.progress.slots]

    @property
    def withdrawn(self) -> list[int]:
        """Those who have left, and take no place in what follows."""
        return list(self.progress.passed_over)

    @property
    def results(self) -> list[Result]:
        return [played.result for played in self.played]

    @property
    def remaining(self) -> list[tuple[int, int]]:
        """Home and away of each match that may yet count: unplayed, unfinished or unconfirmed."""
        pairs = ((each.home, each.away) for each in self.progress.meetings if each.outstanding)
        return [(home, away) for home, away in pairs if {home, away} <= self.entries.keys()]

    @property
    def rules(self) -> TableRules:
        return self.progress.table_rules

    @property
    def adjustments(self) -> dict[int, int]:
        return dict(self.progress.adjustments)

    @property
    def deciders(self) -> list[list[int]]:
        return [list(decider) for decider in self.progress.deciders]

    def table(self) -> list[Row]:
        """Group after group, where there are several."""
        tables = TABLES[self.progress.rules.format].tables(self.progress)
        return [row for rows in tables.values() for row in rows]


def load_standings(season: Season, number: int = 1) -> Standings:
    return standings_of(Stages(season), number)


def standings_of(stages: Stages, number: int = 1) -> Standings:
    """A bracket, or a stage that is not drawn, gives every entry with nothing played."""
    season, stage = stages.season, stages[number]
    progress = stages.progress(stage)
    if not (stage.is_table and (stage.drawn or stage.is_whole_table)):
        by_name = sorted(stages.entries.values(), key=lambda entry: name_key(entry.name))
        slots = [Slot(entry.player, 0, 0, group_name(0)) for entry in by_name]
        progress = replace(
            progress, rules=StageRules(format="round_robin"), slots=slots, meetings=()
        )
    listed = {entry.player_id: entry for entry in season.entries.select_related("player")}
    entries = {slot.player: listed[slot.player] for slot in progress.slots if slot.player in listed}
    meetings = {
        each.id: each for each in progress.meetings if {each.home, each.away} <= entries.keys()
    }
    in_order = stage.fixtures.counted().order_by(*order_of_play("match__"))
    played = [
        Played(meeting.result, match, meeting.round, When.stored(at, timed))
        for match, at, timed in in_order.values_list(
            "match", "match__played_at", "match__played_timed"
        )
        if (meeting := meetings.get(match)) and meeting.result
    ]
    return Standings(entries, played, progress)


def season_table(season: Season) -> list[Row]:
    """The table as it stands in this transaction, without waiting for a worker."""
    return load_standings(season).table()


def active_entrants(season: Season) -> dict[int, str]:
    """The name of everyone who has not withdrawn, by id, in the order of the alphabet."""
    entries = season.entries.filter(withdrawn=None).values_list("player_id", "player__name")
    return dict(sorted(entries, key=lambda entry: name_key(entry[1])))
