"""The box score: its counters, and what each face adds to them."""

from basics.sides import OPPONENT, Side
from games.footy.dice import Face, Landing
from games.packed import Box, Packing
from games.tally import Counter

# fmt: off
COUNTERS = (
    Counter("goals", "Goals", "Six points each.", "Scoring", headline=True),
    Counter("behinds", "Behinds", "One point each.", "Scoring", better="neither"),
    Counter("scoring_shots", "Scoring shots", "Goals plus behinds.", "Scoring"),
    Counter("shots", "Shots", "Rolls of the Forward die.", "Scoring"),
    Counter("accuracy", "Accuracy", "Goals as a share of scoring shots.", "Scoring",
            kind="ratio", of="goals", per="scoring_shots", headline=True),
    Counter("inside_50s", "Inside 50s", "Times the ball was sent into the forward zone.",
            "Scoring", headline=True),
    Counter("rolls", "Rolls with the ball", "Rolls in possession; centre contests aside.",
            "Ball use"),
    Counter("disposals", "Disposals", "Kicks plus handballs.", "Ball use", headline=True),
    Counter("kicks", "Kicks", "Kicks to a zone, plus shots.", "Ball use"),
    Counter("handballs", "Handballs", "Handball faces.", "Ball use"),
    Counter("marks", "Marks", "Own kicks marked, plus intercept marks.", "Ball use",
            headline=True),
    Counter("bounces", "Bounces", "Run & Bounce faces.", "Ball use"),
    Counter("turnovers", "Turnovers", "Times the ball was lost; behinds and centre contests aside.",
            "Ball use", better="fewer"),
    Counter("contests", "Contests", "Rolls of the Contest die, by either side.", "Contests",
            better="neither"),
    Counter("contests_won", "Contests won", "Contests that left this side with the ball.",
            "Contests"),
    Counter("clearances", "Clearances", "Centre contests won.", "Contests"),
    Counter("intercept_marks", "Intercept marks", "The opponent's Def Mark faces.", "Defence"),
    Counter("tackles", "Tackles", "The opponent's Tackled and Holding the Ball faces.", "Defence",
            headline=True),
    Counter("spoils", "Spoils", "The opponent's Spoil and Punched Away faces.", "Defence"),
    Counter("smothers", "Smothers", "The opponent's shots that were smothered.", "Defence"),
    Counter("frees_for", "Frees for", "Free kicks that the Umpire die gave this side.", "Umpire"),
    Counter("frees_against", "Frees against", "Free kicks given away.", "Umpire", better="fewer"),
    Counter("injuries", "Injuries", "Players hurt until the end of a period.", "Umpire",
            better="fewer"),
    Counter("stars_earned", "Stars earned", "Run & Bounce faces that earned a star.", "Stars"),
    Counter("rerolls", "Rerolls", "Stars spent to roll a die again.", "Stars", better="neither"),
    Counter("nominations", "Nominations", "Times three stars made a Forward face a goal.", "Stars",
            better="neither"),
    Counter("stars_expired", "Stars expired", "Stars unspent when a passage of play ended.",
            "Stars", better="fewer"),
    Counter("stars_denied", "Stars denied", "Run & Bounce faces wasted on an injured player.",
            "Stars", better="fewer"),
)
# fmt: on
KEYS = tuple(counter.key for counter in COUNTERS if counter.kind == "sum")
KEY_DETAIL = ("goals", "behinds", "scoring_shots")
ADVANCED_ONLY = ("injuries", *(counter.key for counter in COUNTERS if counter.group == "Stars"))

_PACKING = Packing(KEYS)
ONE, count, unpack = _PACKING.one, _PACKING.count, _PACKING.unpack

# By face: what it adds for the side that rolled it, and what for the opponent.
_CREDITS = {
    "goal": ("goals scoring_shots", ""),
    "behind": ("behinds scoring_shots", ""),
    "smother": ("", "smothers"),
    "run_bounce": ("bounces", ""),
    "tackled": ("", "tackles"),
    "keep": ("contests contests_won", "contests"),
    "turnover": ("contests", "contests contests_won"),
    "good_mark": ("marks", ""),
    "nice_grab": ("marks", ""),
    "screamer": ("marks", ""),
    "def_mark": ("", "marks intercept_marks"),
    "spoil": ("", "spoils"),
    "punched_away": ("", "spoils"),
    "throw": ("frees_against", "frees_for"),
    "dropping_the_ball": ("frees_against", "frees_for"),
    "holding_the_ball": ("frees_against", "frees_for tackles"),
    "push_in_the_back": ("frees_for", "frees_against"),
    "coat_hanger": ("frees_for", "frees_against"),
}


def credit(side: Side, face: str) -> Box:
    """What a face adds wherever it is rolled."""
    own, other = _CREDITS.get(face, ("", ""))
    return _ones(side, own) + _ones(OPPONENT[side], other)


def credit_roll(side: Side, zone: str, die: str, face: Face, to: Landing) -> Box:
    """All that a roll adds, stars and injuries aside."""
    box = credit(side, face.name)
    if zone == "centre":
        return box + ONE[side if to.ball == "kept" else OPPONENT[side]]["clearances"]
    earned = {
        "rolls": True,
        "kicks disposals": face.effect == "kick" or die == "forward",
        "handballs disposals": face.name.startswith("handball"),
        "shots": die == "forward",
        "turnovers": face.effect == "lose",
        "inside_50s": face.zone == "forward",
    }
    return box + sum(_ones(side, keys) for keys, applies in earned.items() if applies)


def _ones(side: Side, keys: str) -> Box:
    return sum(ONE[side][key] for key in keys.split())
