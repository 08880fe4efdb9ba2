"""The big screen's scores: matches in play, those that have just ended, and then the rest."""

from collections.abc import Sequence

from dash import html

from basics.sides import SIDES
from dashboard.page import Node
from dashboard.panels import lists
from dashboard.parts import badge, element
from dashboard.screen.slides import LINES_ON_A_SLIDE, Block, fitted
from dashboard.screen.teams import with_games
from stats.queries.match_lists import MatchFilter, list_matches, matches_on_now
from stats.queries.teams import scoreboards
from stats.values.info import ClubInfo, MatchInfo

_ON_A_SLIDE = 6
# A little under its share, so that six add up to a slide in spite of rounding.
TILE_LINES = LINES_ON_A_SLIDE / _ON_A_SLIDE - 0.01


def match_blocks(club: ClubInfo) -> list[Block]:
    """Earlier results fill the first slide. With nothing on, the next matches follow them."""
    where, on_now = MatchFilter(clubs=[club.id]), matches_on_now(club.id)
    shown = {match.id for match in on_now}
    latest = list_matches(where, "latest", _ON_A_SLIDE) if len(on_now) < _ON_A_SLIDE else []
    earlier = [match for match in latest if match.id not in shown][: _ON_A_SLIDE - len(on_now)]
    coming = [] if on_now else list_matches(where, "coming", _ON_A_SLIDE)
    boards, tiles = scoreboards(on_now), {m.id: _match_tile(m, on_now=True) for m in on_now}
    return [
        *(with_games(each, boards[pk]) if pk in boards else each for pk, each in tiles.items()),
        *(_match_tile(match, on_now=False) for match in (*earlier, *coming)),
    ]


def tile(
    labels: Sequence[Node],
    names: Sequence[str],
    scores: Sequence[str],
    winner: int | None = None,
    style: str = "",
) -> Block:
    """Two names, each with its score. `winner` is an index; `style` is "live" or "just-ended"."""
    sides = [
        element(
            "Div",
            [fitted(name), element("B", score, className="points")],
            className="tile-side winner" if index == winner else "tile-side",
        )
        for index, (name, score) in enumerate(zip(names, scores, strict=True))
    ]
    head = element("Div", list(labels), className="tile-head")
    return Block(html.Div([head, *sides], className=f"tile {style}"), TILE_LINES)


def _match_tile(match: MatchInfo, *, on_now: bool) -> Block:
    marks, live = lists.status_badges(match), match.status == "live"
    if match.status == "finished" and on_now and not marks:
        marks = [badge("Full time", "gold")]
    if match.simulated and not match.club.simulated:
        marks.append(badge("Simulated", "simulated"))
    fixture = match.fixture
    where = (fixture.part or fixture.league_name) if fixture else "Friendly"
    facts = where if on_now else " · ".join(filter(None, [lists.date_of(match), where]))
    if match.status == "scheduled":
        marks.insert(0, badge("Next"))
    written = lists.score_text(match)
    winner = lists.winner_of(match)
    return tile(
        [*marks, element("Span", facts, className="tile-facts")],
        [match.home.name, match.away.name],
        ["", ""] if written == "v" else written.split("–"),
        next((index for index, side in enumerate(SIDES) if side == winner), None),
        "live" if live else "just-ended" * on_now,
    )
