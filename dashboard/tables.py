"""Tables of figures, with every abbreviation explained beneath."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dash import html

from dashboard.page import Node
from dashboard.parts import aria, element
from dashboard.sheets import with_sheet

_SIGNS = ("#", "%", "±", "+/−")


@dataclass(frozen=True)
class Column:
    label: Node
    # What an abbreviated label stands for.
    meaning: str = ""
    # CSS classes. "name" heads its row; "num" is a number; "optional" is left out on a phone.
    style: str = "num"
    # Where a click on the heading leads, to sort by it.
    link: str = ""


@dataclass(frozen=True)
class Row:
    cells: Sequence[Node]
    style: str = ""


def table(
    label: str,
    columns: Sequence[Column],
    rows: Iterable[Row | Sequence[Node]],
    *,
    style: str = "",
    legend: bool = True,
) -> Node:
    """`label` names it for screen readers. A cell that is `None` shows as not recorded."""
    head = html.Tr([html.Th(_heading(c), scope="col", className=c.style) for c in columns])
    lines = [row if isinstance(row, Row) else Row(row) for row in rows]
    body = [_row(columns, line) for line in lines]
    scroller = html.Div(
        html.Table([html.Thead(head), html.Tbody(body)], className=f"table {style}"),
        className="table-wrap",
        tabIndex=0,
        role="group",
        **aria(label=label),
    )
    drawn = element("Div", [scroller, _legend(columns) if legend else None], className="figures")
    return with_sheet(drawn, label, lambda: _name_first(columns, lines))


def _name_first(columns: Sequence[Column], lines: Sequence[Row]) -> list[list[Node]]:
    order = sorted(range(len(columns)), key=lambda at: "name" not in columns[at].style.split())
    # A spreadsheet has no legend to explain a sign such as “+/−”.
    header = [c.meaning.capitalize() if c.label in _SIGNS else c.label for c in columns]
    rows = [header, *(line.cells for line in lines if line.style != "group")]
    return [[row[at] for at in order] for row in rows]


def _heading(column: Column) -> Node:
    label = html.Abbr(column.label, title=column.meaning) if column.meaning else column.label
    return html.A(label, href=column.link) if column.link else label


def _row(columns: Sequence[Column], row: Row) -> Node:
    cells: list[Node] = []
    for column, cell in zip(columns, row.cells, strict=True):
        content = html.Abbr("–", title="Not recorded") if cell is None else cell
        if "name" in column.style.split():
            cells.append(html.Th(content, scope="row", className=column.style))
        else:
            cells.append(html.Td(content, className=column.style))
    return html.Tr(cells, className=row.style)


def _legend(columns: Sequence[Column]) -> Node:
    """A tooltip is out of reach on a phone, so the meanings are also written out."""
    terms = [
        html.Span(
            [html.B(column.label), f" {column.meaning}"],
            className="optional" if "optional" in column.style.split() else "",
        )
        for column in columns
        if column.meaning
    ]
    return html.P(terms, className="note legend") if terms else None
