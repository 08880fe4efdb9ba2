"""The cells that hold a match's score, and whatever else is written in them."""

import re
from dataclasses import dataclass
from typing import cast

from basics.sides import OPPONENT, SIDES, Pair, Side
from imports.files.sheet import Cell, quote
from imports.reading.drafts import Draft, Remark, Status
from imports.reading.remarks import Clause, read_clauses
from imports.reading.scores import BadCell, Score, ScoreReader, is_blank, refuse_a_date, units_of
from imports.vocabulary import says

_BARE = re.compile(r"[0-9. ]+[-–:][0-9. ]+")
_IN_BRACKETS = re.compile(r"\( ?([0-9]+) ?\)")


@dataclass
class ScoreCells:
    """Each method raises `BadCell` for a cell that is no score."""

    draft: Draft
    scores: ScoreReader
    score: Pair[Score] | None = None

    def clauses(self, text: str) -> tuple[Clause, ...]:
        if _BARE.fullmatch(text):
            # Without the names, one reading serves every match with this score.
            return read_clauses(text)
        return read_clauses(text, *(self.draft[side].text for side in SIDES))

    def in_column(self, period: str, text: str) -> list[tuple[Clause, Remark]]:
        refuse_a_date(period, self.draft[period])
        pair = next((clause.pair for clause in self.clauses(text) if clause.pair), None)
        if period == "extra_time":
            return [(Clause(text, pair, period="extra_time"), Remark(text))]
        if not pair or pair[0] == pair[1]:
            raise BadCell(period, f"{quote(text)} is not a shoot-out with a winner, such as 4-3.")
        named = next((clause.winner for clause in self.clauses(text) if clause.winner), None)
        return [(Clause(text, pair, period="shootout", winner=named), Remark(text))]

    def _parts(self, side: Side) -> dict[str, Cell]:
        names = ("score", "points", *units_of(self.scores.game))
        return {
            name: self.draft[f"{side}_{name}"]
            for name in names
            if f"{side}_{name}" in self.draft.cells
        }

    def read(self) -> list[tuple[Clause, Remark]]:
        """Sets the score, and returns whatever else its cells say."""
        both, parts = self.draft["score"], Pair(*map(self._parts, SIDES))
        if is_blank(both.text):
            return [(clause, Remark(clause.text)) for clause in self._read_sides(parts)]
        refuse_a_date("score", both)
        text = both.text
        if marked := re.match(r"([WLD]) (?=[0-9])", text):
            text, self.draft.may_turn = text[2:], True
            self.draft.winner = (
                "home" if marked[1] == "W" else "away" if marked[1] == "L" else "draw"
            )
        clauses = list(self.clauses(text))
        scored = [c for c in clauses if c.pair and c.period not in ("shootout", "half_time")]
        if scored and (pair := scored[0].pair):
            clauses.remove(main := scored[0])
            words = re.sub(r"[0-9][0-9.,() ]*\W{1,3}[0-9][0-9.,() ]*", "", main.text, count=1)
            clauses += (
                self.clauses(words.strip())
                if not main.understood or main.forfeit or main.status
                else ()
            )
            clauses += self._read_pair(pair, parts)
        elif not all(c.understood and (c.status or c.forfeit) for c in clauses) and (
            re.search("[0-9#]", text) or any(clause.understood for clause in clauses)
        ):
            raise BadCell("score", f"{quote(text)} is not a score. Give both sides, such as 3-1.")
        return [(clause, Remark(clause.text)) for clause in clauses]

    def _read_pair(self, pair: tuple[str, str], parts: Pair[dict[str, Cell]]) -> list[Clause]:
        for side, text in zip(SIDES, pair, strict=True):
            parts[side]["score"] = Cell(
                text, "answer" if self.draft["score"].kind == "answer" else "text"
            )
        try:
            return self._read_sides(parts)
        except BadCell as bad:
            raise BadCell("score", bad.message) from None

    def _read_sides(self, parts: Pair[dict[str, Cell]]) -> list[Clause]:
        texts = [parts[side].get("score", Cell()).text for side in SIDES]
        if all(is_blank(cell.text) for side in SIDES for cell in parts[side].values()):
            return []
        worded = not all(text.isdigit() for text in texts)
        if instead := worded and self._words_for_scores(texts):
            return instead
        more = []
        inner = [_IN_BRACKETS.search(text) for text in texts]
        if inner[0] and inner[1] and not units_of(self.scores.game):
            more.append(Clause(f"({inner[0][1]}-{inner[1][1]})", (inner[0][1], inner[1][1])))
            for side, text in zip(SIDES, texts, strict=True):
                parts[side]["score"] = Cell(_IN_BRACKETS.sub("", text).strip())
        self.score = Pair(*(self.scores.read(side, parts[side]) for side in SIDES))
        return more

    def _words_for_scores(self, texts: list[str]) -> list[Clause]:
        """“Forfeit” in a side's own score cell says who gave the match up; “w/o” who got it."""
        for side, text in zip(SIDES, texts, strict=True):
            if says(text, "forfeit", "walkover"):
                lost = side if says(text, "forfeit") else OPPONENT[side]
                status = cast(Status, f"{lost}_forfeit")
                if texts[0] == texts[1]:
                    both = says(text, "forfeit")
                    return [Clause(text, status="double_forfeit" if both else None, forfeit=True)]
                return [Clause(text, status=status, forfeit=True)]
        clauses = [clause for text in texts if not is_blank(text) for clause in self.clauses(text)]
        statuses = {clause.status if clause.understood else None for clause in clauses}
        return clauses[:1] if len(statuses) == 1 and statuses.isdisjoint({None, "played"}) else []
