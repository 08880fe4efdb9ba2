"""A stage as people read it: its tables, who goes through and why, and its ties."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from basics.words import ordinal
from competition import across_groups
from competition.divisions import Zone, divisions_in
from competition.formats import FORMATS, TABLES
from competition.formats.swiss import rounds_of
from competition.formats.tables import staying_in
from competition.ranking import Row, TableLine
from competition.season import Field, WaitingFor, field_of
from competition.stage import Origin, Progress, StageRules
from leagues.models import Stage
from leagues.stages import outcome
from leagues.stages.advancing import as_drawn
from leagues.stages.brackets import ShownTie, shown_ties
from leagues.stages.loading import Stages, as_if_ended
from leagues.stages.wording import group_title, stage_name


class Onward(Struct, frozen=True):
    """The later stage that a row leads to. Until that is `drawn`, it is only as things stand."""

    stage: int
    name: str
    why: str
    drawn: bool


class StageRow(TableLine, kw_only=True):
    name: str
    team_name: str
    home_club: str
    withdrawn: bool
    group: str | None
    buchholz: int | None
    buchholz_cut_1: int | None
    goes_to: Onward | None
    # In a division, unless they are level with someone across its edge.
    zone: Zone | None


class GroupView(Struct, frozen=True):
    name: str
    rows: list[StageRow]


class Comparison(Struct, frozen=True):
    """One position of every group, best first, with the figures that are compared."""

    position: int
    method: str
    rows: list[StageRow]


class ShownBye(Struct, frozen=True):
    round: int
    player: int
    name: str
    worth: str


class StageView(Struct, frozen=True, kw_only=True):
    """`level` has each set of players that a decider in stage `level_in` has to part."""

    number: int
    name: str
    format: str
    format_name: str
    title: bool
    status: Literal["waiting", "playing", "finished"]
    waiting_for: WaitingFor | None
    message: str | None
    level: list[list[int]]
    level_in: int | None
    entrants: list[int]
    groups: list[GroupView]
    across_groups: list[Comparison]
    ties: list[ShownTie]
    rounds: int | None
    rounds_paired: int | None
    byes: list[ShownBye]
    # It is read from the results themselves, so it never lags.
    up_to_date: bool = True


def stage_view(
    stages: Stages, stage: Stage, *, preview: bool = False, again: bool = False
) -> StageView:
    """With `preview`, a stage that is not drawn is shown as it would be if it were drawn now.

    With `again` too, so is one that has not begun, if a new draw would differ from its own.
    """
    progress, drawn = stages.progress(stage), stages.is_drawn(stage)
    if again and _would_be_drawn_differently(stages, stage):
        progress, drawn = replace(progress, meetings=[], byes=[], rounds_paired=0), False
    drawn |= stages.format_of(stage).key == "recorded"
    finished = drawn and outcome.is_finished(stages, stage)
    field, waiting = Field(), outcome.Waiting()
    entrants = [slot.player for slot in sorted(progress.slots, key=lambda slot: slot.seed)]
    if not drawn:
        field = stages.field(stage)
        entrants = [each.player for each in field.entrants if each]
        if preview and not stage.is_whole_table:
            progress = as_drawn(progress, field)
        waiting = outcome.explain(stages, stage, field)
        field = field._replace(waiting_for=field.waiting_for or "draw")
    elif finished and stage == stages.title and (level := outcome.level_at_the_top(stages)):
        field = Field(waiting_for="decider", level=[(stage.number, level)])
        waiting = outcome.waiting_for_decider(stages, [level])
    ties = shown_ties(stages, stage, progress)
    in_ties = (side.player for tie in ties for side in (tie.home, tie.away) if side.player)
    level_in = field.level[0][0] if field.level else None
    tables, swiss = _Tables(stages, stage, progress), stage.rules.format == "swiss"
    return StageView(
        number=stage.number,
        name=stage_name(stage.rules),
        format=stage.rules.format,
        format_name=FORMATS[stage.rules.format].name,
        title=stage == stages.title and stage.rules.group_count == 1,
        status="finished" if finished else "playing" if drawn else "waiting",
        waiting_for=field.waiting_for,
        message=waiting.message or None,
        level=[players for number, players in field.level if number == level_in],
        level_in=level_in,
        entrants=entrants or list(dict.fromkeys(in_ties)),
        groups=tables.groups(),
        across_groups=tables.comparisons(),
        ties=ties,
        rounds=rounds_of(progress) if swiss and (drawn or stage.rules.rounds) else None,
        rounds_paired=progress.rounds_paired if swiss else None,
        byes=[
            ShownBye(b.round, b.player, stages.members[b.player].name, b.worth)
            for b in progress.byes
        ],
    )


def _would_be_drawn_differently(stages: Stages, stage: Stage) -> bool:
    """A bracket never would: until it begins, it follows its entrants by itself."""
    if stage.is_whole_table or not (stage.is_table and stage.drawn) or stages.has_begun(stage):
        return False
    progress, field = stages.progress(stage), stages.field(stage)
    return not field.waiting_for and as_drawn(progress, field).slots != progress.slots


class _Tables:
    def __init__(self, stages: Stages, stage: Stage, progress: Progress) -> None:
        self.stages, self.stage, self.progress = stages, stage, progress
        is_table = stage.is_table and progress.slots
        self.tables = TABLES[stage.rules.format].tables(progress) if is_table else {}
        self.onward = self._onward() if self.tables else {}
        self.zones = {s.player: s.zone for each in divisions_in(progress) for s in each.standings}

    def groups(self) -> list[GroupView]:
        return [GroupView(name, list(map(self._row, rows))) for name, rows in self.tables.items()]

    def comparisons(self) -> list[Comparison]:
        """Only for the positions from which some go one way and some another."""
        sources = (s for each in self.stages.rows for s in each.rules.sources or ())
        split = {
            s.position for s in sources if s.stage == self.stage.number and (s.best or s.after)
        }
        staying, found = staying_in(self.progress, self.tables), []
        of_teams = bool(self.stages.season.team_games)
        for position in sorted(filter(None, split)) if len(self.tables) > 1 else ():
            rows: list[StageRow] = []
            for level in across_groups.compare(self.progress, self.tables, staying, position):
                place = len(rows) + 1
                rows += [
                    self._row(Row(place, c.player, c.record, 0, None, None, c.group, of_teams))
                    for c in level
                ]
            found.append(Comparison(position, self.stage.rules.across_groups, rows))
        return found

    def _row(self, row: Row) -> StageRow:
        member = self.stages.members[row.player]
        return StageRow(
            **asdict(row.line()),
            name=member.name,
            team_name=member.team_name,
            home_club=member.club,
            withdrawn=bool(member.withdrawn),
            group=row.group,
            buchholz=row.record.buchholz,
            buchholz_cut_1=row.record.buchholz_cut_1,
            goes_to=self.onward.get(row.player),
            zone=self.zones.get(row.player),
        )

    def _onward(self) -> dict[int, Onward]:
        """A place that hangs on a decider, or on matches yet to begin, leads nowhere so far."""
        stages, number, found = self.stages, self.stage.number, dict[int, Onward]()
        rows = {row.player: row for table in self.tables.values() for row in table}
        for later in stages.fed_from(number):
            origins = {slot.player: slot.origin for slot in stages.slots(later)}
            if not later.drawn:
                origins = self._as_things_stand(later)
            compared = {s.position for s in later.rules.sources or () if s.best or s.after}
            for player, origin in origins.items():
                if origin and origin.stage == number and player in rows:
                    where = group_title(origin.group) if origin.group else "the table"
                    why = f"{ordinal(origin.position)} in {where}"
                    why += ", on the comparison across groups" * (origin.position in compared)
                    onward = Onward(later.number, stage_name(later.rules), why, later.drawn)
                    found.setdefault(player, onward)
        return found

    def _as_things_stand(self, later: Stage) -> dict[int, Origin | None]:
        ended, clubs = as_if_ended(self.progress), dict.fromkeys(self.stages.entries, "")
        own = [each for each in later.rules.sources or () if each.stage == self.stage.number]
        rules = StageRules(format=later.rules.format, entrants=own)
        # Whichever way the level players are taken, these are the ones who go through.
        players = [slot.player for slot in ended.slots]
        ways = []
        for order in (players, players[::-1]):
            by_lot = replace(ended, deciders=[order, *ended.deciders])
            ways.append(field_of(rules, clubs, (), {ended.number: by_lot}.get).entrants)
        played = {p for each in ended.meetings if each.result for p in (each.home, each.away)}
        sure = played & {each.player for each in ways[1] if each}
        return {each.player: each.origin for each in ways[0] if each and each.player in sure}
