"""What came of one match: its status, score and shoot-out, from all that is written about it."""

import re
from dataclasses import dataclass, field
from typing import cast

from basics.sides import SIDES, Pair, Side
from imports.files.sheet import Cell, quote
from imports.reading.drafts import Draft, Remark, Status
from imports.reading.labels import Label
from imports.reading.ledger import LEAVE_OUT, Ledger
from imports.reading.remarks import Clause, amends, read_clauses, scores_in
from imports.reading.score_cells import ScoreCells
from imports.reading.scores import BadCell, Score, ScoreReader, is_blank, rough_points
from imports.vocabulary import mentions, plain, says

Points = tuple[int, int]

FORFEIT_CHOICES = ("home forfeit", "away forfeit", "double forfeit")
_STATUS_OPTIONS = {
    "ignore": "Nothing: it changes no result",
    "scheduled": "Not played yet",
    "postponed": "Postponed",
    "cancelled": "Cancelled",
    "home_forfeit": "The home player forfeited",
    "away_forfeit": "The away player forfeited",
    "double_forfeit": "Both forfeited",
    "finals": "A finals match, out of the table",
    LEAVE_OUT: "Leave these matches out",
}
_SCORE_OPTIONS = {
    "ignore": "Nothing: keep the first score",
    "shootout": "A shoot-out",
    "result": "The result that counts",
    "added": "Extra time, to add to the first score",
    LEAVE_OUT: "Leave these matches out",
}


def _is_initials(clause: Clause) -> bool:
    return bool(clause.label and clause.label.finals) and len(clause.text) < 3


class NoMatch(Exception):
    """The line is sound, but there is no match in it. The message says what it is."""


@dataclass
class OutcomeReader:
    """Reads one draft. `read` raises `BadCell`, or `NoMatch` if the user leaves the match out."""

    draft: Draft
    scores: ScoreReader
    ledger: Ledger
    status: Status | None = None
    score: Pair[Score] | None = None
    shootout: Points | None = None
    labels: list[Label] = field(default_factory=list)
    _forfeit: bool = False
    _winner: Side | None = None

    def read(self) -> Status:
        cells = ScoreCells(self.draft, self.scores)
        said, self.score = cells.read(), cells.score
        for period in ("extra_time", "shootout"):
            sides = [self.draft[f"{side}_{period}"].text for side in SIDES]
            text = self.draft[period].text or "-".join(re.sub(r"[.,]0$", "", s) for s in sides)
            if not is_blank(text) and not says(text, "no") and text != "0-0":
                said += cells.in_column(period, text)
        for remark in (Remark(self.draft["status"].text), *self.draft.remarks):
            if remark.doubt:
                said.append((Clause(remark.text), remark))
            elif doubt := self._doubt_in(remark):
                said.append((doubt, remark._replace(doubt="sure")))
            elif not is_blank(remark.text) or remark.text in ("*", "†"):
                said += [(clause, remark) for clause in cells.clauses(remark.text)]
        # A shoot-out is judged against the score after extra time.
        for clause, remark in sorted(said, key=lambda each: each[0].period != "extra_time"):
            self._take(clause, remark)
        if self.score and not any(clause.pair for clause, _ in said):
            # In “Ada 1-0 Bram (HT)” the only score is not the result.
            for clause, remark in said:
                if clause.period == "half_time" and not remark.free:
                    self._ask(clause, remark)
        self._check_winner()
        return self._settle()

    @property
    def _points(self) -> Points | None:
        return (self.score.home["points"], self.score.away["points"]) if self.score else None

    def _doubt_in(self, remark: Remark) -> Clause | None:
        """Such as “should be 1-3” or “entered twice”, in a note that would be passed over."""
        if not remark.text or not self.score or remark.score:
            return None
        clauses = read_clauses(remark.text)
        if all(clause.understood and not clause.aside for clause in clauses):
            return None
        text = remark.text.removeprefix("@ ")
        others = [p for p in scores_in(text) if tuple(map(rough_points, p)) != self._points]
        if others and amends(text):
            return Clause(text, others[0])
        return Clause(text) if mentions(text, "doubted") else None

    def _take(self, clause: Clause, remark: Remark) -> None:
        line = self.draft.line
        if remark.score or remark.doubt:
            self._ask(clause, remark)
        elif remark.free and self._is_stray_score(clause):
            self._ask(clause, remark._replace(doubt="slight"))
        elif clause.aside or (remark.free and not clause.understood and not self._matters(clause)):
            if remark.column is None:
                self.ledger.pass_over(line, clause.text, "it changes no result")
        # In a column of anything, “SF” may be someone's initials.
        elif not clause.understood or (remark.free and _is_initials(clause)):
            self._ask(clause, remark)
        elif clause.label:
            self.labels.append(clause.label)
        elif clause.status or clause.forfeit:
            # A note may tell of a match that was put off and has been played since.
            stale = remark.free and self.score and clause.status in ("postponed", "scheduled")
            if not stale and not (clause.status == "played" and (self.status or remark.free)):
                self.status, self._forfeit = clause.status or self.status, clause.forfeit
                if clause.pair and not self.score:
                    self.score = self._score_of(clause.pair)
        elif clause.pair:
            self._take_score(clause, clause.pair, remark)
        elif clause.period == "shootout" and not remark.free:
            self._ask(clause, remark)
        elif clause.winner:
            self._winner = clause.winner

    def _is_stray_score(self, clause: Clause) -> bool:
        """Such as “Ada leads the series 3-1”: most likely not this match's, but no earlier one."""
        stray = clause.pair and self.score and not clause.understood and not self._matters(clause)
        return bool(stray and clause.pair and not self._is_earlier(clause.pair))

    def _matters(self, clause: Clause) -> bool:
        """In free text a score matters only if it cannot have been one on the way to the result."""
        if clause.pair and not re.search(r"[^\W\d]{3}.*[^\W\d]{3}.*[^\W\d]{3}", clause.text):
            return not self._is_earlier(clause.pair)
        level = self._points is not None and self._points[0] == self._points[1]
        return clause.weighty and (not clause.pair or level or not self.score)

    def _score_of(self, pair: tuple[str, str]) -> Pair[Score]:
        sides = zip(SIDES, pair, strict=True)
        return Pair(*(self.scores.read(side, {"score": Cell(text)}) for side, text in sides))

    def _points_of(self, pair: tuple[str, str]) -> Points:
        score = self._score_of(pair)
        return score.home["points"], score.away["points"]

    def _is_earlier(self, pair: tuple[str, str]) -> bool:
        try:
            other = self._points_of(pair)
        except BadCell:
            return False
        return bool(self._points and other[0] <= self._points[0] and other[1] <= self._points[1])

    def _take_score(self, clause: Clause, pair: tuple[str, str], remark: Remark) -> None:
        points, other = self._points or (0, 0), self._points_of(pair)
        if clause.period == "shootout":
            self._set_shootout(other, clause.winner)
        elif clause.period == "half_time" or (clause.period is None and self._is_earlier(pair)):
            self.ledger.pass_over(
                self.draft.line, "Scores before full time", "they change no result"
            )
        elif clause.period and other[0] >= points[0] and other[1] >= points[1]:
            self.score = self._score_of(pair)
        else:
            self._ask(clause, remark)

    def _set_shootout(self, shots: Points, winner: Side | None) -> None:
        if shots[0] == shots[1]:
            raise BadCell("score", f"“{shots[0]}-{shots[1]}” is not a shoot-out with a winner.")
        self.shootout, self._winner = shots, winner or self._winner

    def _ask(self, clause: Clause, remark: Remark) -> None:
        line, text = self.draft.line, clause.text
        if clause.pair and self.score:
            # The figures differ from line to line, and the question does not.
            level = self.score.home["points"] == self.score.away["points"]
            about = ("score", f"{re.sub('[0-9]+', '0', text)} {clause.period} {level}")
            message = f"{quote(text)} is a second score for this match. What is it?"
            options = _SCORE_OPTIONS
        else:
            for side in SIDES:
                text = text.replace(self.draft[side].text, f"\0{side}")
            about = ("remark", plain(text) or text)
            message = f"What does {quote(clause.text)} say about a match?"
            options = _STATUS_OPTIONS
        answer = self.ledger.ask(
            line,
            about,
            message,
            options,
            column=remark.column,
            retype=remark.column is None and self.draft.typed,
            likely="ignore" if remark.doubt == "slight" else None,
        )
        if answer == LEAVE_OUT:
            raise NoMatch("left out, as you said")
        if answer == "finals":
            self.labels.append(Label(finals=clause.text[:60]))
        elif clause.pair and self.score and answer == "shootout":
            self._set_shootout(self._points_of(clause.pair), None)
        elif clause.pair and self.score and answer in ("result", "added"):
            first, second = self.score, self._score_of(clause.pair)
            sums = [
                {k: first[s][k] + second[s][k] for k in first[s] if k in second[s]} for s in SIDES
            ]
            self.score = second if answer == "result" else Pair(*sums)
        elif answer and answer != "ignore":
            self.status, self.score = cast(Status, answer), None

    def _check_winner(self) -> None:
        winner, points = self._winner or self.draft.winner, self._points
        if not winner or not points or self._forfeit:
            return
        if points[0] == points[1]:
            if self.shootout and winner != "draw":
                high, low = sorted(self.shootout, reverse=True)
                self.shootout = (high, low) if winner == "home" else (low, high)
            elif winner != "draw":
                name = self.draft[winner].text
                self.ledger.pass_over(self.draft.line, f"That {name} won", "the score is level")
        elif winner != ("home" if points[0] > points[1] else "away"):
            if winner == "draw" or not self.draft.may_turn or not self.score:
                said = "it was drawn" if winner == "draw" else f"{self.draft[winner].text} won"
                raise BadCell("score", f"The line says that {said}, and its score does not.")
            self.score = Pair(self.score.away, self.score.home)

    def _settle(self) -> Status:
        status, points = self.status, self._points
        role = (
            "status"
            if self.draft["status"].text
            else "score"
            if "score" in self.draft.cells
            else ""
        )
        if self._forfeit and not (status or "").endswith("forfeit"):
            winner = self._winner or self.draft.winner
            if points and points[0] != points[1]:
                winner = "home" if points[0] > points[1] else "away"
            if winner not in SIDES:
                who = (
                    f"Say who forfeited: {', '.join(FORFEIT_CHOICES[:2])} or {FORFEIT_CHOICES[2]}."
                )
                raise BadCell(role or "home_score", who, FORFEIT_CHOICES)
            status = "away_forfeit" if winner == "home" else "home_forfeit"
        if status in (None, "played"):
            if status and not points:
                raise BadCell(role, "The match is marked as played but has no score.")
            return "played" if points else "scheduled"
        if status in ("postponed", "scheduled") and points not in (None, (0, 0)):
            what = "postponed" if status == "postponed" else "not yet played"
            message = f"The match is marked as {what} but has a score. Does the score count?"
            options = {"played": "Yes, it was played", status: f"No, it is {what}"}
            if self.ledger.ask(self.draft.line, ("scored", status), message, options) != status:
                return "played"
        self.score = self.shootout = None
        return cast(Status, status)
