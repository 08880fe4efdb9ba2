"""A season's stages as the pure formats take them. Each thing is read once, and only if needed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from clubs.names import name_key
from competition.criteria import Points
from competition.formats import FORMATS, RECORDED, TABLES
from competition.formats.base import Format
from competition.formats.groups import group_name
from competition.records import Bye, Result, TableRules
from competition.season import Field, field_of, title_stage
from competition.stage import Meeting, Origin, Progress, Slot, StageRules
from leagues.models import Entry, Fixture, Season, Stage

_OF_FIXTURE = ("round", "tie", "leg", "label", "decides", "state", "confirmed", "settled_by")
_OF_MATCH = ("id", "home", "away", "status", "period", "score", "forfeit", "shootout", "played_at")
_OF_ENTRY = ("player", "player__name", "team_name", "home_club", "withdrawn", "keeps_place_until")


class Member(NamedTuple):
    """An entry, without the cost of a model."""

    player: int
    name: str
    team_name: str
    club: str
    withdrawn: str | None
    keeps_place_until: int

    def has_left(self, stage: int) -> bool:
        """Whether they withdrew while that stage could still pass them over."""
        return bool(self.withdrawn) and stage > self.keeps_place_until


class StoredMatch(NamedTuple):
    """A `Meeting`, and what else is shown or decided by its row."""

    meeting: Meeting
    status: str
    confirmed: bool
    # Forfeited by a withdrawal, and so no sign that its stage has begun.
    given_away: bool
    period: int
    periods: int
    score: dict[str, Any] | None
    shootout: dict[str, int] | None

    @property
    def has_begun(self) -> bool:
        return self.meeting.active and self.status != "scheduled" and not self.given_away


class Stages:
    """With `as_it_stands`, a table's outstanding matches are left out, as if it had ended."""

    def __init__(self, season: Season, *, as_it_stands: bool = False) -> None:
        self.season, self.as_it_stands = season, as_it_stands
        self.rows = list(Stage.objects.filter(season=season))
        # Everyone in the stages that have been read so far.
        self.members: dict[int, Member] = {}
        self._progress: dict[int, Progress] = {}
        self._matches: dict[int, list[StoredMatch]] = {}
        self._slots: dict[int, list[Slot]] = {}
        self._in_play: dict[int, set[str]] = {}

    def __getitem__(self, number: int) -> Stage:
        return self.rows[number - 1]

    @property
    def title(self) -> Stage | None:
        number = title_stage([stage.rules for stage in self.rows])
        return self[number] if number else None

    @property
    def finals(self) -> Stage | None:
        """The bracket that `finals/` is a view of: the title's, or else the last."""
        brackets = [stage for stage in self.rows if stage.rules.format not in TABLES]
        return self.title if self.title in brackets else next(reversed(brackets), None)

    @cached_property
    def entries(self) -> dict[int, Member]:
        """By player, in the season's seeding."""
        rows = Entry.objects.filter(season=self.season).by_seed().values_list(*_OF_ENTRY)
        entries = {row[0]: Member(*row) for row in rows}
        self.members |= entries
        return entries

    def fed_from(self, number: int) -> list[Stage]:
        return [stage for stage in self.rows if number in stage.rules.fed_by]

    def forget(self, stage: Stage) -> None:
        """Call it after changing the stage's slots or matches."""
        self._slots.pop(stage.number, None)
        self.forget_matches(stage)

    def forget_matches(self, stage: Stage) -> None:
        for held in (self._progress, self._matches, self._in_play):
            held.pop(stage.number, None)

    def matches(self, stage: Stage) -> list[StoredMatch]:
        if stage.number not in self._matches:
            columns = (
                *_OF_FIXTURE,
                *(f"match__{name}" for name in _OF_MATCH),
                "match__rules__periods",
            )
            rows, of_teams = stage.fixtures.values_list(*columns), bool(self.season.team_games)
            self._matches[stage.number] = [_stored_match(row, of_teams) for row in rows]
        return self._matches[stage.number]

    def has_begun(self, stage: Stage) -> bool:
        """A bracket has not begun for finals from a file, which are in none of its ties."""
        any_match = stage.is_table or stage.rules.format == RECORDED.key
        return any(
            each.has_begun and (any_match or each.meeting.tie) for each in self.matches(stage)
        )

    def is_drawn(self, stage: Stage) -> bool:
        if stage.is_whole_table:
            # A league sends nobody on until it has a match, but a tournament's table may lose all.
            scheduled = bool(self.season.legs) and not stage.rules.open_ended
            return (
                scheduled
                or self.as_it_stands
                or any(each.meeting.active for each in self.matches(stage))
            )
        return stage.drawn or stage.rules.format == RECORDED.key

    def slots(self, stage: Stage) -> list[Slot]:
        """Best seed first; in a league's one table, by name."""
        if stage.number not in self._slots:
            self._slots[stage.number] = self._read_slots(stage)
        return self._slots[stage.number]

    def progress(self, stage: Stage) -> Progress:
        if stage.number not in self._progress:
            self._progress[stage.number] = self._read_progress(stage)
        return self._progress[stage.number]

    def format_of(self, stage: Stage) -> Format:
        """Its own, unless a results file has brought in a final that the bracket lacks."""
        own = FORMATS[stage.rules.format]
        if not stage.is_table and any(
            each.meeting.decides == "title" for each in self.matches(stage)
        ):
            progress = self.progress(stage)
            if RECORDED.is_finished(progress) and not (stage.drawn and own.is_finished(progress)):
                return RECORDED
        return own

    def field(self, stage: Stage, *, begun: bool = False) -> Field:
        """Who enters `stage`, by the results so far."""
        rules = stage.rules
        if not self.as_it_stands and self._lacks_results(rules):
            return Field(waiting_for="results")
        if rules.sources is None and stage.number > 1 and not self.is_drawn(self[1]):
            return Field(waiting_for="draw")

        def held(earlier: int) -> Mapping[int, int]:
            origins = ((slot.player, slot.origin) for slot in self.slots(stage))
            return {player: at.position for player, at in origins if at and at.stage == earlier}

        field = field_of(
            rules,
            {player: name_key(entry.club) for player, entry in self.entries.items()},
            [player for player, entry in self.entries.items() if not entry.withdrawn],
            lambda number: self.progress(self[number]) if self.is_drawn(self[number]) else None,
            held if begun else None,
        )
        # A league's finals wait until the league has players enough to fill them.
        is_short = rules.keep_draw and rules.fed_by and None in field.entrants
        return Field(waiting_for="draw") if is_short else field

    def groups_in_play(self, stage: Stage) -> set[str]:
        """The groups with a match that has yet to count, in one small query."""
        if stage.number not in self._in_play:
            left = stage.fixtures.active().exclude(match__status="finished", confirmed=True)
            names = left.order_by().values_list("group", flat=True).distinct()
            self._in_play[stage.number] = {name or group_name(0) for name in names}
        return self._in_play[stage.number]

    def _lacks_results(self, rules: StageRules) -> bool:
        """The usual answer while groups are being played, found without reading their tables."""
        for earlier in (self[number] for number in rules.fed_by if self[number].is_table):
            asked = {each.group for each in rules.sources or () if each.stage == earlier.number}
            in_play = self.groups_in_play(earlier)
            if in_play and (None in asked or in_play & asked):
                return True
        return False

    def _read_slots(self, stage: Stage) -> list[Slot]:
        if stage.is_whole_table:
            seeded = enumerate(self.entries.values(), start=1)
            slots = [Slot(each.player, seed, seed, group_name(0)) for seed, each in seeded]
            slots.sort(key=lambda slot: name_key(self.members[slot.player].name))
        else:
            own = ("seed", "line", "group", "from_stage", "from_group", "from_position")
            slots = []
            for row in stage.slots.values_list(*own, *(f"entry__{name}" for name in _OF_ENTRY)):
                member, origin = Member(*row[6:]), Origin(*row[3:6]) if row[3] else None
                self.members[member.player] = member
                slots.append(
                    Slot(member.player, row[0], row[1], row[2], origin, name_key(member.club))
                )
        if stage.is_table:
            return [slot for slot in slots if not self._is_wiped(slot.player, stage)]
        return slots

    def _is_wiped(self, player: int, stage: Stage) -> bool:
        member = self.members[player]
        return member.withdrawn == Entry.Withdrawal.WIPE and member.has_left(stage.number)

    def _read_progress(self, stage: Stage) -> Progress:
        rules, season, slots = stage.rules, self.season, self.slots(stage)
        members = [self.members[slot.player] for slot in slots]
        progress = Progress(
            stage.number,
            rules,
            table_rules(season, rules),
            slots,
            [each.meeting for each in self.matches(stage)],
            legs=legs_of(season, stage),
            lines=stage.lines,
            rounds_paired=stage.rounds_paired,
            withdrawn={each.player for each in members if each.withdrawn},
            passed_over={each.player for each in members if each.has_left(stage.number)},
        )
        if not stage.is_table:
            return progress
        adjustments: Counter[int] = Counter()
        rulings = season.adjustments.filter(stage=stage.number)
        for player, change in rulings.values_list("player", "points"):
            adjustments[player] += change
        deciders = season.deciders.filter(stage=stage.number).values_list("players", flat=True)
        byes = (
            stage.byes.values_list("entry__player", "round", "worth") if stage.rounds_paired else ()
        )
        progress = replace(
            progress,
            adjustments=dict(adjustments),
            deciders=list(deciders),
            byes=[Bye(*row) for row in byes],
        )
        return as_if_ended(progress) if self.as_it_stands else progress


def as_if_ended(progress: Progress) -> Progress:
    meetings = [each._replace(active=each.result is not None) for each in progress.meetings]
    return replace(progress, meetings=meetings, ended=True)


def legs_of(season: Season, stage: Stage) -> int:
    """A league's schedule is kept with its season. A bracket has one leg unless it is given two."""
    if stage.is_whole_table and season.legs:
        return season.legs
    return stage.rules.legs or (stage.rules.format == "round_robin" and season.legs) or 1


def table_rules(season: Season, stage: StageRules) -> TableRules:
    def chosen(name: str) -> Any:
        own = getattr(stage, name)
        return getattr(season, name) if own is None else own

    bye_score = chosen("bye_score")
    return TableRules(
        points=Points(**season.points | (stage.points or {})),
        tiebreaks=tuple(chosen("tiebreaks")),
        margin_cap=chosen("margin_cap"),
        points_per_game=season.points_per_game,
        forfeit_score=(season.team_games or season.forfeit_score, 0),
        team_games=season.team_games,
        forfeit_goals=(season.team_games or 0) * season.forfeit_score,
        cap_to_nil=chosen("cap_to_nil"),
        head_to_head_again=chosen("head_to_head_again"),
        bye_score=(bye_score[0], bye_score[1]) if bye_score else None,
    )


def _stored_match(row: tuple[Any, ...], of_teams: bool) -> StoredMatch:
    round_, tie, leg, label, decides, state, confirmed, settled_by = row[: len(_OF_FIXTURE)]
    match, home, away, status, period, score, forfeit, shootout, at, periods = row[
        len(_OF_FIXTURE) :
    ]
    active, result = state in Fixture.ACTIVE, None
    if active and confirmed and status == "finished":
        points = (score["home"]["points"], score["away"]["points"]) if score else (0, 0)
        won_shootout = max(shootout, key=shootout.get) if shootout else None
        goals = (score["home"]["goals"], score["away"]["goals"]) if score and of_teams else (0, 0)
        result = Result(home, away, points[0], points[1], forfeit, won_shootout, goals)
    day = at.toordinal() if at else 0
    meeting = Meeting(match, home, away, round_, tie, leg, active, result, label, decides, day)
    given_away = bool(settled_by and forfeit)
    shown = None if forfeit else score
    return StoredMatch(meeting, status, confirmed, given_away, period, periods, shown, shootout)
