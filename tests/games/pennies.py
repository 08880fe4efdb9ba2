"""A third game, known only to the tests: shove a penny, and score if it lands in a bed."""

from typing import Literal

from msgspec.structs import replace

from basics.refusal import Illegal
from basics.sides import OPPONENT, Pair, Side
from games.events import Event, Score
from games.game import Game, Option, Play, Rules
from games.tally import Counter


class Shove(Event, frozen=True, kw_only=True, tag="shove"):
    lands: Literal["bed", "line"]
    side: Side | None = None


class Board(Play, frozen=True, kw_only=True):
    beds: Pair[int] = Pair(0, 0)
    shoves: Pair[int] = Pair(0, 0)


class Pennies(Game):
    key = "pennies"
    name = "Shove Ha'penny"
    rules_type = Rules
    event_types = (Shove,)
    counters = (Counter("shoves", "Shoves", "Pennies shoved.", headline=True),)

    def new_play(self, rules):
        return Board()

    def start_period(self, play, rules):
        return replace(play, due="shove", possession="home")

    def end_period(self, play, rules):
        return replace(play, due=None, possession=None)

    def apply(self, play, event, rules):
        side = play.possession
        if event.side not in (None, side):
            raise Illegal(f"It is {side}'s shove.")
        return replace(
            play,
            possession=OPPONENT[side],
            beds=play.beds.having(side, play.beds[side] + (event.lands == "bed")),
            shoves=play.shoves.having(side, play.shoves[side] + 1),
        )

    def score(self, play):
        return Pair(Score(points=play.beds.home), Score(points=play.beds.away))

    def box(self, play):
        return Pair({"shoves": play.shoves.home}, {"shoves": play.shoves.away})

    def legal(self, play, rules, *, running):
        return [Option({"type": "shove"}, choose={"lands": ["bed", "line"]})] if running else []


GAME = Pennies()
