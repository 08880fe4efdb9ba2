"""A circuit's ranking, how one player's total is made up, and its events."""

from collections.abc import Sequence

from dash import html
from django.utils.dateformat import format as format_date

from basics.words import ordinal
from dashboard.page import Node, Visit
from dashboard.panels.standings import PLAYER, POINTS, POSITION
from dashboard.parts import badge, card, empty, figure, grid, player_link
from dashboard.tables import Column, Row, table
from leagues.circuits.ranking import CircuitRow, Ranking, ShownEvent

_MOST_PARTS_IN_A_ROW = 12


def number(value: float) -> str:
    """With no more decimals than it has."""
    return figure(value, 2).rstrip("0").rstrip(".")


def headline(ranking: Ranking) -> str:
    top = [row for row in ranking.rows if row.position == 1]
    ended = sum(event.ended for event in ranking.events)
    after = f"after {ended} of {len(ranking.events)} events"
    if len(top) == 1:
        return f"{top[0].name} leads with {number(top[0].total)}, {after}."
    return f"{len(top)} players share the lead, {after}." if top else "Nobody is ranked yet."


def glances(rankings: Sequence[Ranking], most: int) -> Node:
    """The top of each, for the club's page."""
    return grid(*(_glance(each, most) for each in rankings)) if rankings else None


def _glance(ranking: Ranking, most: int) -> Node:
    rows = [row for row in ranking.rows[:most] if row.position]
    lines = [[r.position, player_link(r.player, r.name), number(r.total)] for r in rows]
    return card(
        ranking.name,
        table(ranking.name, [POSITION, PLAYER, POINTS], lines, legend=False) if lines else None,
        explain=headline(ranking),
        more=("Full ranking", f"/circuits/{ranking.circuit}/"),
    )


def ranking_cards(visit: Visit, ranking: Ranking) -> list[Node]:
    ranked = [row for row in ranking.rows if row.position]
    nobody = empty("Nobody is ranked yet", "An event gives its points once it has ended.")
    others = ranking.rows[len(ranked) :]
    return [
        card(
            "Ranking",
            _table(visit, "Ranking", ranked) if ranked else nobody,
            html.P(ranking.method, className="note"),
            explain="Choose a total to see how it is made up." if ranked else None,
        ),
        card("Too few events to be ranked", _table(visit, "Not ranked", others))
        if others
        else None,
    ]


def parts_card(visit: Visit, ranking: Ranking, row: CircuitRow) -> Node:
    events = {event.season: event for event in ranking.events}
    lines = []
    for part in row.parts:
        event = events[part.season]
        factors = [number(part.base), *[number(event.weight)] * (event.weight != 1)]
        factors += [f"{event.percent}%"] * (event.percent != 100)
        name = [_event_link(event), " ", None if part.counted else badge("Dropped")]
        points = number(part.points) if part.counted else html.S(number(part.points))
        lines.append([name, ordinal(part.place), " × ".join(factors), points])
    sum_ = Column("Sum", "the place’s points, times the event’s weight and what its age has left")
    columns = [Column("Event", style="name"), Column("Place"), sum_, POINTS]
    title = f"{row.name}: {number(row.total)}"
    return card(title, table(title, columns, lines), more=("Close", visit.link(player=None)))


def events_card(ranking: Ranking) -> Node:
    items = [
        html.Li([_event_link(event), html.Span(_about(event), className="muted small")])
        for event in reversed(ranking.events)
    ]
    return card("Events", html.Ul(items, className="rows") if items else empty("No events yet"))


def _table(visit: Visit, label: str, rows: Sequence[CircuitRow]) -> Node:
    columns = [
        *(POSITION, PLAYER, Column("Ev", "events played")),
        Column("Won", "titles", "num optional"),
        Column("Top 3", "podiums", "num optional"),
        POINTS,
    ]
    lines = [
        Row(
            [
                *(row.position or "", [player_link(row.player, row.name), _sum(row)]),
                *(row.events, row.titles, row.podiums),
                html.A(number(row.total), href=visit.link(player=row.player)),
            ],
            "highlight" if str(row.player) == visit.query.get("player") else "",
        )
        for row in rows
    ]
    return table(label, columns, lines, style="ladder")


def _sum(row: CircuitRow) -> Node:
    if not 1 < len(row.parts) <= _MOST_PARTS_IN_A_ROW:
        return None
    counted = " + ".join(number(part.points) for part in row.parts if part.counted)
    dropped = ", ".join(number(part.points) for part in row.parts if not part.counted)
    return html.Small(counted + f" (dropped: {dropped})" * bool(dropped))


def _event_link(event: ShownEvent) -> Node:
    return html.A(event.name, href=f"/seasons/{event.season}/")


def _about(event: ShownEvent) -> str:
    when = format_date(event.day, "j M Y") if event.day else "No date"
    said = [when if event.ended else "Not ended yet"]
    said += [f"weight {number(event.weight)}"] * (event.weight != 1)
    if event.percent < 100:
        said.append(f"{event.percent}% left" if event.percent else "too old to count")
    return " · ".join(said)
