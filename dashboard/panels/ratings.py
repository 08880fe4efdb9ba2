"""The chart of a player's rating after each match, or of two players'."""

from collections.abc import Iterator, Sequence

from dash import html

from basics.sides import SIDES
from dashboard.charts import Plotly, chart
from dashboard.page import Node, Visit
from dashboard.parts import card
from dashboard.sheets import with_sheet
from games.game import AnyGame
from stats.careers import PROVISIONAL_BELOW, RECENT_MATCHES
from stats.queries.players import rating_history
from stats.values.career import Appearance, Career
from stats.values.info import PlayerInfo

RATING_EXPLAINED = (
    "Everyone starts at 1500, and gains more for beating a stronger player. A rating is "
    f"provisional until it rests on {PROVISIONAL_BELOW} matches."
)
# Room above and below the line, so that one match still gives an axis of whole numbers.
_MARGIN = 15

# A player's matches by their number in the career, from 1.
_Stretch = dict[int, Appearance]


def rating_card(visit: Visit, game: AnyGame, careers: Sequence[tuple[PlayerInfo, Career]]) -> Node:
    """The latest matches. The filter `back` goes that many pages into the past."""
    most = max(career.record.played for _, career in careers)
    pages = -(-most // RECENT_MATCHES)
    back = int(visit.choice("back", [str(page) for page in range(pages)]))
    lines = [(player.name, _stretch(player, game, career, back)) for player, career in careers]
    ratings = [match.rating for _, stretch in lines for match in stretch.values()] or [1500]
    numbers = [number for _, stretch in lines for number in stretch] or [1]
    first, last = min(numbers), max(numbers)
    layout = {
        "showlegend": len(careers) > 1,
        "xaxis": {"title": {"text": "Matches played"}, "zeroline": False}
        | ({"dtick": 1, "range": [first - 0.5, last + 0.5]} if last - first < 8 else {}),
        "yaxis": {"tickformat": "d", "range": [min(ratings) - _MARGIN, max(ratings) + _MARGIN]},
    }
    alt = " ".join(
        f"{player.name} is rated {career.rating.rating}; their best is {career.rating.best}."
        for player, career in careers
    )
    traces = [_trace(side, *line) for side, line in zip(SIDES, lines, strict=False)]
    steps = [("Earlier", back + 1), ("Later", back - 1)]
    links = [
        html.A(text, href=visit.link(back=to or None), className="button small")
        for text, to in steps
        if 0 <= to < pages
    ]
    shown = html.Span(f"Matches {first:,} to {last:,} of {most:,}")
    return card(
        "Rating",
        with_sheet(chart(traces, layout, alt=alt), "Rating", lambda: _sheet(lines)),
        html.Div([shown, *links], className="actions") if links else None,
        explain=RATING_EXPLAINED,
        matches=most if len(careers) == 1 else None,
    )


def _stretch(player: PlayerInfo, game: AnyGame, career: Career, back: int) -> _Stretch:
    history = rating_history(player, game.key) if back else career.history
    numbered = list(enumerate(history, career.record.played - len(history) + 1))
    end = max(0, len(numbered) - back * RECENT_MATCHES)
    return dict(numbered[max(0, end - RECENT_MATCHES) : end])


def _trace(side: str, name: str, stretch: _Stretch) -> Plotly:
    return {
        "x": list(stretch),
        "y": [match.rating for match in stretch.values()],
        "text": [
            f"{match.rating} after {match.scored}–{match.conceded} v {match.opponent_name}"
            for match in stretch.values()
        ],
        "name": name,
        "mode": "lines+markers",
        "line": {"color": f"var(--{side})", "width": 2.5},
        "marker": {"symbol": "circle" if side == "home" else "square", "size": 6},
        "hoverinfo": "text",
    }


def _sheet(lines: Sequence[tuple[str, _Stretch]]) -> Iterator[list[str | int]]:
    yield ["Player", "Match", "Opponent", "For", "Against", "Rating"]
    for name, stretch in lines:
        for number, match in stretch.items():
            yield [name, number, match.opponent_name, match.scored, match.conceded, match.rating]
