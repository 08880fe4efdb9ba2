"""Footy's short forms: a roll is just its face."""

from games.notation.short_forms import ShortForms

ABBREVIATIONS = {
    "keep": "k",
    "turnover": "to",
    "handball_d": "hd",
    "handball_m": "hm",
    "handball_w": "hw",
    "run_bounce": "rb",
    "whistle": "w",
    "kick_m": "km",
    "kick_w": "kw",
    "kick_f": "kf",
    "torpedo_f": "tf",
    "short_pass_m": "spm",
    "long_range": "lr",
    "fumble": "fu",
    "tackled": "tk",
    "goal": "g",
    "behind": "b",
    "out_of_bounds": "oob",
    "smother": "sm",
    "good_mark": "gm",
    "nice_grab": "ng",
    "screamer": "sc",
    "def_mark": "dm",
    "spoil": "sp",
    "punched_away": "pa",
    "throw": "th",
    "dropping_the_ball": "dtb",
    "holding_the_ball": "htb",
    "push_in_the_back": "pib",
    "player_injured": "inj",
    "coat_hanger": "ch",
}

SHORT_FORMS = ShortForms(
    events={face: {"type": "roll", "face": face} for face in ABBREVIATIONS},
    key_events={kind: {"type": "score", "kind": kind} for kind in ("goal", "behind")},
    abbreviations=ABBREVIATIONS,
    spellings={
        "*": "reroll",
        "★": "reroll",
        "nom": "nominate",
        "bounce": "run_bounce",
        "run_and_bounce": "run_bounce",
        "torpedo": "torpedo_f",
        "short_pass": "short_pass_m",
        "turn_over": "turnover",
        "injured": "player_injured",
        "defence": "defense",
        "center": "centre",
    },
    line_ends=frozenset(
        {"goal", "behind", "out_of_bounds", "turnover", "fumble", "def_mark", "spoil", "throw"}
        | {"dropping_the_ball", "holding_the_ball"}
    ),
    example="""\
start
home keep, kick f, good mark, goal
away k rb kw spoil  # short words
* screamer          # a reroll
long range, behind
end""",
)
