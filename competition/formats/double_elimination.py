"""A knock-out in which it takes two defeats to go out."""

from collections import Counter
from collections.abc import Sequence

from competition.bracket import FINAL, SECOND_FINAL, Feed, Loser, Tie, Winner
from competition.formats.knockout import Knockout, first_round
from competition.stage import StageRules

Places = list[Feed | None]


class DoubleElimination(Knockout):
    key, name = "double_elimination", "Double elimination"

    def ties(self, rules: StageRules, filled: Sequence[bool]) -> Sequence[Tie]:
        draw = _Draw()
        unbeaten = first_round(rules, filled)
        unbeaten, beaten = draw.play("W", unbeaten[::2], unbeaten[1::2])
        while len(unbeaten) > 1:
            unbeaten, dropping = draw.play("W", unbeaten[::2], unbeaten[1::2])
            beaten, _ = draw.play("L", beaten[::2], beaten[1::2])
            # Turned over every other round, so that a first meeting is not repeated at once.
            turn = -1 if draw.rounds["W"] % 2 == 0 else 1
            beaten, _ = draw.play("L", dropping[::turn], beaten)
        assert unbeaten[0]
        assert beaten[0]
        last = max(tie.round for tie in draw.ties)
        return [
            *sorted(draw.ties, key=lambda tie: tie.round),
            Tie(FINAL, "Final", last + 1, unbeaten[0], beaten[0]),
            Tie(SECOND_FINAL, "Second final", last + 2, Loser(FINAL), Winner(FINAL)),
        ]


class _Draw:
    def __init__(self) -> None:
        self.ties: list[Tie] = []
        self.rounds: Counter[str] = Counter()
        self.named: Counter[str] = Counter()

    def play(self, part: str, homes: Places, aways: Places) -> tuple[Places, Places]:
        """Add a round of the winners' ("W") or losers' ("L") part. Gives its winners and losers."""
        self.rounds[part] += 1
        self.named[part] += any(home and away for home, away in zip(homes, aways, strict=True))
        winners, losers = Places(), Places()
        for home, away in zip(homes, aways, strict=True):
            if home is None or away is None:
                winners.append(home or away)
                losers.append(None)
                continue
            round_, number = self.named[part], sum(map(bool, losers)) + 1
            key = f"{part}{round_}-{number}"
            name = f"{'Winners' if part == 'W' else 'Losers'}’ round {round_}, tie {number}"
            self.ties.append(Tie(key, name, self.rounds[part] + (part == "L"), home, away))
            winners.append(Winner(key))
            losers.append(Loser(key))
        return winners, losers
