"""Names of rounds, groups and finals, such as “R3”, “Gruppe B” or “Demi-finales”."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from imports.vocabulary import Scanner, Word

Tie = Literal["final", "third_place", "semi_final", "quarter_final"]

_TIES: tuple[Tie, ...] = ("third_place", "semi_final", "quarter_final", "final")
_WORDS = Scanner(
    *(*_TIES, "knockout", "plate", "round", "group", "league", "leg", "other_competition"),
    *("filler", "ordinal", "stage", "match", "title"),
)
_HARMLESS = {"filler", "ordinal", "stage", "match", "title", "leg"}
# These name a whole bracket, whose final is the final.
_BRACKETS = ("play off", "playoff", "knock", "post", "finals")
_NAME_LENGTH = 60


@dataclass(frozen=True)
class Label:
    """`league` says that it is known to be of a table. `unknown` are the words not understood.

    `apart` marks a cup or a friendly, which may not belong in the season at all.
    """

    round: int | None = None
    group: str | None = None
    finals: str | None = None
    tie: Tie | None = None
    plate: bool = False
    league: bool = False
    leg: bool = False
    apart: bool = False
    left_out: bool = False
    unknown: tuple[str, ...] = ()

    @property
    def places(self) -> bool:
        """Whether it says where a match belongs."""
        return bool(self.finals or self.league)

    @property
    def understood(self) -> bool:
        return (self.places or self.leg) and not self.unknown and not self.apart


@lru_cache(maxsize=10_000)
def read_label(text: str, *, cell: bool = False) -> Label:
    """In a `cell` of a column of rounds, a bare number is a round and F is the final."""
    words = _WORDS.scan(re.sub(r"^([0-9]+)[.,]0$", r"\1", text))
    if cell and [word.text for word in words[:1]] == ["f"] and len(words) <= 2:
        words[0] = Word("final", "f")
    group, words = _take_group(text, words)
    said = {word.meaning for word in words}
    unknown = tuple(word.text for word in words if word.meaning is None)
    numbers = [word.text for word in words if word.meaning == "number"]
    tie = next((tie for tie in _TIES if tie in said), None)
    if tie == "third_place" and "round" in said and "final" not in said:
        # “3rd round”, “Rounds 3-4”.
        tie, numbers = None, [*numbers, "3"]
    if tie or said & {"knockout", "plate"}:
        # “Preliminary final” and “Final B” are finals, but not the final.
        lesser = unknown or ("leg" not in said and any(len(n) < 4 for n in numbers))
        rounds = [w for w in words if w.meaning == "knockout" and not w.text.startswith(_BRACKETS)]
        tie = None if tie == "final" and (lesser or rounds) else tie
        name = text.strip(":#*=-–[]»▪ ")[:_NAME_LENGTH]
        rest = tuple(word for word in unknown if len(word) > 1)
        return Label(finals=name, tie=tie, plate="plate" in said, leg="leg" in said, unknown=rest)
    number = _round_number(words, cell=cell)
    if number is not None:
        # “3a” is a part of round 3.
        unknown = tuple(word for word in unknown if len(word) > 1)
    counted = "round" in said and ("ordinal" in said or "league" in said)
    league = number is not None or bool(group) or counted or "league" in said
    apart = "other_competition" in said
    return Label(
        number or None, group, None, None, False, league, "leg" in said, apart, False, unknown
    )


def is_title(text: str) -> bool:
    """Whether it has a word of the kind that heads a page of results, or a year."""
    return any(
        word.meaning in ("title", "league", "group", "round", "other_competition")
        or (word.meaning == "number" and len(word.text) == 4)
        for word in _WORDS.scan(text)
    )


def is_harmless(text: str) -> bool:
    """Whether it is all such words as “Results” or “Spring 2027”, which place no match."""
    words = _WORDS.scan(text)
    years = [word for word in words if word.meaning == "number" and len(word.text) in (2, 4)]
    rest = [word for word in words if word not in years]
    return bool(rest) and all(word.meaning in _HARMLESS for word in rest)


def _take_group(text: str, words: list[Word]) -> tuple[str | None, list[Word]]:
    """The letter, number or word beside “Group”, as it was written, and the words left."""
    for at, word in enumerate(words):
        if word.meaning != "group":
            continue
        for beside in (at + 1, at - 1, at - 2):
            name = words[beside] if 0 <= beside < len(words) else None
            if name and (name.meaning in (None, "number", "ordinal") or len(name.text) == 1):
                if beside < at and name.meaning is None and len(name.text) > 1 and at > 1:
                    break
                short = len(name.text) < 3 or re.fullmatch("[ivx]+", name.text)
                written = re.search(rf"(?i)\b{re.escape(name.text)}\b", text)
                group = name.text.upper() if short else written[0] if written else name.text.title()
                return group[:20], [w for i, w in enumerate(words) if i not in (at, beside)]
    return None, words


def _round_number(words: list[Word], *, cell: bool) -> int | None:
    """The number nearest to the word for a round. Others are years, days or a match's number."""
    numbers = [at for at, word in enumerate(words) if word.meaning == "number"]
    marks = [at for at, word in enumerate(words) if word.meaning == "round"]
    if marks and numbers:
        at = min(numbers, key=lambda at: abs(at - marks[0] - 0.1))
        between = words[min(at, marks[0]) + 1 : max(at, marks[0])]
        near = all(word.meaning in ("filler", "ordinal") for word in between)
        return int(words[at].text[:9]) if near and (cell or len(words[at].text) < 4) else None
    if cell and numbers and (numbers[0] == 0 or words[0].meaning in ("stage", "match", "league")):
        return int(words[numbers[0]].text[:9])
    return None
