"""Hockey's plays: what each figure did, and what to ask of it."""

from basics.sides import OPPONENT, Side
from games.events import type_of
from games.game import PlayedMatch
from games.hockey import expected_goals, pitch
from games.hockey.actions import Action, origin_of, steps_and_actions
from games.hockey.events import (
    FOUL_KINDS,
    RESTARTS,
    AtTheBall,
    Bully,
    Clear,
    Foul,
    KeeperOwnGoal,
    Onside,
)
from games.hockey.pitch import Point
from games.hockey.rules import HANDLERS
from games.hockey.shots import shot_bin
from games.plays import COUNT, Cell, Column, Measure, PlayRow, Question, in_words
from games.state import Step
from games.tally import Tally

# A goal that the opponent's own goal or hand save gave. It follows that play, with the same `seq`.
AWARDED = "awarded_goal"
SQUARE_YARDS = 10
# Each square's name and its middle. A1 is at x = 0, y = 0, and J6 at the far corner.
SQUARES = {
    f"{letter}{row + 1}": ((column + 0.5) * SQUARE_YARDS, (row + 0.5) * SQUARE_YARDS)
    for column, letter in enumerate("ABCDEFGHIJ")
    for row in range(6)
}
_TYPES = {kind: type_of(kind) for kind in HANDLERS}
_SQUARE_NAMES = tuple(SQUARES)
_ZONES = ("own_circle", "own_25", "own_half", "their_half", "their_25", "their_circle")
_OUTCOMES = (
    *("goal", "hit", "miss", "intercepted", "saved"),
    *("side_line", "goal_line", "disallowed", "foul"),
)
_BINS = {name: expected_goals.bin_in_words(name) for name in expected_goals.BINS}

COLUMNS = (
    Column("figure", "Figure", "integer"),
    Column("x", "Yards up the pitch", "number"),
    Column("y", "Yards across the pitch", "number"),
    Column("zone", "Zone", "text", in_words(_ZONES)),
    Column("square", "Square of the pitch", "text", {name: name for name in SQUARES}),
    Column("kind", "Kind of restart or foul", "text", in_words((*RESTARTS, *FOUL_KINDS))),
    Column("to_x", "To, up the pitch", "number"),
    Column("to_y", "To, across the pitch", "number"),
    Column("outcome", "Outcome", "text", in_words(_OUTCOMES)),
    Column("origin", "How the move began", "text", in_words(("open_play", *RESTARTS))),
    Column("hit", "Hit", "flag"),
    Column("loss", "Loss", "flag"),
    Column("shot", "Shot", "flag"),
    Column("shot_bin", "Kind of shot", "text", _BINS),
    Column("xg", "Expected goals", "number", learnt_from="shot_bin"),
)
_STORED = len(COLUMNS) - 1

# A match at `key` detail leaves out the ordinary flicks, so its rates would mislead.
_EVERY_FLICK = {"type": ("flick", "restart"), "detail": ("full",)}
MEASURES = (
    Measure(
        key="conversion",
        label="Shot conversion",
        meaning="The share of shots that scored.",
        sample=("shot", "shots"),
        among={"shot": (True,)},
        share={"outcome": ("goal",)},
    ),
    Measure(
        key="on_target",
        label="Shots on target",
        meaning="The share of shots that scored or were saved.",
        sample=("shot", "shots"),
        among={"shot": (True,)},
        share={"outcome": ("goal", "saved")},
    ),
    Measure(
        key="xg",
        label="Expected goals per shot",
        meaning="A shot's chance of scoring, from its distance, its angle and its restart.",
        sample=("shot", "shots"),
        mean="xg",
    ),
    Measure(
        key="hit_rate",
        label="Hit rate",
        meaning="The share of flicks that kept the ball in play, or scored.",
        sample=("flick", "flicks"),
        among=_EVERY_FLICK,
        share={"hit": (True,)},
    ),
    Measure(
        key="lost",
        label="Ball lost",
        meaning="The share of flicks that gave the other side the ball or a restart.",
        sample=("flick", "flicks"),
        among=_EVERY_FLICK,
        share={"loss": (True,)},
    ),
    Measure(
        key="goals",
        label="Number of goals",
        meaning="Goals in recorded play, with those that the opponent gave away.",
        sample=("goal", "goals"),
        among={"points": (1,)},
    ),
    COUNT,
)

QUESTIONS = (
    Question("Who makes the most of a shot?", "conversion", "player"),
    Question("Is flicking worse when trailing late on?", "hit_rate", "state", last_period=True),
    Question("Where is the ball lost?", "lost", "zone"),
    Question("Which restarts make chances?", "xg", "origin"),
)


def plays(replay: PlayedMatch) -> list[PlayRow]:
    """A flick that a foul voided is left out, as are the toss, rulings and playing on."""
    steps, actions = steps_and_actions(replay)
    standing = {id(action.step): action for action in actions}
    found = []
    for step in steps:
        event = step.event
        if action := standing.get(id(step)):
            found.append(_of_action(action))
            if isinstance(event, Foul) and event.kind == "hand_save" and event.deliberate:
                found.append(_row(step, OPPONENT[event.by], kind=AWARDED))
        elif isinstance(event, KeeperOwnGoal):
            found += [_row(step, event.by), _row(step, OPPONENT[event.by], kind=AWARDED)]
        elif isinstance(event, Bully):
            found.append(_row(step, event.half))
        elif isinstance(event, Onside):
            found.append(_row(step, step.before.play.possession, event.figure))
        elif isinstance(event, Clear):
            found.append(_row(step, event.side, event.figure))
    return found


def learnt_values(club: Tally) -> dict[str, dict[str, float]]:
    return {"xg": expected_goals.chances(set(_BINS), club)}


def _row(step: Step, side: Side, figure: int | None = None, kind: str = "") -> PlayRow:
    cells = (figure, *(None,) * (_STORED - 1))
    return PlayRow(step, side, kind or type_of(step.event), int(kind == AWARDED), cells)


def _of_action(action: Action) -> PlayRow:
    event, side, counts = action.step.event, action.side, action.counts
    cells = (action.figure, *_place(side, action.place), getattr(event, "kind", None))
    if isinstance(event, AtTheBall):
        shot = "shots" in counts
        cells += (
            *(pitch.as_seen_by(side, event.to) if event.to else (None, None)),
            _outcome(event, counts),
            origin_of(action) or "open_play",
            "hits" in counts,
            "losses" in counts,
            shot,
            shot_bin(action) if shot else None,
        )
    cells += (None,) * (_STORED - len(cells))
    return PlayRow(action.step, side, _TYPES[type(event)], int("goals" in counts), cells)


def _outcome(event: AtTheBall, counts: frozenset[str]) -> str:
    if "fouls" in counts:
        return "foul"
    return "disallowed" if "disallowed_goals" in counts else event.outcome


def _place(side: Side, place: Point | None) -> tuple[Cell, ...]:
    """x, y, zone and square, with the pitch turned so that `side` attacks x = 100."""
    if place is None:
        return (None,) * 4
    x, y = seen = pitch.as_seen_by(side, place)
    owner: Side = "home" if x < pitch.CENTRE[0] else "away"
    depth = 2 if not pitch.in_25(seen, owner) else 0 if pitch.in_circle(seen, owner) else 1
    square = min(int(x) // SQUARE_YARDS, 9) * 6 + min(int(y) // SQUARE_YARDS, 5)
    return x, y, _ZONES[depth if owner == "home" else -1 - depth], _SQUARE_NAMES[square]
