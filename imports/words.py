"""The words that results files use for rounds, finals and matches that were not played."""

import re
from typing import Literal

from basics.refusal import Unreadable
from imports.sheet import quote
from leagues.limits import ROUNDS

Status = Literal[
    "played",
    "scheduled",
    "postponed",
    "cancelled",
    "home_forfeit",
    "away_forfeit",
    "double_forfeit",
]

_FORFEIT = r"(?:forfeit(?:ed|s)?|conceded|no show)"
_WALKOVER = r"(?:w ?o|walk ?over)"
_STATUSES: dict[Status, str] = {
    "played": r"played|completed?|finished|final|ft|full time|result|done|confirmed|aet",
    "scheduled": r"scheduled|fixture|upcoming|unplayed|not (?:yet )?played|to (?:be played|play)"
    r"|tb[acd]|vs?|n ?a|nan|null|none|live|pending|unconfirmed|unfinished|x x|",
    "postponed": r"postponed|postp|p ?p|ppd|p",
    "cancelled": r"cancell?ed|canc|c c|void(?:ed)?|abandoned|abd|a a|annulled",
    "home_forfeit": rf"home {_FORFEIT}|{_FORFEIT} (?:by )?home|away {_WALKOVER}|a w|awo",
    "away_forfeit": rf"away {_FORFEIT}|{_FORFEIT} (?:by )?away|home {_WALKOVER}|h w|hwo",
    "double_forfeit": rf"(?:double|both) {_FORFEIT}|{_FORFEIT} (?:by )?both",
}
_STATUS = re.compile("|".join(f"(?P<{status}>{words})" for status, words in _STATUSES.items()))
_UNSIDED = re.compile(f"{_FORFEIT}|{_WALKOVER}|ff")
_FINALS = re.compile(
    r"final|\b(?:semis?|quarters?|play ?offs?|elimination|eliminator|knock ?out|(?:third|3rd) place"
    r"|round of \d+|last \d+|[gsqep]?f ?\d?)\b"
)
_ROUND_WORD = r"(?:round|rnd|rd|r|week|wk|w|match ?day|md|day|game ?week|gw|night)"
_ROUND = re.compile(rf"(?:{_ROUND_WORD} ?)?(\d{{1,9}})(?: 0|st|nd|rd|th)?(?: {_ROUND_WORD})?", re.A)
_NOBODY = re.compile(r"byes?|rest(?:s|ing)?|free week|spielfrei")
_UNDECIDED = re.compile(r"tb[acd]|n a|")
_FOOTER = re.compile(
    r"\W*(?:(?:grand |sub ?)?totals?|sum|average|count|source|notes?|generated|exported|printed"
    r"|created|downloaded|(?:last )?updated|page|end of|copyright|\d+ (?:rows|records|matches))\b",
    re.I,
)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def read_status(text: str) -> Status | None:
    """`None` for words that say nothing known about the match."""
    found = _STATUS.fullmatch(_plain(text))
    return found.lastgroup if found else None  # type: ignore[return-value]


def is_unsided_forfeit(text: str) -> bool:
    return bool(_UNSIDED.fullmatch(_plain(text)))


def is_blank(text: str) -> bool:
    """Empty, or a stand-in such as “-”, “n/a” or “TBC”."""
    return read_status(text) == "scheduled" and not text.startswith("#")


def is_bye(name: str) -> bool:
    return bool(_NOBODY.fullmatch(_plain(name)))


def is_undecided(name: str) -> bool:
    return name.isascii() and not name.startswith("#") and bool(_UNDECIDED.fullmatch(_plain(name)))


def is_footer(text: str) -> bool:
    return bool(_FOOTER.match(text)) or text.startswith(("©", "# ", "//"))


def is_finals(text: str) -> bool:
    return bool(_FINALS.search(_plain(text))) and not re.match(
        r"final (round|day|week)", text, re.I
    )


def round_number(text: str) -> int | None:
    found = _ROUND.fullmatch(_plain(text))
    return int(found[1]) if found else None


def is_round_heading(text: str) -> bool:
    """A line such as “Round 3” or “Semi-finals”, which applies to the matches below it."""
    if round_number(text) is not None:
        return not text.isdigit()
    return is_finals(text) and len(_plain(text).split()) <= 3 and not _is_title(text)


def _is_title(text: str) -> bool:
    return bool(re.search(r"\d{4}|\bfinal (results|scores|table|standings)|\bf\b", text, re.I))


def read_round(text: str, *, numbered: bool) -> tuple[int | None, str | None]:
    """A round's number or a final's name. Among `numbered` rounds, any name is a final."""
    number = round_number(text)
    if number is not None:
        if number > ROUNDS:
            raise Unreadable(f"{quote(text)} is not a round from 1 to {ROUNDS}.")
        return number or None, None
    regular = is_blank(text) or re.search("opening|regular|league|group|round$", text, re.I)
    if is_finals(text) or (numbered and not regular):
        return None, text[:60]
    return None, None
