"""The results grid."""

from collections import defaultdict
from collections.abc import Sequence

from dash import html

from dashboard.page import Node
from dashboard.panels.lists import score_text, shootout_text, winner_of
from dashboard.panels.standings import NamedLine
from dashboard.parts import card, empty, player_link
from dashboard.tables import Column, table
from stats.queries.match_lists import stage_scores
from stats.values.info import MatchScore, SeasonInfo

_MOST_IN_GRID = 32


def results_grid(season: SeasonInfo, rows: Sequence[NamedLine], stage: int = 1) -> Node:
    title = "Results grid"
    if not 2 <= len(rows) <= _MOST_IN_GRID:
        return card(title, empty("No grid", f"It is drawn for 2 to {_MOST_IN_GRID} players."))
    meetings = defaultdict(list)
    for match in stage_scores(season.id, stage):
        meetings[match.home_id, match.away_id].append(_meeting(match))
    columns = [
        Column("Home \\ away", style="name"),
        *(
            Column(f"{place} {row.name[:3]}", row.name, "centre")
            for place, row in enumerate(rows, 1)
        ),
    ]
    lines = [
        [
            [html.Span(f"{place} ", className="muted"), player_link(home.player, home.name)],
            *(
                html.Span(className="self") if home is away else meetings[home.player, away.player]
                for away in rows
            ),
        ]
        for place, home in enumerate(rows, 1)
    ]
    explain = "The home side's row, and their score first. Bold is a home win; “v” is to come."
    return card(title, table(title, columns, lines, style="crosstable compact"), explain=explain)


def _meeting(match: MatchScore) -> Node:
    style = "live" if match.status == "live" else winner_of(match) or "pending"
    text = f"{score_text(match)} ({shootout_text(match)})" if match.shootout else score_text(match)
    return html.A(text, href=f"/matches/{match.id}/", className=f"meeting {style}")
