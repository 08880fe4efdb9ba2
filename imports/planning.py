"""What importing a file would do to a season, line by line. Nothing is written here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, get_args
from zoneinfo import ZoneInfo

from basics.sides import SIDES, Pair
from imports.matching import Meeting, Result, pair_up
from imports.parser import Problem, Reading
from imports.people import NearMiss, People, Person
from imports.rows import Row
from leagues.models import Entry, Fixture, Season
from matches.when import When

Action = Literal["add", "fill", "correct", "reschedule", "unchanged", "leave_out"]
ACTIONS: tuple[Action, ...] = get_args(Action)

State = Fixture.State

_FORFEITS: dict[str, Result] = {
    "home_forfeit": "home",
    "away_forfeit": "away",
    "double_forfeit": "both",
}
_STATES = {"postponed": State.POSTPONED, "cancelled": State.CANCELLED}


@dataclass
class Step:
    """`changes` are the fixture's new fields. `turned`: the row has its home player away."""

    row: Row
    home: Person
    away: Person
    starts: When | None
    action: Action = "add"
    fixture: Fixture | None = None
    turned: bool = False
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def result(self) -> Result | None:
        return _result(self.row.score, _FORFEITS.get(self.row.status))


@dataclass
class Plan:
    reading: Reading
    steps: list[Step]
    near_misses: list[NearMiss]
    problems: list[Problem]
    # Some lines disagree with results that the season holds, and could correct them.
    disagrees: bool = False

    @property
    def counts(self) -> dict[Action, int]:
        counted = Counter(step.action for step in self.steps)
        return {action: counted[action] for action in ACTIONS}

    @property
    def changing(self) -> list[Step]:
        return [step for step in self.steps if step.action not in ("unchanged", "leave_out")]

    @property
    def people(self) -> list[Person]:
        steps = (step for step in self.steps if step.action != "leave_out")
        return list(dict.fromkeys(person for step in steps for person in (step.home, step.away)))


def plan_import(
    season: Season, reading: Reading, names: Mapping[str, str], *, correct: bool
) -> Plan:
    people = People(season, reading.rows, names if reading.rows else {})
    zone = season.league.club.zone
    steps = [
        Step(row, people[row.home], people[row.away], _when(row, zone)) for row in reading.rows
    ]
    fixtures = list(season.fixtures.select_related("match").order_by("round", "id"))
    rows = [_row_meeting(step, zone) for step in steps]
    matches = [_fixture_meeting(fixture, zone) for fixture in fixtures]
    pairs = pair_up(rows, matches)

    plan = Plan(reading, steps, people.near_misses, list(reading.problems))
    for index, step in enumerate(steps):
        if pairing := pairs.get(index):
            step.fixture, step.turned = fixtures[pairing.match], pairing.turned
            row = rows[index].turned() if step.turned else rows[index]
            _decide(step, step.fixture, row, matches[pairing.match])
        elif step.row.status == "cancelled":
            step.action = "leave_out"
        plan.disagrees |= step.action == "correct"
        if obstacle := _obstacle(step, correct=correct):
            plan.problems.append(Problem(step.row.line, obstacle))
    if steps and not plan.people:
        plan.problems.append(Problem(steps[0].row.line, "Every match in the file was cancelled."))
    plan.problems.sort(key=lambda problem: problem.line)
    return plan


def _when(row: Row, zone: ZoneInfo) -> When | None:
    if row.day is None:
        return None
    return When.of(datetime.combine(row.day, row.clock) if row.clock else row.day, zone)


def _day(when: When | None, zone: ZoneInfo) -> date | None:
    return when.day(zone) if when else None


def _result(score: Pair[Any] | Mapping[str, Any] | None, forfeit: Any) -> Result | None:
    return forfeit or (score and (score["home"]["points"], score["away"]["points"])) or None


def _row_meeting(step: Step, zone: ZoneInfo) -> Meeting:
    home, away = (each.player.id if each.player else each for each in (step.home, step.away))
    row = step.row
    return Meeting(home, away, bool(row.finals), step.result, row.round, _day(step.starts, zone))


def _fixture_meeting(fixture: Fixture, zone: ZoneInfo) -> Meeting:
    match = fixture.match
    return Meeting(
        match.home_id,
        match.away_id,
        fixture.stage == Fixture.Stage.FINALS,
        _result(match.score, match.forfeit) if match.status == "finished" else None,
        fixture.round,
        _day(fixture.starts, zone),
        _day(When(match.assumed_at) if match.assumed_at else match.played, zone),
        called_off=fixture.state in (State.CANCELLED, State.VOID),
    )


def _decide(step: Step, fixture: Fixture, row: Meeting, match: Meeting) -> None:
    """A line without a result never takes one away, and never brings back a cancelled match."""
    step.action = "unchanged"
    if row.result and match.result and row.result != match.result:
        step.action = "correct"
    if match.result or match.called_off:
        return
    wanted: dict[str, Any] = {"round": step.row.round or fixture.round}
    if row.result:
        step.action = "fill"
        wanted |= {"state": State.PLANNED, "starts": fixture.starts or step.starts}
    elif fixture.match.status == "scheduled":
        if row.day and (row.day != match.day or step.row.clock):
            wanted["starts"] = step.starts
        # As on the schedule page, only a new date puts a postponed match back on.
        moved = wanted.get("starts", fixture.starts) != fixture.starts
        wanted["state"] = _STATES.get(step.row.status, State.PLANNED if moved else fixture.state)
    step.changes = {name: new for name, new in wanted.items() if new != getattr(fixture, name)}
    if step.changes and not row.result:
        step.action = "reschedule"


def _obstacle(step: Step, *, correct: bool) -> str | None:
    if step.home is step.away:
        return f"{step.home.name} is on both sides."
    if step.action in ("unchanged", "leave_out"):
        return None
    for person in (step.home, step.away):
        left = person.entry and person.entry.withdrawn
        if left == Entry.Withdrawal.WIPE or (left and not step.result):
            return f"{person.name} has withdrawn from this season. Reinstate them first."
    if step.fixture is None:
        return None
    match = step.fixture.match
    if step.action == "fill" and match.status == "live":
        return "This match is being scored. Finish it, or enter its result on its own page."
    if step.changes.get("state") == State.CANCELLED and step.fixture and step.fixture.tie:
        return "The finals need this match, so it cannot be cancelled."
    if step.action == "correct" and not correct:
        held = "a forfeit"
        if match.score and not match.forfeit:
            held = " - ".join(match.rulebook.write_score(match.score[side]) for side in SIDES)
        return (
            f"The season has this match as {held}. Choose to correct it from the file; or, if "
            "these are two matches, put both in the file."
        )
    return None
