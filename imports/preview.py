"""What the preview page shows: the file as it was read, and the tables that it would give."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from msgspec import structs

from basics.sides import SIDES
from competition.formats import TABLES
from competition.records import Bye, Result
from competition.stage import Meeting, Progress, Slot, StageRules
from games.game import AnyGame
from imports.people import Person
from imports.planning import Plan
from imports.reading.setup import Byes, Draw, StageItem
from imports.stages import groups_in
from imports.steps import Step
from leagues.models import Season
from leagues.stages.loading import Stages, table_rules

_ACTIONS = {
    "add": ("New", "good"),
    "fill": ("Fills a fixture", "good"),
    "correct": ("Corrects", "warn"),
    "reschedule": ("Moved", "info"),
    "unchanged": ("Already there", ""),
    "leave_out": ("Left out", ""),
}


@dataclass(frozen=True)
class ShownMatch:
    home: str
    score: str
    away: str
    details: list[str]
    badge: str
    tone: str


@dataclass
class ShownLine:
    """One line of the file, and what was made of it."""

    number: int
    sheet: str | None
    text: str
    matches: list[ShownMatch] = field(default_factory=list)
    passed_as: str = ""
    open: bool = False


@dataclass(frozen=True)
class ShownTable:
    """Each row is a name and its `competition.ranking.TableLine`."""

    title: str
    rows: list[tuple[str, object]]


def lines_as_read(plan: Plan, game: AnyGame) -> list[ShownLine]:
    reading = plan.reading
    lines = {
        (line.sheet, line.number): ShownLine(
            line.number,
            line.sheet,
            " · ".join(line.texts)[:200] if line.split_by == "workbook" else line.text[:200],
        )
        for line in reading.lines
    }
    for step in plan.steps:
        lines[step.row.sheet, step.row.line].matches.append(_shown(step, game))
    for skipped in reading.ledger.skipped:
        if line := lines.get((skipped.sheet, skipped.line)):
            line.passed_as = "the header" if skipped.reason == "header" else skipped.reason
    for problem in plan.problems:
        for number in problem.lines or [problem.line]:
            if line := lines.get((problem.sheet, number)):
                line.open = True
    return list(lines.values())


def _shown(step: Step, game: AnyGame) -> ShownMatch:
    row = step.row
    score = " – ".join(game.write_score(row.score[side]) for side in SIDES) if row.score else ""
    details = [
        row.shootout and f"Shoot-out {row.shootout[0]}–{row.shootout[1]}",
        row.status not in ("played", "scheduled") and row.status.replace("_", " ").capitalize(),
        row.day
        and f"{row.day.day} {row.day:%b %Y}" + (f", {row.clock:%H:%M}" if row.clock else ""),
        row.group and f"Group {row.group}",
        row.round and f"Round {row.round}",
        row.finals and f"{row.finals} (not in the table)",
    ]
    said = [each for each in details if isinstance(each, str)]
    return ShownMatch(step.home.name, score, step.away.name, said, *_ACTIONS[step.action])


def tables_after(season: Season, plan: Plan) -> list[ShownTable]:
    """The tables that the file touches, as they would stand once it is in."""
    stages = Stages(season)
    names = {player: entry.name for player, entry in stages.entries.items()}
    ids: dict[Person, int] = {}
    for person in plan.people:
        ids[person] = person.player.id if person.player else -len(ids) - 1
        names[ids[person]] = person.name
    by_stage: defaultdict[int, list[Step]] = defaultdict(list)
    for step in plan.steps:
        if step.action != "leave_out" and not step.row.finals:
            by_stage[step.fixture.stage_number if step.fixture else step.row.stage or 1].append(
                step
            )
    shown = []
    for number, steps in sorted(by_stage.items()):
        progress = _with_steps(_stage_before(stages, number, plan, ids), steps, plan, ids)
        if any(meeting.result for meeting in progress.meetings):
            tables = TABLES[progress.rules.format].tables(progress)
            for group, rows in tables.items():
                title = [f"Stage {number}"] * (len(by_stage) > 1) + [f"Group {group}"] * (
                    len(tables) > 1
                )
                shown.append(
                    ShownTable(", ".join(title), [(names[row.player], row.line()) for row in rows])
                )
    return shown


def _stage_before(stages: Stages, number: int, plan: Plan, ids: dict[Person, int]) -> Progress:
    """The stage as the season has it, or as an export would give it, without the file's matches."""
    setup, rules = plan.reading.setup, StageRules(format="round_robin")
    if plan.restores and number <= len(items := setup.of(StageItem)):
        rules = items[number - 1].rules if items[number - 1].rules.format in TABLES else rules
        players = [0, *(ids[person] for person in plan.restores)]
        drawn = (slot for draw in setup.of(Draw) if draw.stage == number for slot in draw.slots)
        slots = [Slot(players[slot[0]], *slot[1:4]) for slot in drawn]
        byes = [
            Bye(players[b[0]], *b[1:])
            for each in setup.of(Byes)
            if each.stage == number
            for b in each.byes
        ]
        paired = items[number - 1].rounds_paired
        return Progress(
            number, rules, table_rules(stages.season, rules), slots, byes=byes, rounds_paired=paired
        )
    if number <= len(stages.rows) and stages[number].is_table:
        progress = stages.progress(stages[number])
        regrouped = number in groups_in(plan.steps) and not stages.is_drawn(stages[number])
        return replace(progress, slots=()) if regrouped else progress
    return Progress(number, rules, table_rules(stages.season, rules), ())


def _with_steps(
    progress: Progress, steps: list[Step], plan: Plan, ids: dict[Person, int]
) -> Progress:
    slots = {slot.player: slot for slot in progress.slots}
    voided = {fixture.match_id for fixture in plan.voids}
    meetings = {meeting.id: meeting for meeting in progress.meetings if meeting.id not in voided}
    for at, step in enumerate(steps):
        home, away = ids[step.home], ids[step.away]
        group = next((slots[p].group for p in (home, away) if p in slots), step.row.group or "A")
        for player in (home, away):
            slots.setdefault(player, Slot(player, 0, 0, group))
        if step.records or not step.fixture:
            forfeit = step.result if isinstance(step.result, str) else None
            result = (
                Result(home, away, *(step.row.points or (0, 0)), forfeit) if step.records else None
            )
            if result and step.row.shootout:
                result = result._replace(shootout=step.row.winner)
            key = step.fixture.match_id if step.fixture else -at - 1
            meetings[key] = Meeting(key, home, away, step.row.round, result=result)
    adjustments, deciders = Counter(progress.adjustments), list(progress.deciders)
    for ruling in (each for each in plan.rulings if each.stage == progress.number):
        if ruling.points is None:
            deciders.append([ids[person] for person in ruling.people])
        else:
            adjustments[ids[ruling.people[0]]] += ruling.points
    return replace(
        progress,
        rules=structs.replace(progress.rules, groups=len({slot.group for slot in slots.values()})),
        slots=list(slots.values()),
        meetings=list(meetings.values()),
        adjustments=adjustments,
        deciders=deciders,
    )
