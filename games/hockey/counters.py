"""The lines of a hockey box score, and what each one means."""

from games.tally import Counter

RESTART_NAMES = {
    "penalty_corner": "penalty corner",
    "penalty_stroke": "penalty stroke",
    "corner": "corner",
    "free_hit": "free hit",
    "push_in": "push-in",
    "hit_out": "hit-out",
}

# The fouls that players call, then the two breaches that only the log can show.
FOULS = {
    "contact": ("Contact", "A figure struck an opponent before the ball."),
    "lying_figure": ("Lying figure", "The ball touched a figure that was lying down."),
    "handling": ("Handling", "A hand touched the ball."),
    "hand_save": ("Hand save", "A hand kept the ball out of the net."),
    "obstruction": ("Obstruction", "A player got in the other's way round the table."),
    "both_hands": ("Both hands", "A player had both hands on the table."),
    "fourth_flick": ("Fourth flick", "One figure was flicked at the ball four times running."),
    "illegal_flick": ("Illegal flick", "A figure was pushed, or sprung off the thumb."),
    "over_line": ("Over the line", "The taker of a push-in crossed the side line."),
    "encroachment": ("Encroachment", "A figure stood too close at a restart."),
    "keeper_moved": ("Keeper moved", "The keeper moved before a stroke was taken."),
    "other": ("Other foul", "A foul of no listed kind."),
    "push_in_taker": ("Push-in played twice", "The taker of a push-in took the next flick."),
    "onside_figure": ("On-side figure used", "A figure just flicked on-side played the ball."),
}

_ATTACK = (
    Counter("goals", "Goals", "Goals scored.", "Attack", headline=True),
    Counter(
        "shots",
        "Shots",
        "Flicks that went in, were saved or were marked as a shot, and every penalty stroke.",
        "Attack",
        headline=True,
    ),
    Counter("shots_on_target", "On target", "Shots that scored or were saved.", "Attack"),
    Counter(
        "shot_goals",
        "Goals from shots",
        "Goals, less own goals and those awarded for a hand save.",
        "Attack",
    ),
    Counter(
        "conversion",
        "Shot conversion",
        "The share of shots that scored.",
        "Attack",
        "ratio",
        "shot_goals",
        "shots",
        headline=True,
    ),
    Counter(
        "circle_entries",
        "Circle entries",
        "Hits that took the ball from outside the opponent's circle to inside it.",
        "Attack",
        headline=True,
    ),
    Counter(
        "disallowed_goals",
        "Disallowed goals",
        "Balls in the net that did not count, such as a shot from outside the circle.",
        "Attack",
        better="fewer",
    ),
)

_BALL = (
    Counter("flicks", "Flicks", "Flicks at the ball, restarts included.", "On the ball"),
    Counter(
        "possession",
        "Possession",
        "This side's share of all the flicks at the ball.",
        "On the ball",
        "ratio",
        "flicks",
        "match_flicks",
        headline=True,
    ),
    Counter("touches", "Touches", "Fair flicks in which the figure met the ball.", "On the ball"),
    Counter("hits", "Hits", "Flicks that kept the ball in play, or scored.", "On the ball"),
    Counter(
        "hit_rate",
        "Hit rate",
        "The share of flicks that were hits.",
        "On the ball",
        "ratio",
        "hits",
        "flicks",
        headline=True,
    ),
    Counter(
        "longest_move",
        "Longest move",
        "The most hits in a row with no stoppage.",
        "On the ball",
        "max",
    ),
    Counter("misses", "Misses", "Flicks that missed the ball.", "On the ball", better="fewer"),
    Counter(
        "losses",
        "Losses",
        "Fair flicks that gave the other side the ball or a restart.",
        "On the ball",
        better="fewer",
    ),
    Counter(
        "onside_flicks",
        "On-side flicks",
        "Figures flicked back on-side.",
        "On the ball",
        better="neither",
    ),
)

_DEFENCE = (
    Counter("saves", "Saves", "Shots that this side's keeper stopped.", "Defence", headline=True),
    Counter("interceptions", "Interceptions", "Balls won as they struck a figure.", "Defence"),
    Counter("blocks", "Blocks", "Blocking flicks taken.", "Defence"),
    Counter(
        "own_goals",
        "Own goals",
        "Dead balls that this side's keeper dragged in.",
        "Defence",
        better="fewer",
    ),
)


def _restart(kind: str, name: str) -> tuple[Counter, ...]:
    title = name.capitalize()
    return (
        Counter(f"{kind}s", f"{title}s", f"{title}s that this side took.", "Restarts"),
        Counter(
            f"{kind}_goals", f"{title} goals", f"Goals in a move begun by a {name}.", "Restarts"
        ),
        Counter(
            f"{kind}_conversion",
            f"{title} conversion",
            f"The share of {name}s that led to a goal in the same move.",
            "Restarts",
            "ratio",
            f"{kind}_goals",
            f"{kind}s",
        ),
    )


_DISCIPLINE = (
    Counter(
        "fouls",
        "Fouls",
        "Fouls against this side, called by the players or shown by the log.",
        "Discipline",
        better="fewer",
    ),
    Counter("offsides", "Off-sides", "Times caught off-side.", "Discipline", better="fewer"),
    *(
        Counter(f"fouls_{kind}", label, meaning, "Fouls by kind", better="fewer")
        for kind, (label, meaning) in FOULS.items()
    ),
)

COUNTERS = (
    *_ATTACK,
    *_BALL,
    *_DEFENCE,
    *(line for kind, name in RESTART_NAMES.items() for line in _restart(kind, name)),
    *_DISCIPLINE,
)

# A match at `key` detail leaves out most flicks, so these would be too low.
NEED_EVERY_FLICK = frozenset(
    {line.key for line in _BALL}
    | {"match_flicks", "circle_entries", "interceptions", "blocks"}
    | {kind + end for kind in ("free_hit", "push_in", "hit_out") for end in ("s", "_goals")}
)
