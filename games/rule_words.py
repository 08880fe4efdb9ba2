"""How a game's rule options are put to an organiser, who sees a form and not JSON."""

from msgspec import Struct


class Counts(Struct, frozen=True):
    """One object of whole numbers inside an option: by key, each one's label and usual value."""

    label: str
    usual: dict[str, tuple[str, int]]


class RuleWords(Struct, frozen=True):
    """`choices` labels an option's fixed values; `groups` lays out one that holds counts."""

    label: str
    help: str = ""
    choices: dict[str, str] = {}
    groups: dict[str, Counts] = {}


COMMON_RULE_WORDS = {
    "periods": RuleWords("Periods"),
    "period_minutes": RuleWords("Minutes in each"),
    "extra_time": RuleWords("Extra time", "While the scores are level, play another period."),
    "detail": RuleWords(
        "What is recorded",
        choices={
            "full": "Every roll or flick: best with a third person scoring",
            "key": "Key moments only: quick enough for the two players",
        },
    ),
}
