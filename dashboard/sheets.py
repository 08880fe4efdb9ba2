"""Each table and chart as a spreadsheet, taken from the drawn page so that the two agree."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from dashboard.page import Moved, Node, Visit, route_of
from dashboard.trees import components_in, props_of, text_in
from web.spreadsheets import csv_download

# The header, and then the rows. A cell may be any `Node`.
Rows = Callable[[], Iterable[Sequence[Node]]]

_NUMBER = re.compile(r"[+−]?\d[\d,]*(\.\d+)?")
_PAIR = re.compile(r"([\d,–]+):([\d,–]+)")


class _Figure(dict[str, Any]):
    """A component that also knows its rows, which are not sent with it."""

    title: str
    rows: Rows


def with_sheet(component: dict[str, Any], title: str, rows: Rows) -> Node:
    """`component`, from `element` or `widget`, with a download. The first column names the row."""
    figure = _Figure(component)
    figure.title, figure.rows = title, rows
    return figure


def sheet_links(visit: Visit, content: Node) -> list[tuple[str, str]]:
    """The title and the address of each sheet in `content`, which has all of the page's."""
    return [
        (figure.title, replace(visit, path=f"/csv{visit.path}{slug}.csv").link(at=None))
        for slug, figure in _figures(content).items()
    ]


@require_safe
@cache_control(private=True, no_cache=True)
def download(request: HttpRequest, page: str, slug: str) -> HttpResponse:
    visit = replace(Visit.to(request.get_full_path(), request.user), path=page)
    route, ids = route_of(visit)
    try:
        route.watch(visit, **ids)
    except Moved as moved:
        return redirect(moved.address)
    drawn = route.draw(visit, **ids)
    figure = _figures(drawn.content).get(slug)
    if figure is None:
        raise Http404("That page has no such table or chart.")
    header, *rows = figure.rows()
    cells = [[_words(name), *map(_value, rest)] for name, *rest in rows]
    return csv_download(f"{figure.title} {drawn.title}", [list(map(_words, header)), *cells])


def _figures(content: Node) -> dict[str, _Figure]:
    found: dict[str, _Figure] = {}
    for figure in components_in(content):
        if isinstance(figure, _Figure):
            slug = slugify(figure.title) or "sheet"
            found[f"{slug}-{len(found) + 1}" if slug in found else slug] = figure
    return found


def _words(cell: Node) -> str:
    """A cell's text. Of a linked name with its badges and remarks, the name alone."""
    parts = cell if isinstance(cell, list) else [cell]
    linked = [part for part in parts if "href" in props_of(part)]
    return " ".join(" ".join(map(text_in, linked or parts)).split())


def _value(cell: Node) -> str | int | float | None:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = _words(cell)
    if _NUMBER.fullmatch(text):
        plain = text.replace(",", "").replace("−", "-")
        return float(plain) if "." in plain else int(plain)
    # A spreadsheet would take "3:4" for a time of day.
    return None if text == "–" else " v ".join(text.split(":")) if _PAIR.fullmatch(text) else text
