"""The results grid and the finals bracket."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from dash import html

from dashboard.page import Node
from dashboard.panels.lists import score_text
from dashboard.parts import aria, badge, card, empty, match_link, player_link
from dashboard.tables import Column, table
from leagues.stages.brackets import Bracket, ShownTie, TieSide
from stats.queries.match_lists import regular_scores
from stats.values.info import MatchScore, SeasonInfo
from stats.values.season import TableRow

_MOST_IN_GRID = 32
_REMARKS = {
    "extra_time": "After extra time",
    "shootout": "Shoot-out",
    "forfeit": "Forfeit",
    "walkover": "Walkover",
    "unconfirmed": "Not yet confirmed",
    "level": "Level: to be decided",
    "abandoned": "Abandoned",
}


def results_grid(season: SeasonInfo, rows: Sequence[TableRow]) -> Node:
    title = "Results grid"
    if not 2 <= len(rows) <= _MOST_IN_GRID:
        return card(title, empty("No grid", f"It is drawn for 2 to {_MOST_IN_GRID} players."))
    meetings = defaultdict(list)
    for match in regular_scores(season.id):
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
    explain = "The home player's row, and their score first. Bold is a home win; “v” is to come."
    return card(title, table(title, columns, lines, style="crosstable compact"), explain=explain)


def bracket_card(finals: Bracket) -> Node:
    ties = sorted(finals.ties, key=lambda tie: tie.round)
    rounds = [
        html.Div([_tie(tie) for tie in together], className="round")
        for _, together in groupby(ties, key=lambda tie: tie.round)
    ]
    drawn = html.Div(rounds, className="bracket", tabIndex=0, role="group", **aria(label="Bracket"))
    champion = finals.champion_name and f"{finals.champion_name} is the champion."
    explain = champion or finals.message or "The small number is each player's seed."
    return card(finals.name, drawn, explain=explain)


def _meeting(match: MatchScore) -> Node:
    style = "live" if match.status == "live" else match.winner or "pending"
    return html.A(score_text(match), href=f"/matches/{match.id}/", className=f"meeting {style}")


def _tie(tie: ShownTie) -> Node:
    remark = _REMARKS.get(tie.decided_by or tie.status)
    head = [
        match_link(tie.match, tie.name) if tie.match else html.Span(tie.name),
        badge("Live", "live") if tie.status == "live" else remark and html.Span(remark),
    ]
    sides = [_place(side, tie.winner) for side in (tie.home, tie.away)]
    return html.Div([html.Div(head, className="tie-name"), *sides], className="tie")


def _place(place: TieSide, winner: int | None) -> Node:
    if place.player is None:
        waiting = "Nobody" if place.nobody else place.comes_from
        return html.Div([html.Small(), html.Span(waiting)], className="place-in-tie muted")
    points = "" if place.points is None else str(place.points)
    shootout = "" if place.shootout is None else f" ({place.shootout})"
    return html.Div(
        [
            html.Small(place.seed),
            player_link(place.player, place.name or ""),
            html.Span(points + shootout, className="num"),
        ],
        className="place-in-tie winner" if place.player == winner else "place-in-tie",
    )
