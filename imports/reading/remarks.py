"""The words and further scores around a result: “(aet)”, “4-3 on pens”, “Dov did not turn up”."""

import itertools
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from basics.sides import OPPONENT, SIDES, Side
from imports.reading.dates import TIME, calendar_words, find_date, looks_like_time
from imports.reading.drafts import Status
from imports.reading.labels import Label, read_label
from imports.reading.scores import PAIR, is_score_in_parts
from imports.vocabulary import Scanner, Word, fold, mentions

Period = Literal["shootout", "extra_time", "half_time", "full_time"]

PERIODS: tuple[Period, ...] = ("shootout", "extra_time", "half_time", "full_time")
FORFEITS = ("forfeit", "walkover", "home_walkover", "away_walkover")
_STATES: tuple[Status, ...] = ("cancelled", "postponed", "scheduled", "played")
_WORDS = Scanner(
    *("postponed", "cancelled", *FORFEITS, *PERIODS, "scheduled", "played", "filler", *SIDES),
    *("both", "beat", "lost", "drew", "aside", "player", "match", "score", "result", "goals"),
)
_IDLE = {"filler", "player", "match", "score", "result"}
_RESULTS = {*SIDES, *FORFEITS, *PERIODS, *_STATES}
_PIECE = re.compile(r"[()\[\]{};|]|,(?![0-9])|\s/\s|\t")
_SCORERS = re.compile(r"[0-9]{1,3}(?:\+[0-9])?['’′]")


@dataclass(frozen=True)
class Clause:
    """One thing said, with at most one score. `understood` is false if any word is left over.

    `side` is whom it names. `forfeit` is true if one is meant, even if it does not say whose.
    """

    text: str
    pair: tuple[str, str] | None = None
    understood: bool = True
    period: Period | None = None
    status: Status | None = None
    forfeit: bool = False
    winner: Side | None = None
    label: Label | None = None
    # Though not understood, it has a word that could change a result.
    weighty: bool = False
    # It is understood to be of no account, as a referee's name is.
    aside: bool = False


@lru_cache(maxsize=10_000)
def read_clauses(text: str, home: str = "", away: str = "") -> tuple[Clause, ...]:
    """`home` and `away` are the match's names, by which a remark may say who won or forfeited."""
    text = text[:400]
    if _is_aside(text):
        return (Clause(text, aside=True),)
    # The brackets of 12.10 (82) are a part of the score.
    folded = fold(text)
    hidden = PAIR.sub(lambda found: "0" * len(found[0]), folded)
    cuts = [0, *(at for found in _PIECE.finditer(hidden) for at in found.span()), len(text)]
    pieces = (
        text[start:end].strip(" -–:") for start, end in zip(cuts[::2], cuts[1::2], strict=True)
    )
    return tuple(
        _read_clause(part, home, away)
        for piece in pieces
        for part in _one_score_each(piece)
        if part
    )


def is_understood(text: str, home: str = "", away: str = "") -> bool:
    clauses = read_clauses(text, home, away)
    return bool(clauses) and all(clause.understood for clause in clauses)


def status_in(text: str) -> Status | None:
    """The status, if that is all that the text says."""
    clauses = read_clauses(text)
    return clauses[0].status if len(clauses) == 1 and clauses[0].understood else None


def scores_in(text: str) -> list[tuple[str, str]]:
    """Each pair of numbers that is no part of a date or a time."""
    dated = find_date(text)
    rest = fold(text[:400])
    rest = rest.replace(dated[0], " ") if dated and not is_score_in_parts(dated[0]) else rest
    return [(pair[1], pair[2]) for pair in PAIR.finditer(rest) if not looks_like_time(pair[0])]


def amends(text: str) -> bool:
    """Whether a score in these words may be meant to replace another."""
    return "?" in text or mentions(text, "amended", "doubted")


def _is_aside(text: str) -> bool:
    """“Referee: Dov”, “@ Attic”, “Table 3”, or a list of scorers and their minutes."""
    words = _WORDS.scan(text)
    if any(word.meaning in (*FORFEITS, "cancelled", "postponed") for word in words):
        return False
    if _SCORERS.search(text) and not PAIR.search(text):
        return True
    labelled = bool(words) and (
        words[0].meaning == "aside" or (words[0].meaning == "goals" and ":" in text[:12])
    )
    labelled = labelled or [word.meaning for word in words] == ["match", "number"]
    placed = bool(re.match(r"\W*(@|at (the )?[A-Z])", text))
    decided = any(word.meaning in PERIODS[:2] for word in words) and PAIR.search(text)
    return (labelled or placed) and not decided and not read_label(text).finals


def _one_score_each(piece: str) -> list[str]:
    """Cuts “4-2 pen. 3-3 aet” after each word, but “2-2 pens 4-3” before it."""
    pairs = list(PAIR.finditer(fold(piece)))
    if len(pairs) < 2 or find_date(piece):
        return [piece]
    words_lead = bool(_WORDS.scan(piece[: pairs[0].start()]))
    last_has_own = bool(_WORDS.scan(piece[pairs[-1].end() :]))
    cuts = [0]
    for first, second in itertools.pairwise(pairs):
        between = [word.meaning for word in _WORDS.scan(piece[first.end() : second.start()])]
        trails = not words_lead and (last_has_own or between == ["extra_time"])
        if between[:1] == ["extra_time"] and "shootout" in between[1:]:
            cuts.append(
                piece.index(" ", first.end() + 1)
                if " " in piece[first.end() + 1 :]
                else first.end()
            )
        else:
            cuts.append(second.start() if trails else first.end())
    return [piece[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _read_clause(text: str, home: str, away: str) -> Clause:
    rest = fold(text)
    dated = find_date(text)
    if dated := (None if dated and is_score_in_parts(dated[0]) else dated):
        rest = f"{rest[: dated.start()]} {rest[dated.end() :]}"
    found = PAIR.search(rest)
    if (
        TIME.fullmatch(re.sub(r"^(?:at|um|a|om|ore|alle|ko) ", "", rest.strip()))
        and (not found or looks_like_time(found[0]))
        and "." not in rest
    ):
        return Clause(text, aside=True)
    pair = (found[1], found[2]) if found else None
    if found:
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    if not pair and _is_aside(text):
        return Clause(text, aside=True)
    words = _words(rest, home, away)
    said = {word.meaning for word in words} - _IDLE
    label = read_label(text)
    if not pair and not dated and label.understood and (label.finals or not said & _RESULTS):
        return Clause(text, label=label)
    if not said or (len(words) == 1 and words[0].text in calendar_words("days") and dated):
        # A footnote's mark says that something is special, and not what.
        return Clause(text, pair, understood=bool(pair or dated) or not re.search(r"[*†‡\w]", text))
    if "aside" in said and words[0].meaning == "aside" and not said & {*FORFEITS, *PERIODS}:
        return Clause(text, aside=True)
    if words[0].meaning == "cancelled" and len(words[0].text) > 4 and not said & {*SIDES, None}:
        # The score and the minute at which it was abandoned change nothing.
        return Clause(text, status="cancelled")
    if not said & {None, "number", "aside", "goals"} and (clause := _meaning(text, pair, words)):
        return clause
    grave = any(w.meaning in (*FORFEITS, "cancelled") and len(w.text) > 2 for w in words)
    decided = any(w.meaning == "shootout" and len(w.text) > 3 for w in words) and "beat" in said
    apart = (label.finals or label.apart) and len(label.unknown) < 2
    return Clause(text, pair, False, weighty=bool(grave or decided or apart or pair))


def _words(text: str, home: str, away: str) -> list[Word]:
    """The players' names count as the words for their sides, with no text."""
    names = {fold(name): side for name, side in zip((home, away), SIDES, strict=True) if name}
    present = sorted((name for name in names if name in text), key=len, reverse=True)
    if not present:
        return _WORDS.scan(text)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, present))})(?!\w)", text)
    return [
        word
        for index, part in enumerate(parts)
        for word in ([Word(names[part], "")] if index % 2 else _WORDS.scan(part))
    ]


def _meaning(text: str, pair: tuple[str, str] | None, words: list[Word]) -> Clause | None:
    said = {word.meaning for word in words} - _IDLE
    side = next((s for word in words for s in SIDES if word.meaning == s), None)
    winner = side and (side if "beat" in said else OPPONENT[side] if "lost" in said else None)
    if said & {*FORFEITS}:
        return Clause(text, pair, status=_forfeit(words, side, winner), forfeit=True)
    for period in PERIODS:
        if period in said and not said & {*_STATES[:3]}:
            if period == "shootout" and not pair and [word.text for word in words] == ["p"]:
                return Clause(text, status="postponed")
            return Clause(text, pair, period=period, winner=winner or side)
    for status in _STATES:
        if status in said and not side:
            return Clause(text, pair, status=status)
    if winner or said == {"drew"}:
        return Clause(text, pair, winner=winner)
    return None


def _forfeit(words: list[Word], side: Side | None, winner: Side | None) -> Status | None:
    said, texts = {word.meaning for word in words}, {word.text for word in words}
    if "both" in said or ({*SIDES} <= said and texts & {"and", "und", "et", "y"}):
        return "double_forfeit"
    if said & {"home_walkover", "away_walkover"}:
        winner = "home" if "home_walkover" in said else "away"
    elif side and not winner:
        towards = bool(texts & {"to", "for", "fur", "pour", "per"})
        first = words[0].meaning == side
        if "forfeit" in said and (first or not towards):
            winner = OPPONENT[side]
        # Clubs differ on whether “Dov w/o” won or lost, so a name alone does not settle it.
        elif "walkover" in said and (towards or "" not in texts):
            winner = side
    return None if winner is None else "away_forfeit" if winner == "home" else "home_forfeit"
