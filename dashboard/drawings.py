"""What a game adds to the dashboard: the `DRAWINGS` in `dashboard/<its key>/drawings.py`.

A game without that folder still has its tables, box scores, worm and commentary.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from basics.sides import Pair
from dashboard.page import Node, Visit
from dashboard.svg import Svg
from games.registry import all_games
from games.replay import Replay, Step
from games.stat_types import Analysis, Insights
from games.tally import Counter, Tally
from stats.values.season import SeasonGuide

V = TypeVar("V")


@dataclass(frozen=True)
class Sample:
    """The stored statistics of one player, or of everyone, over some matches."""

    name: str
    player_id: int | None
    tally: Tally
    # What `Game.insights` made of the tally.
    insights: Insights
    matches: int
    # For each section of the tally, how many of those matches recorded it.
    recorded: Mapping[str, int]

    def matches_with(self, section: str) -> int:
        return self.recorded.get(section, 0)


@dataclass(frozen=True)
class MatchView:
    """What a game's panels are given to draw one match."""

    visit: Visit
    match_id: int
    sides: Pair[Sample]
    # What `Game.analyse` stored.
    analysis: Analysis | None
    replay: Replay


@dataclass(frozen=True)
class GroupView:
    """A season, or all of a club's play in one game."""

    visit: Visit
    club_id: int
    # `None` for a club with no season of this game.
    advice: SeasonGuide | None
    everyone: Sample
    players: Sequence[Sample]


@dataclass(frozen=True)
class PlayerView:
    """A player's season or career, and everyone's over the same stretch."""

    visit: Visit
    club_id: int
    player: Sample
    everyone: Sample


@dataclass(frozen=True)
class Tab(Generic[V]):
    """`?tab=slug` on its page. It is offered once a section of the tally begins as it `needs`."""

    slug: str
    label: str
    draw: Callable[[V], Sequence[Node]]
    needs: str | tuple[str, ...] = ()


@dataclass(frozen=True)
class Field:
    """The replay's backdrop, and what to draw on it."""

    view_box: str
    # Given the match's rules.
    ground: Callable[[Any], Svg]
    # The position after the last of the steps given; the few before it are there for a trail.
    position: Callable[[Sequence[Step], Any], Svg]
    # How to read it, given the players' names.
    caption: Callable[[Pair[str]], str]


@dataclass(frozen=True)
class PlayMap:
    """Explore's field: the dots for each value of one column of the plays, on some chalk lines."""

    column: str
    size: tuple[float, float]
    spots: Mapping[str, Sequence[tuple[float, float]]]
    # Each is a run of points. The first is the boundary.
    lines: Sequence[Sequence[tuple[float, float]]]
    # The smallest and the largest, in pixels.
    dot_sizes: tuple[int, int]
    # Whether there are few enough dots to write each one's name and figure.
    labelled: bool


def _numbered(period: int, rules: Any) -> str:
    return f"P{period}"


def _nothing(view: object) -> Sequence[Any]:
    return ()


@dataclass(frozen=True)
class Drawings:
    """A game's own field, panels and tabs. Each part is optional."""

    field: Field | None = None
    play_map: PlayMap | None = None
    # A period's short name, given its number and the rules.
    period_name: Callable[[int, Any], str] = _numbered
    # Panels on the first tab of a match: how it turned.
    overview: Callable[[MatchView], Sequence[Node]] = _nothing
    # Box score lines that are estimated, not counted, such as expected goals.
    estimates: Callable[[Sample], Sequence[tuple[Counter, float | None]]] = _nothing
    match_tabs: Sequence[Tab[MatchView]] = ()
    season_tabs: Sequence[Tab[GroupView]] = ()
    player_tabs: Sequence[Tab[PlayerView]] = ()
    # Beside the game's ratings and records, at /clubs/ID/games/KEY/.
    club_tabs: Sequence[Tab[GroupView]] = ()
    # A static file, such as "dashboard/footy.css".
    stylesheet: str = ""


@cache
def drawings_for(game_key: str) -> Drawings:
    """The game's `DRAWINGS`, or empty ones if it has none."""
    if not (Path(__file__).parent / game_key / "drawings.py").is_file():
        return Drawings()
    drawings: Drawings = import_module(f"dashboard.{game_key}.drawings").DRAWINGS
    return drawings


def stylesheets() -> list[str]:
    games = (drawings_for(key).stylesheet for key in all_games())
    return [
        "dashboard/parts.css",
        "dashboard/pages.css",
        "dashboard/screen.css",
        *filter(None, games),
    ]
