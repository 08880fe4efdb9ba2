"""Hockey's short forms: a flick is just its outcome, and a restart its kind and outcome."""

from typing import get_args

from games.hockey.events import RESTARTS, Outcome
from games.notation.short_forms import ShortForms

OUTCOMES = get_args(Outcome)
ABBREVIATIONS = {
    "hit": "x",
    "miss": "m",
    "intercepted": "i",
    "saved": "s",
    "side_line": "sl",
    "goal_line": "gl",
    "goal": "g",
    "push_in": "pi",
    "hit_out": "ho",
    "corner": "c",
    "penalty_corner": "pc",
    "free_hit": "fh",
    "penalty_stroke": "ps",
    "block": "b",
}

SHORT_FORMS = ShortForms(
    events={outcome: {"type": "flick", "outcome": outcome} for outcome in OUTCOMES}
    | {kind: {"type": "restart", "kind": kind} for kind in RESTARTS},
    abbreviations=ABBREVIATIONS,
    spellings=dict.fromkeys(("@", "from"), "at")
    | dict.fromkeys((">", "->", "→"), "to")
    | {
        "save": "saved",
        "missed": "miss",
        "stroke": "penalty_stroke",
        "off_side": "offside",
        "on_side": "onside",
        "own_goal": "keeper_own_goal",
    },
    # A goal and a miss have no resting place to record, so their point is where the ball was.
    lone_point=dict.fromkeys(("flick", *OUTCOMES, *RESTARTS), "to") | {"goal": "at", "miss": "at"},
    line_ends=frozenset({*OUTCOMES, "foul", "offside", "keeper_own_goal"} - {"hit"}),
    example="""\
start
bully home
hit #7 70,25; hit #9 88,30; goal
bully away; x x sl 40,0  # short words
push in hit
foul away contact 60,10
end""",
)
