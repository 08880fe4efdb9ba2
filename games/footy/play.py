"""The state of play in Pocket Footy."""

from __future__ import annotations

from basics.sides import Pair, Side
from games.footy.box import count
from games.footy.dice import GOAL_POINTS
from games.footy.score import FootyScore, score_from
from games.game import Play
from games.packed import Box


class FootyPlay(Play, frozen=True, kw_only=True):
    """`zone` and `stars` belong to the side in possession."""

    zone: str | None = None
    stars: int = 0
    nominated: str | None = None
    injured: Pair[tuple[str, ...]] = Pair((), ())
    box: Box = 0
    # The play as it was before the last roll, kept only while a star could take that roll back.
    rerollable: FootyPlay | None = None

    def points(self, side: Side) -> int:
        return GOAL_POINTS * count(self.box, side, "goals") + count(self.box, side, "behinds")

    def score(self, side: Side) -> FootyScore:
        return score_from(count(self.box, side, "goals"), count(self.box, side, "behinds"))
