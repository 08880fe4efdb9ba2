"""A match as a flat list of what each figure did, from which the statistics are drawn."""

from functools import lru_cache

from msgspec import Struct

from basics.sides import OPPONENT, Side
from games.game import PlayedMatch
from games.hockey.box import unpack
from games.hockey.events import AtTheBall, Block, Foul, Offside, PlayOn, Restart
from games.hockey.pitch import Point
from games.hockey.position import Position
from games.hockey.rules import HANDLERS
from games.packed import Box
from games.state import Step


class Action(Struct, frozen=True):
    """A flick, block, off-side or foul. `counts` are the side's counters that it raised."""

    step: Step
    side: Side
    figure: int | None
    place: Point | None
    counts: frozenset[str]


@lru_cache(maxsize=2)
def steps_and_actions(replay: PlayedMatch) -> tuple[list[Step], list[Action]]:
    """Worked out once for a match's tally, shots and plays. None of them may change the lists."""
    steps = replay.steps()
    return steps, actions(steps)


def actions(steps: list[Step]) -> list[Action]:
    """Everything that the box score counts by figure. A voided flick is not among it."""
    found: list[Action] = []
    voided: Action | None = None
    for step in steps:
        event = step.event
        if type(event) not in HANDLERS:
            continue
        if isinstance(event, PlayOn) and voided:
            found.insert(len(found) - 1, voided)
        voided = found.pop() if isinstance(event, Foul) and event.voids else None
        if isinstance(event, Foul):
            place = step.after.play.place
            found.append(Action(step, event.by, event.figure, place, frozenset({"fouls"})))
        elif isinstance(event, AtTheBall | Block | Offside):
            found.append(action_of(step, event))
    return found


def action_of(step: Step, event: AtTheBall | Block | Offside) -> Action:
    before, after = step.before.play, step.after.play
    if isinstance(event, Block):
        side, place = OPPONENT[before.possession], None
    else:
        side = event.side or before.possession
        place = event.at if isinstance(event, Offside) else after.place
    return Action(step, side, event.figure, place, _raised(after.box - before.box, side))


def origin_of(action: Action) -> str | None:
    """The restart that began the move which this flick is part of."""
    event = action.step.event
    before: Position = action.step.before.play
    if isinstance(event, Restart):
        return event.kind
    return before.origin if before.possession == action.side else None


@lru_cache(maxsize=1024)
def _raised(gained: Box, side: Side) -> frozenset[str]:
    return frozenset(key for key, value in unpack(gained)[side].items() if value)
