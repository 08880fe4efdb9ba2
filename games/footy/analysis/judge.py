"""Splitting a match's margin into the luck of each roll and the cost of each decision.

The worth of the position starts at nothing and ends at nothing. In between, each change in it and
each point scored is put down to one cause, so the causes add up to the margin.
"""

from msgspec import Struct

from basics.sides import Side
from games.events import Note
from games.footy.analysis.solver import Solution, best_of
from games.footy.events import FootyRules, Nominate, Reroll, Roll
from games.footy.play import FootyPlay
from games.footy.rules import can_nominate, take_back
from games.state import Step
from games.tally import MILLION

# A choice that costs less than this is too close to call a mistake.
SMALLEST_MISTAKE = MILLION // 100
SIGN: dict[Side | None, int] = {"home": 1, "away": -1, None: 0}


class Luck(Struct, frozen=True):
    """How much better than the average of its die a roll was, for the side that rolled it."""

    seq: int
    side: Side
    die: str
    face: str
    worth: int


class Decision(Struct, frozen=True):
    """A chance to spend stars. A choice is `reroll`, a face to nominate, or `None` to play on.

    `face` is the one that could be rerolled. `stake` is the best choice less the worst.
    """

    seq: int
    side: Side
    face: str | None
    chosen: str | None
    best: str | None
    cost: int
    stake: int

    @property
    def mistake(self) -> str | None:
        if self.cost < SMALLEST_MISTAKE:
            return None
        if self.face:
            return "wasted_reroll" if self.chosen else "missed_reroll"
        if self.chosen and self.best:
            return "wrong_nomination"
        return "wasted_nomination" if self.chosen else "missed_nomination"


class Judgement:
    """All in millionths of a point. `cut_short` and `worth` are as home sees them."""

    def __init__(self, steps: list[Step], rules: FootyRules, solution: Solution) -> None:
        self.rolls: list[Luck] = []
        self.decisions: list[Decision] = []
        self.cut_short = 0
        self.worth = 0
        self._rules, self._solution = rules, solution
        for step in steps:
            if not isinstance(step.event, Note):
                self._judge(step)

    @property
    def dice(self) -> int:
        return sum(SIGN[roll.side] * roll.worth for roll in self.rolls)

    @property
    def choices(self) -> int:
        return -sum(SIGN[decision.side] * decision.cost for decision in self.decisions)

    def _judge(self, step: Step) -> None:
        event, before, after = step.event, step.before.play, step.after.play
        was, self.worth = self.worth, self._worth(after)
        if not isinstance(event, Roll | Reroll | Nominate):
            self.cut_short += self.worth - was
            return
        if before.rerollable:
            last, taken = self.rolls[-1], isinstance(event, Reroll)
            choices = self._solution.rerolls(before)
            seq, chosen = (step.seq, "reroll") if taken else (last.seq, None)
            self._decide(seq, last.side, last.face, chosen, choices)
        if isinstance(event, Reroll):
            before = take_back(before, self._rules)
        elif can_nominate(before):
            chosen = event.face if isinstance(event, Nominate) else None
            choices = self._solution.nominations(before)
            self._decide(step.seq, before.possession, None, chosen, choices)
        if not isinstance(event, Nominate):
            side = before.possession or event.side
            assert side is not None
            scored = after.points(side) - before.points(side) if before.due == "forward" else 0
            luck = scored * MILLION + SIGN[side] * self.worth - self._solution.throw(before)
            self.rolls.append(Luck(step.seq, side, before.due, event.face, luck))

    def _decide(
        self,
        seq: int,
        side: Side,
        face: str | None,
        chosen: str | None,
        choices: dict[str | None, int],
    ) -> None:
        best = best_of(choices)
        cost, stake = choices[best] - choices[chosen], choices[best] - min(choices.values())
        self.decisions.append(Decision(seq, side, face, chosen, best, cost, stake))

    def _worth(self, play: FootyPlay) -> int:
        """Equity, but with the chance to reroll still open."""
        if play.rerollable:
            return SIGN[play.rerollable.possession] * max(self._solution.rerolls(play).values())
        return SIGN[play.possession] * self._solution.equity(play)
