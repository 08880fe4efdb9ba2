"""Pocket Footy's rule options, as an organiser's form puts them."""

from games.footy.dice import DICE
from games.rule_words import COMMON_RULE_WORDS, Counts, RuleWords

RULE_WORDS = COMMON_RULE_WORDS | {
    "advanced": RuleWords("Advanced rules", "With stars and injuries."),
    "dice": RuleWords(
        "Your own dice",
        "If your dice differ, say how many of each die’s six sides carry each face.",
        groups={
            key: Counts(
                f"{die.label} die ({die.colour})",
                {face.name: (face.label, face.sides) for face in die.faces},
            )
            for key, die in DICE.items()
        },
    ),
}
