"""What a scorer is told: what is due, which figures may not play, and what to watch for."""

from typing import Any

from basics.refusal import Illegal
from games.hockey.counters import RESTART_NAMES
from games.hockey.events import CORNERS, HockeyRules
from games.hockey.position import Position, breach_by

CLEARANCE_RESTARTS = ("push_in", *CORNERS)

_BARRED = {
    "fourth_flick": "has had three flicks in a row",
    "push_in_taker": "took the push-in",
    "onside_figure": "was just flicked on-side",
}
_CLEARANCE = "No other figure within 6 cm of the taker."
_CORNER = (
    "Six defenders behind the goal line, within the circle; the rest beyond the centre line.",
    "Attackers outside the circle.",
    _CLEARANCE,
    "No goal straight from the corner, nor until the ball has stopped.",
)
_REMINDERS: dict[str | None, tuple[str, ...]] = {
    "bully": ("Every figure in its own half, but for the two centre forwards.",),
    "flick": (
        "The ball is out, or in the net, only when all of it is over the line.",
        "A lying figure cannot be fouled.",
        "One hand on the table, though the keeper may be held while flicking.",
    ),
    "push_in": (_CLEARANCE, "The taker stays behind the side line, and may not flick next."),
    "corner": ("Take it on the goal line, within 6 cm of the flag.", *_CORNER),
    "penalty_corner": ("Take it on the goal line, at least 15 cm from either post.", *_CORNER),
    "penalty_stroke": (
        "Only the taker and the keeper inside the 25.",
        "The keeper stays still on the goal line until the flick.",
    ),
}
_OFFSIDE = (
    "A figure beyond the last defender is off-side once the ball is played through or it plays"
    " the ball, if a defender besides the keeper is in the 25.",
    "Ask before an on-side flick. It must touch no opponent.",
)


def say_due(now: Position) -> str:
    if now.possession is None:
        return "A bully is due at the centre."
    if now.due == "flick":
        return f"It is {now.possession}'s flick."
    return f"A {RESTART_NAMES[str(now.due)]} is due to {now.possession}."


def out_of_turn(now: Position, why: str) -> Illegal:
    return Illegal(f"{why} {say_due(now)}")


def describe(now: Position, rules: HockeyRules) -> dict[str, Any]:
    """The keys that hockey adds to the state."""
    remembered = {now.runner, now.push_in_taker, now.onside_figure}
    return {
        "ball": list(now.ball) if now.ball else None,
        "blocks_left": now.blocks_left,
        "run": {"figure": now.runner, "flicks": now.run} if now.run else None,
        "barred": [
            {"figure": figure, "breach": breach, "why": f"Figure {figure} {_BARRED[breach]}."}
            for figure in sorted(filter(None, remembered))
            if (breach := breach_by(now, figure))
        ],
        "play_on_for": now.possession if now.if_played_on else None,
        "spot_choice": _spot_choice(now),
        "reminders": _reminders(now, rules),
    }


def _spot_choice(now: Position) -> str | None:
    """Where the taker may move the restart to, if anywhere."""
    if now.anywhere_in_circle:
        return "circle"
    return now.due if now.due in CORNERS else None


def _reminders(now: Position, rules: HockeyRules) -> list[str]:
    found = []
    if now.after_corner:
        found.append("The ball must stop before a shot. The defence has one blocking flick.")
    if now.anywhere_in_circle:
        found.append("This free hit may be taken anywhere in the circle.")
    found += _REMINDERS.get(now.due, ())
    if now.due == "flick" and rules.offside:
        found += _OFFSIDE
    return found
