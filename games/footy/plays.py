"""Footy's plays: each roll, reroll, nomination and score, and what to ask of them."""

from collections.abc import Iterator
from itertools import pairwise

from games.events import Note, type_of
from games.footy.dice import DICE, GOAL_POINTS, LABELS, NOMINABLE, ZONES
from games.footy.events import FootyRules, Nominate, Reroll, Roll, Scored
from games.footy.stat_types import FootyAnalysis
from games.plays import COUNT, POINTS, Column, Measure, PlayRow, Question, in_words
from games.state import Step

_OUTCOMES = ("goal", "behind", "kept", "lost", "rerolled")
_SCORES = {GOAL_POINTS: "goal", 1: "behind"}
_STOOD = _OUTCOMES[:-1]

COLUMNS = (
    Column("die", "Die", "text", {name: die.label for name, die in DICE.items()}),
    Column("face", "Face", "text", LABELS),
    Column("zone", "Zone", "text", in_words(("centre", *ZONES))),
    Column("stars", "Stars held", "integer"),
    Column("nominated", "Nominated face", "text", {face: LABELS[face] for face in NOMINABLE}),
    Column("outcome", "Outcome", "text", in_words(_OUTCOMES)),
    Column("luck", "Luck", "number"),
)

MEASURES = (
    Measure(
        key="goal_rate",
        label="Goals per shot",
        meaning="The share of rolls of the Forward die that were goals.",
        sample=("shot", "shots"),
        among={"die": ("forward",)},
        share={"outcome": ("goal",)},
    ),
    Measure(
        key="accuracy",
        label="Accuracy",
        meaning="Goals as a share of goals and behinds.",
        sample=("scoring shot", "scoring shots"),
        among={"outcome": ("goal", "behind")},
        share={"outcome": ("goal",)},
    ),
    Measure(
        key="marked",
        label="Kicks marked",
        meaning="The share of kicks to a zone that the kicker's side marked.",
        sample=("kick", "kicks"),
        among={"die": ("pass",), "outcome": _STOOD},
        share={"face": ("good_mark", "nice_grab", "screamer")},
    ),
    Measure(
        key="lost",
        label="Ball lost",
        meaning="The share of rolls with the ball that were turnovers.",
        sample=("roll", "rolls"),
        among={"zone": ZONES, "outcome": _STOOD},
        share={"outcome": ("lost",)},
    ),
    Measure(
        key="contests",
        label="Contests won",
        meaning="The share of contests that went to the side that rolled.",
        sample=("contest", "contests"),
        among={"die": ("contest",), "outcome": _STOOD},
        share={"outcome": ("kept",)},
    ),
    Measure(
        key="luck",
        label="Luck per roll",
        meaning="How many points better than the average of its die a roll was.",
        sample=("roll", "rolls"),
        mean="luck",
    ),
    POINTS,
    COUNT,
)

QUESTIONS = (
    Question("Is kicking worse when trailing late on?", "goal_rate", "state", last_period=True),
    Question("Who has had the luck?", "luck", "player"),
    Question("Where is the ball lost?", "lost", "zone"),
    Question("Do stars turn into points?", "points", "stars"),
)


def plays(steps: list[Step], rules: FootyRules, analysis: FootyAnalysis | None) -> list[PlayRow]:
    """A roll that a star took back stays, as `rerolled`: it was thrown, and had its luck."""
    # The analysis has one figure for each throw, as home sees it.
    luck = iter(analysis.rolls.luck if analysis and analysis.rolls else ())
    steps = [step for step in steps if not isinstance(step.event, Note)]
    found = []
    for step, following in pairwise([*steps, None]):
        assert step is not None
        event, before = step.event, step.before.play
        if isinstance(event, Roll | Reroll):
            stands = not (following and isinstance(following.event, Reroll))
            found.append(_throw(step, event, rules, luck, stands=stands))
        elif isinstance(event, Nominate):
            chosen = (None, None, before.zone, before.stars, event.face, None, None)
            found.append(PlayRow(step, before.possession, type_of(event), 0, chosen))
        elif isinstance(event, Scored):
            points = GOAL_POINTS if event.kind == "goal" else 1
            scored = (None, None, None, None, None, event.kind, None)
            found.append(PlayRow(step, event.side, type_of(event), points, scored))
    return found


def _throw(
    step: Step, event: Roll | Reroll, rules: FootyRules, luck: Iterator[float], *, stands: bool
) -> PlayRow:
    before = step.before.play.rerollable if isinstance(event, Reroll) else step.before.play
    after, side = step.after.play, before.possession or event.side
    assert side is not None
    points = after.points(side) - before.points(side) if before.due == "forward" else 0
    outcome = _SCORES.get(points) or ("kept" if after.possession == side else "lost")
    worth = next(luck, None)
    cells = (
        before.due,
        event.face,
        before.zone,
        before.stars if rules.advanced else None,
        before.nominated,
        outcome if stands else "rerolled",
        -worth if worth and side == "away" else worth,
    )
    return PlayRow(step, side, type_of(event), points, cells)
