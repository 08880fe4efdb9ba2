"""What a column's heading says, word by word, and what its cells look like."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from imports.files.sheet import Line
from imports.reading.dates import TIME, calendar_words, is_date, looks_like_time, split_date
from imports.reading.labels import read_label
from imports.reading.remarks import PERIODS, Period, status_in
from imports.reading.scores import (
    PAIR,
    is_blank,
    is_score_in_parts,
    looks_like_score,
    starts_with_pair,
)
from imports.vocabulary import Scanner, Word, fold, pattern, plain

Kind = Literal[
    "empty", "rank", "date", "time", "weekday", "pair", "number", "label", "status", "match", "name"
]

_WORDS = Scanner(
    *("ground", "home", "away", "player", "opponent", "winner", "loser", "score", "result"),
    *("goals", "behinds", "points", "for", "against", "date", "time", *PERIODS, "round", "stage"),
    *("group", "status", "aside", "match", "note", "season", "final", "played", "filler"),
)
# FTHG is full time, home, goals.
_INITIALS = re.compile(r"(ft|ht|et)?([hav])(g|goals?|score|pts|points|team|pens?)")
_SIGNS = {"1": "1", "one": "1", "2": "2", "two": "2", "a": "a", "b": "b", "h": "h", "v": "v"}
_VERSUS = re.compile(r"[^\W\d].* (?:vs?\.?|[-–—]) .*[^\W\d]")
_NAMES = ("home", "away", "player", "opponent", "winner", "loser", "match")
_NAMING = re.compile(rf"{pattern(*_NAMES).replace('[-./ ]{0,2}', '.{0,3}')}|^[pt][ _]?[12]")
_SAMPLE = 200


@dataclass(frozen=True)
class ColumnHeading:
    """`sign` is a 1, 2, A, B, H or V that may tell the side. `odd` is true if a word is unknown."""

    said: frozenset[str]
    sign: str | None
    period: Period | None
    odd: bool

    def only(self, *meanings: str) -> bool:
        """Whether it says something, and nothing beyond these."""
        return not self.odd and bool(self.said) and self.said <= set(meanings)


@lru_cache(maxsize=5_000)
def read_heading(text: str) -> ColumnHeading:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text[:80])
    if not re.search(r"[a-z] [A-Z]", text) or _WORDS.meanings.get(plain(text).replace(" ", "")):
        text = text.replace(" ", "") if plain(text).replace(" ", "") in _WORDS.meanings else text
    text = re.sub(r"(?i)^[pt][ _]?([12])(?![0-9])", r"player \1 ", text)
    outside = _words(re.sub(r"\(.*?\)", " ", text))
    # Unknown words in brackets only explain, as in “Date (dd/mm)”.
    inside = [_words(part) for part in re.findall(r"\((.*?)\)", text)]
    words = outside + [w for part in inside if all(map(_is_known, part)) for w in part]
    signs = [_SIGNS[word.text] for word in words if word.text in _SIGNS]
    said = {word.meaning for word in words if word.meaning and word.text not in _SIGNS}
    said = {"full_time" if meaning == "final" else meaning for meaning in said}
    if signs[-1:] == ["b"] and (len(signs) > 1 or said & {"home", "away"}) and "player" not in said:
        said, signs = said | {"behinds"}, signs[:-1]
    period = next((period for period in PERIODS if period in said), None)
    odd = not all(map(_is_known, words)) or len(signs) > 1
    return ColumnHeading(
        frozenset(said - {"filler", *PERIODS}), next(iter(signs), None), period, odd
    )


@lru_cache(maxsize=5_000)
def may_name_players(text: str) -> bool:
    """A quick test, which every heading of players or of matches passes."""
    return bool(_NAMING.search(fold(text[:80]))) and read_heading(text).only(*_NAMES)


def _is_known(word: Word) -> bool:
    return word.text in _SIGNS or word.meaning not in (None, "number")


def _words(text: str) -> list[Word]:
    words = []
    for word in _WORDS.scan(text):
        if word.meaning:
            words.append(word)
        elif initials := _INITIALS.fullmatch(word.text):
            words += _WORDS.scan(" ".join(filter(None, initials.groups())).replace("h a", "ha"))
        else:
            words += _compound(word.text) or [word]
    return words


def _compound(word: str) -> list[Word] | None:
    """The parts of “hometeam” or “Heimtore”."""
    for length in range(min(len(word), 16), 1, -1):
        start, rest = word[:length], word[length:]
        meaning = _WORDS.meanings.get(start)
        if meaning and meaning != "filler" and (length > 2 or start in ("ft", "ht")):
            ending = [Word(None, rest)] if rest in ("a", "b") and meaning == "player" else None
            parts = [] if not rest else ending or _compound(rest)
            if parts is not None:
                return [Word(meaning, start), *parts]
    return None


def kind_of_column(lines: list[Line], column: int) -> Kind:
    """What most cells of a column look like."""
    texts = [line[column].text for line in lines[:_SAMPLE] if len(line.filled) > 1]
    if not any(texts):
        texts = [line[column].text for line in lines if len(line.filled) > 1]
    kinds = Counter(kind_of(text) for text in texts if not is_blank(text))
    if kinds["pair"] or kinds["number"]:
        del kinds["status"]
    # A few players may be called Sam, Mar or Final.
    if kinds["name"]:
        kinds["name"] += kinds.pop("weekday", 0)
    return kinds.most_common(1)[0][0] if +kinds else "empty"


@lru_cache(maxsize=20_000)
def kind_of(text: str) -> Kind:
    text = text[:100]
    if is_score_in_parts(text):
        return "number"
    if is_date(text):
        return "date"
    if looks_like_time(text) or (TIME.fullmatch(fold(text)) and re.search("[a-zA-Z]", text)):
        return "time"
    if starts_with_pair(text) and not re.match("[0-9]{4}", text):
        return "pair"
    if looks_like_score(text):
        return "number"
    if re.fullmatch("#?[0-9]+[.)]?", text):
        return "rank"
    if plain(text) in calendar_words("days"):
        return "weekday"
    if read_label(text).understood:
        return "label"
    if len(text) > 2 and status_in(text):
        return "status"
    if split_date(text)[1] and re.search("[0-9]{4}", split_date(text)[0]):
        return "date"
    return "match" if PAIR.search(fold(text)) or _VERSUS.match(text) else "name"
