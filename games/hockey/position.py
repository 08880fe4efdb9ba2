"""The state of play between two events."""

from __future__ import annotations

from msgspec.structs import replace

from basics.sides import Side
from games.game import Play
from games.hockey.box import ONE
from games.hockey.pitch import CENTRE, Point, own_spot
from games.packed import Box

LONGEST_RUN = 3


class Position(Play, frozen=True, kw_only=True, gc=False):
    """The state of play. A new one has no history, as after a stoppage or a turnover."""

    ball: Point | None = None
    box: Box = 0
    # Where the latest flick was made or the latest foul committed, for the statistics.
    place: Point | None = None
    # The free hit that is due may be taken anywhere in the taker's circle.
    anywhere_in_circle: bool = False

    # The move in progress: its hits so far, and the restart that began it.
    move: int = 0
    origin: str | None = None
    blocks_left: int = 0
    after_corner: bool = False
    runner: int | None = None
    run: int = 0
    push_in_taker: int | None = None
    onside_figure: int | None = None

    # Straight after a flick, what a foul that voids it goes back to.
    before_flick: Position | None = None
    # Straight after a foul, what playing on leads to.
    if_played_on: Position | None = None


def award(due: str, side: Side, spot: Point | None, box: Box) -> Position:
    """Return the position with `due` awarded to `side`, at `spot` unless it has a fixed one."""
    return Position(due=due, possession=side, ball=own_spot(due, side) or spot, box=box)


def bully(box: Box) -> Position:
    return Position(due="bully", ball=CENTRE, box=box)


def goal(side: Side, box: Box) -> Position:
    return bully(box + ONE[side]["goals"])


def without_takebacks(position: Position) -> Position:
    """Return `position` without the chance to void the last flick or to play on."""
    if position.before_flick is None and position.if_played_on is None:
        return position
    return replace(position, before_flick=None, if_played_on=None)


def breach_by(position: Position, figure: int) -> str | None:
    """Return the foul that `figure` would commit by taking the next flick, or `None`."""
    if position.run == LONGEST_RUN and figure == position.runner:
        return "fourth_flick"
    if figure == position.push_in_taker:
        return "push_in_taker"
    if figure == position.onside_figure:
        return "onside_figure"
    return None
