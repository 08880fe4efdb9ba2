"""A circuit's ranking, how one player's total is made up, and its events."""

from collections.abc import Sequence

from dash import html
from django.utils.dateformat import format as format_date

from basics.words import ordinal, plural
from dashboard.page import Node
from dashboard.panels.standings import PLAYER, POINTS, POSITION
from dashboard.parts import badge, card, empty, figure, note, player_link
from dashboard.tables import Column, table
from leagues.circuits.ranking import CircuitRow, Ranking, ShownEvent

_MOST_PARTS_IN_A_ROW = 12


def number(value: float) -> str:
    """With no more decimals than it has."""
    return figure(value, 2).rstrip("0").rstrip(".")


def headline(ranking: Ranking) -> str:
    top = [row for row in ranking.rows if row.position == 1]
    ended = sum(event.ended for event in ranking.events)
    after = f"after {ended} of {plural(len(ranking.events), 'event')}"
    if len(top) == 1:
        return f"{top[0].name} leads with {number(top[0].total)}, {after}."
    return f"{len(top)} share the lead, {after}." if top else "Nobody is ranked yet."


def standing(ranking: Ranking, row: CircuitRow | None) -> str:
    if row is None:
        return f"Not in the ranking of {ranking.name}."
    where = ordinal(row.position) if row.position else "Too few events to be ranked"
    return f"{where} in {ranking.name}, with {number(row.total)}."


def total_address(circuit: int, player: int) -> str:
    return f"/circuits/{circuit}/players/{player}/"


def glance(ranking: Ranking, most: int) -> Node:
    rows = [row for row in ranking.rows[:most] if row.position]
    lines = [[r.position, player_link(r.player, r.name), number(r.total)] for r in rows]
    return card(
        ranking.name,
        table(ranking.name, [POSITION, _who(ranking), POINTS], lines, legend=False)
        if lines
        else None,
        explain=headline(ranking),
        more=("Full ranking", f"/circuits/{ranking.circuit}/"),
    )


def ranking_cards(ranking: Ranking) -> list[Node]:
    ranked = [row for row in ranking.rows if row.position]
    nobody = empty("Nobody is ranked yet", "An event gives its points once it has ended.")
    others = ranking.rows[len(ranked) :]
    return [
        card(
            "Ranking",
            _table(ranking, "Ranking", ranked) if ranked else nobody,
            note(ranking.method),
            explain="Choose a total to see how it is made up." if ranked else None,
        ),
        card("Too few events to be ranked", _table(ranking, "Not ranked", others))
        if others
        else None,
    ]


def parts_card(ranking: Ranking, row: CircuitRow | None) -> Node:
    title, back = "How it is made up", ("Full ranking", f"/circuits/{ranking.circuit}/")
    if row is None:
        return card(title, empty("No event counts for them yet"), more=back)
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
    return card(title, table(title, columns, lines), note(ranking.method), more=back)


def events_card(ranking: Ranking) -> Node:
    items = [
        html.Li([_event_link(event), html.Span(_about(event), className="muted small")])
        for event in reversed(ranking.events)
    ]
    return card("Events", html.Ul(items, className="rows") if items else empty("No events yet"))


def _table(ranking: Ranking, label: str, rows: Sequence[CircuitRow]) -> Node:
    columns = [
        *(POSITION, _who(ranking), Column("Ev", "events played")),
        Column("Won", "titles", "num optional"),
        Column("Top 3", "podiums", "num optional"),
        POINTS,
    ]
    lines = [
        [
            *(row.position or "", [player_link(row.player, row.name), _sum(row)]),
            *(row.events, row.titles, row.podiums),
            html.A(number(row.total), href=total_address(ranking.circuit, row.player)),
        ]
        for row in rows
    ]
    return table(label, columns, lines)


def _who(ranking: Ranking) -> Column:
    return Column("Team", style="name") if ranking.of_teams else PLAYER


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
