"""One match's statistics, and its events with their commentary."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from basics.sides import Pair, Side
from games.stat_types import Analysis, Insights
from stats.values.totals import Cells, Number

# `partial` if play stopped before the last period; `score` for a result alone; `none` before play.
Detail = Literal["full", "key", "partial", "score", "none"]
# By counter. `None` is "not recorded".
BoxScore = Pair[dict[str, Number | None]]
# These two take their shape from the game, and the OpenAPI has a component for each.
Scores = Annotated[Pair[dict[str, int | None]], Meta(extra_json_schema={"component": "Scores"})]
EventJson = Annotated[dict[str, Any], Meta(extra_json_schema={"component": "Event"})]


class Period(Struct):
    """`score` is the running score at its end, from play alone. `box` is for it alone."""

    period: int
    first_step: int
    score: Scores
    last_step: int
    box: BoxScore | None = None


class WormPoint(Struct):
    """Each side's points after a score. `step` counts the events as played, from 1."""

    step: int
    seq: int
    period: int
    t: Number | None
    home: int
    away: int


class Timeline(Struct):
    """How the score moved over a match of `length` steps."""

    periods: list[Period]
    worm: list[WormPoint]
    length: int


class MatchStatistics(Timeline, kw_only=True):
    """A match as of `version`. `problem` says why it could not be replayed."""

    up_to_date: bool
    version: int
    problem: str | None
    detail: Detail
    box: BoxScore | None
    tally: Pair[Cells]
    analysis: Analysis | None
    insights: Pair[Insights]


class Moment(Struct):
    """An event as it was played, with its commentary and the position that it left."""

    step: int
    seq: int
    period: int
    t: Number | None
    type: str
    event: EventJson
    text: str
    scored: bool
    score: Scores
    due: str | None
    possession: Side | None
    position: dict[str, Any]
