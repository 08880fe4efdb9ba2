"""What importing a file would do to a season, line by line. Nothing is written here."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache, partial
from zoneinfo import ZoneInfo

import msgspec

from basics.refusal import Unreadable
from competition.formats import TABLES
from games import events
from imports.files.sheet import Line, quote
from imports.matching import Meeting, Result, Said
from imports.models import ImportedLine
from imports.parser import Reading
from imports.people import People, Person, Roster
from imports.reading.drafts import Row
from imports.reading.ledger import Problem, lines_named
from imports.reading.setup import StageItem
from imports.resending import Held, find_matches, left_behind, renamed
from imports.rulings import Ruling, new_rulings
from imports.stages import check_setup, groups_in, is_untouched
from imports.steps import ACTIONS, Action, Step, decide, obstacle, written_result
from leagues.models import Fixture, Season
from leagues.stages.loading import Stages
from matches.models import Match
from matches.replays import events_by_match
from matches.when import When


@dataclass
class Plan:
    """`cast` says who each name in the file is."""

    reading: Reading
    steps: list[Step]
    cast: People
    # Some lines disagree with results that the season holds, and could correct them.
    disagrees: bool = False
    rulings: list[Ruling] = field(default_factory=list)
    # The season is to get an export's stages, with these entrants.
    restores: list[Person] = field(default_factory=list)
    # Results that the file had with a wrong player, which the user has chosen to void.
    voids: list[Fixture] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        return self.reading.problems

    @property
    def counts(self) -> dict[Action, int]:
        counted = Counter(step.action for step in self.steps)
        return {action: counted[action] for action in ACTIONS}

    @property
    def changing(self) -> list[Step]:
        return [step for step in self.steps if step.action not in ("unchanged", "leave_out")]

    @property
    def changes_anything(self) -> bool:
        return bool(self.changing or self.rulings)

    @property
    def people(self) -> list[Person]:
        steps = (step for step in self.steps if step.action != "leave_out")
        playing = (person for step in steps for person in (step.home, step.away))
        ruled = (person for ruling in self.rulings for person in ruling.people)
        return list(dict.fromkeys((*self.restores, *playing, *ruled)))


def plan_import(
    season: Season, reading: Reading, names: Mapping[str, str], *, correct: bool
) -> Plan:
    """Adds its own problems and questions to the reading's."""
    planner = _Planner(season, reading, names)
    planner.find_renamed()
    plan = Plan(reading, planner.steps(), planner.people)
    rows = planner.meetings(plan.steps)
    pairs = find_matches(rows, planner.held, partial(planner.ask_if_held, plan.steps))
    for index, step in enumerate(plan.steps):
        if pairing := pairs.found.get(index):
            step.fixture, step.turned = planner.fixtures[pairing.match], pairing.turned
            held, step.overtaken = planner.held[pairing.match], index in pairs.overtaken
            decide(step, step.fixture, held, planner.zone, mended=index in pairs.mended)
        elif step.row.status == "cancelled":
            step.action = "leave_out"
        plan.disagrees |= step.action == "correct"
        if step.action == "correct" and step.overtaken and not correct:
            step.action = "reschedule" if step.redated or step.changes else "unchanged"
        if why := obstacle(step, correct=correct):
            reading.ledger.bad_lines.append(Problem(step.row.line, why, sheet=step.row.sheet))
    plan.voids = planner.ask_about_missing(plan.steps, left_behind(rows, planner.held, pairs))
    _plan_stages(season, plan)
    if kept := [s.row.line for s in plan.steps if s.overtaken and s.action != "correct"]:
        reading.ledger.note(
            f"Corrected in Flickroll since, and left as corrected: {lines_named(kept)}."
        )
    if plan.steps and not plan.people:
        line = plan.steps[0].row.line
        reading.ledger.bad_lines.append(Problem(line, "Every match in the file was cancelled."))
    return plan


def _plan_stages(season: Season, plan: Plan) -> None:
    setup, ledger, stages = plan.reading.setup, plan.reading.ledger, Stages(season)
    plan.rulings = new_rulings(season, setup, plan.cast)
    tables = {stage.number for stage in stages.rows if stage.is_table}
    if setup.of(StageItem) and is_untouched(stages):
        check_setup(setup)
        plan.restores = [plan.cast[entrant.name] for entrant in setup.entrants]
        if len(set(plan.restores)) < len(plan.restores):
            raise Unreadable("Two of the entrants in the “setup” column are the same player here.")
        tables = {n for n, item in enumerate(setup.of(StageItem), 1) if item.rules.format in TABLES}
    elif groups_in(plan.steps) and stages[1].is_whole_table and stages.is_drawn(stages[1]):
        ledger.note("The season has one table already, so the file's groups were not used.")
        for step in plan.steps:
            step.row.stage = step.row.group = None
    if missing := {ruling.stage for ruling in plan.rulings} - tables:
        message = (
            f"An adjustment or decider is for stage {min(missing)}, where this season has no table."
        )
        ledger.bad_lines.append(Problem(setup.line, message))


class _Planner:
    def __init__(self, season: Season, reading: Reading, names: Mapping[str, str]) -> None:
        self.reading, self.zone = reading, season.league.club.zone
        self.lines = {(line.sheet, line.number): line for line in reading.lines}
        self.roster = Roster(season)
        named = [name for row in reading.rows for name in (row.home, row.away)]
        named += reading.setup.names
        self.people = People(self.roster, named, names if reading.rows else {}, self.ask_if_same)
        self.fixtures = list(
            season.fixtures.select_related("match").order_by("stage_number", "round", "id")
        )
        imported = ImportedLine.objects.filter(fixture__season=season)
        said = {
            fixture: msgspec.convert(said, Said)
            for fixture, said in imported.values_list("fixture", "said")
        }
        batches = dict(imported.values_list("fixture", "batch"))
        # One that was scored tap by tap came from no file.
        corrected = [each.match for each in self.fixtures if 1 < each.match.version < 20]
        streams = cache(partial(events_by_match, corrected))
        self.held = [
            Held(
                _fixture_meeting(fixture, self.zone),
                said.get(fixture.id),
                batches.get(fixture.id),
                cache(partial(_earlier_results, fixture.match, streams)),
            )
            for fixture in self.fixtures
        ]

    def steps(self) -> list[Step]:
        people = self.people
        return [
            Step(
                row,
                people[row.home],
                people[row.away],
                _when(row, self.zone),
                exported=self.reading.setup.places.get(row.line),
            )
            for row in self.reading.rows
        ]

    def meetings(self, steps: list[Step]) -> list[Meeting]:
        return [
            Meeting(
                _key(step.home),
                _key(step.away),
                bool(step.row.finals),
                step.result,
                step.row.round,
                _day(step.starts, self.zone)
                if step.row.clock and step.row.clock.tzinfo
                else step.row.day,
            )
            for step in steps
        ]

    def find_renamed(self) -> None:
        steps = self.steps()
        people = {_key(person): person for step in steps for person in (step.home, step.away)}
        for new, old in renamed(self.meetings(steps), self.held):
            spelt = people[new]
            if person := self.roster.people.get(old if isinstance(old, int) else 0):
                why = f"{quote(spelt.name)} has the results that this season has for {person.name}."
                same = self.ask_if_same(spelt.name, person, why)
                self.people.settle(spelt.name)
                if same is not False:
                    self.people.join(spelt, person)

    def ask_if_same(self, name: str, person: Person, why: str) -> bool | None:
        rows = (
            r
            for r in self.reading.rows
            if name.casefold() in (r.home.casefold(), r.away.casefold())
        )
        row = next(rows, None)
        line = self._line(row) if row else self.reading.lines[0]
        options = {"same": f"Yes, it is {person.name}", "other": "No, it is someone else"}
        about = ("player", f"{name} {person.player and person.player.id}")
        answer = self.reading.ledger.ask(line, about, f"{why} Is it the same player?", options)
        return answer == "same" if answer else None

    def ask_if_held(
        self, steps: list[Step], row: int, match: int, *, unlikely: bool = False
    ) -> bool | None:
        step, fixture = steps[row], self.fixtures[match]
        played = fixture.match.played
        when = f", played on {played.written(self.zone)}" if played else ""
        message = (
            f"The season has {step.home.name} and {step.away.name} as {written_result(fixture)}"
            f"{when}, and the file does not. Is this line that match?"
        )
        options = {"same": "Yes, the file has been mended", "other": "No, it is another match"}
        about = ("match", f"{fixture.id} {step.said}")
        line, likely = self._line(step.row), "other" if unlikely else None
        answer = self.reading.ledger.ask(line, about, message, options, likely=likely)
        return answer == "same" if answer else None

    def ask_about_missing(self, steps: list[Step], missing: dict[int, int | None]) -> list[Fixture]:
        """Names the results that the file no longer has, and returns those to be voided."""
        ledger, voids, kept = self.reading.ledger, [], []
        options = {"replace": "Yes: void the old match", "other": "No: keep both"}
        for match, row in missing.items():
            fixture = self.fixtures[match]
            sides = (fixture.match.home_id, fixture.match.away_id)
            names = " v ".join(self.roster.people[player].name for player in sides)
            old = f"{names}, {written_result(fixture)}"
            if row is None:
                kept.append(old)
                continue
            message = f"The file had {old}, and no longer does. Does this line take its place?"
            about = ("replace", f"{fixture.id} {steps[row].said}")
            if ledger.ask(self._line(steps[row].row), about, message, options) == "replace":
                voids.append(fixture)
        if kept:
            more = f"; and {len(kept) - 5:,} more" * (len(kept) > 5)
            ledger.note(
                f"An earlier file had results that this one lacks: {'; '.join(kept[:5])}{more}. "
                "They still count. If one is wrong, void it on its own page."
            )
        return voids

    def _line(self, row: Row) -> Line:
        return self.lines[row.sheet, row.line]


def _key(person: Person) -> Hashable:
    return person.player.id if person.player else person


def _when(row: Row, zone: ZoneInfo) -> When | None:
    if row.day is None:
        return None
    return When.of(datetime.combine(row.day, row.clock) if row.clock else row.day, zone)


def _day(when: When | None, zone: ZoneInfo) -> date | None:
    return when.day(zone) if when else None


def _fixture_meeting(fixture: Fixture, zone: ZoneInfo) -> Meeting:
    match, result = fixture.match, None
    if match.status == "finished":
        score = match.score
        result = match.forfeit or (score and (score["home"]["points"], score["away"]["points"]))
    return Meeting(
        match.home_id,
        match.away_id,
        fixture.stage == Fixture.Stage.FINALS,
        result or None,  # type: ignore[arg-type]
        fixture.round,
        _day(fixture.starts, zone),
        _day(When(match.assumed_at) if match.assumed_at else match.played, zone),
        called_off=fixture.state in (Fixture.State.CANCELLED, Fixture.State.VOID),
    )


def _earlier_results(
    match: Match, streams: Callable[[], dict[int, list[events.Event]]]
) -> list[Result]:
    """The bare results in a match's stream, if that is among `streams`."""
    found: list[Result] = []
    for event in streams().get(match.id, ()):
        if isinstance(event, events.Result):
            home, away = (
                match.rulebook.settle_score(s).points for s in (event.score.home, event.score.away)
            )
            found.append((home or 0, away or 0))
        elif isinstance(event, events.Forfeit):
            found.append(event.by)
    return found
