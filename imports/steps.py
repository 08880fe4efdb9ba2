"""What one row of a file does to its match."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args
from zoneinfo import ZoneInfo

from basics.sides import SIDES
from imports.matching import Meeting, Result, Said
from imports.people import Person
from imports.reading.drafts import Row
from imports.reading.setup import Place
from imports.resending import Held
from leagues.models import Entry, Fixture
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
# Titles and placings know the rounds of finals by these words.
_IN_ENGLISH = {"semi_final": "semi-final", "quarter_final": "quarter-final"}


@dataclass
class Step:
    """`changes` are the fixture's new fields. `turned`: the row has its home player away.

    `redated` gives a held result the row's date. `overtaken`: it was corrected in Flickroll since.
    """

    row: Row
    home: Person
    away: Person
    starts: When | None
    action: Action = "add"
    fixture: Fixture | None = None
    turned: bool = False
    changes: dict[str, Any] = field(default_factory=dict)
    redated: bool = False
    overtaken: bool = False
    # Where an export had it.
    exported: Place | None = None
    # The fixture to make if it has none: see `imports.saving.prepare`.
    blank: Fixture | None = None

    @property
    def result(self) -> Result | None:
        return _FORFEITS.get(self.row.status) or self.row.points

    @property
    def records(self) -> bool:
        """Whether the row's result is to be recorded."""
        return self.result is not None and self.action in ("add", "fill", "correct")

    @property
    def state(self) -> State:
        """That of a fixture made for the row."""
        return _STATES.get(self.row.status, State.PLANNED)

    @property
    def said(self) -> Said:
        row, meeting = self.row, Meeting(0, 1, result=self.result)
        shootout = row.shootout[::-1] if row.shootout and self.turned else row.shootout
        result = (meeting.turned() if self.turned else meeting).result
        clock = row.clock.isoformat() if row.clock else ""
        return Said(result, row.round, row.day, bool(row.finals), clock, row.status, shootout)

    @property
    def place(self) -> dict[str, Any]:
        """The fields that make a fixture a league match or one of the finals."""
        row = self.row
        label, english = row.finals or "", _IN_ENGLISH.get(row.tie or "", "")
        for word in (english, "plate" * row.plate):
            label += f" ({word})" * (word[:4] not in label.lower() and label[1:2] != "F")
        decides = {"final": "title", "third_place": "third"}.get(row.tie or "", "")
        return {
            "stage": Fixture.Stage.FINALS if row.finals else Fixture.Stage.REGULAR,
            "label": (row.finals or "") if self.exported else label,
            "decides": self.exported.decides if self.exported else "" if row.plate else decides,
            "round": row.round,
        }


def decide(step: Step, fixture: Fixture, held: Held, zone: ZoneInfo, *, mended: bool) -> None:
    """Sets the step's action. `mended` says that the row has changed since its last file.

    A line without a result never takes one away, and never brings back a cancelled match.
    """
    said, match, before, step.action = step.said, held.meeting, held.said, "unchanged"
    if match.result:
        if said.result:
            _decide_result(step, fixture, held, zone, mended=mended)
        return
    if match.called_off or (said == before and not said.result):
        return
    wanted: dict[str, Any] = {"round": step.row.round or fixture.round}
    if said.result:
        step.action = "fill"
        wanted |= {"state": State.PLANNED, "starts": fixture.starts or step.starts}
    elif fixture.match.status == "scheduled":
        if step.starts and (said.day != match.day or step.row.clock):
            wanted["starts"] = step.starts
        # As on the schedule page, only a new date puts a postponed match back on.
        moved = wanted.get("starts", fixture.starts) != fixture.starts
        wanted["state"] = _STATES.get(step.row.status, State.PLANNED if moved else fixture.state)
    step.changes = {name: new for name, new in wanted.items() if new != getattr(fixture, name)}
    if step.changes and not said.result:
        step.action = "reschedule"


def _decide_result(
    step: Step, fixture: Fixture, held: Held, zone: ZoneInfo, *, mended: bool
) -> None:
    said, match, before = step.said, held.meeting, held.said
    played, shootout = fixture.match.played, fixture.match.shootout
    shots = shootout and (shootout["home"], shootout["away"])
    if said.result != match.result or (said.shootout and said.shootout != shots):
        same = before and (before.result, before.shootout) == (said.result, said.shootout)
        step.action, step.overtaken = "correct", bool(same) or (step.overtaken and not before)
    if match.called_off:
        return
    moved = before.day != said.day if before else mended
    retimed = before and before.clock and said.clock and before.clock != said.clock
    step.redated = bool(
        said.day and played and ((moved and said.day != played.day(zone)) or retimed)
    )
    replaced = (before.round, before.finals) != (said.round, said.finals) if before else mended
    if (
        replaced
        and not (fixture.tie or fixture.group)
        and (said.round or said.finals != match.finals)
    ):
        step.changes = {
            name: new for name, new in step.place.items() if new != getattr(fixture, name)
        }
        if "stage" in step.changes:
            step.changes["stage_number"] = 1
    if step.action == "unchanged" and (step.redated or step.changes):
        step.action = "reschedule"


def obstacle(step: Step, *, correct: bool) -> str | None:
    """Why the step cannot be taken, if it cannot."""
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
    if step.action == "fill" and step.fixture.match.status == "live":
        return "This match is being scored. Finish it, or enter its result on its own page."
    if step.changes.get("state") == State.CANCELLED and step.fixture.tie:
        return "The finals need this match, so it cannot be cancelled."
    if step.action == "correct" and not correct:
        return (
            f"The season has this match as {written_result(step.fixture)}. Choose to correct it "
            "from the file; or, if these are two matches, put both in the file."
        )
    return None


def written_result(fixture: Fixture) -> str:
    match = fixture.match
    if match.forfeit or not match.score:
        return "a forfeit"
    score = " - ".join(match.rulebook.write_score(match.score[side]) for side in SIDES)
    shots = match.shootout
    return f"{score} (shoot-out {shots['home']}-{shots['away']})" if shots else score
