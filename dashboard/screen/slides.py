"""Blocks, and packing them into the slides that `screen.js` shows in turn.

The screen is a fixed number of lines high at any size, so the server knows what fits.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar
from unicodedata import east_asian_width

from dash import html

from dashboard.page import Node
from dashboard.parts import aria, element
from dashboard.tables import Column, Row, table

T = TypeVar("T")

# A line is the height of a table's row: `--screen-line` in screen.css.
LINES_ON_A_SLIDE = 14.0
_TITLE_LINES = 2


class Block(NamedTuple):
    """Something that is shown whole. `lines` is its height, with the gap beneath it."""

    content: Node
    lines: float


def deck(label: str, blocks: Iterable[Block]) -> Node:
    """A column of the screen, with as many blocks on each slide as fit."""
    slides: list[list[Node]] = []
    room = 0.0
    for block in blocks:
        if block.lines > room:
            slides.append([])
            room = LINES_ON_A_SLIDE
        slides[-1].append(block.content)
        room -= block.lines
    if not slides:
        return None
    drawn = [
        html.Div([*blocks, _dots(index, len(slides))], className="slide")
        for index, blocks in enumerate(slides)
    ]
    return html.Section(drawn, className="deck", **aria(label=label))


def table_blocks(
    title: str, columns: Sequence[Column], rows: Sequence[Row], remark: str = ""
) -> list[Block]:
    """A table of any length, cut into even parts that each fit a slide."""
    parts = in_even_parts(rows, int(LINES_ON_A_SLIDE) - _TITLE_LINES)
    return [
        Block(
            html.Div(
                [heading(title, remark), table(title, columns, part, legend=False)],
                className="screen-table",
            ),
            len(part) + _TITLE_LINES,
        )
        for part in parts
    ]


def heading(title: str, remark: str = "") -> Node:
    text = f"{title} · {remark}" if remark else title
    return html.H2(fitted(text))


def fitted(text: str) -> Node:
    """Text on one line, in smaller letters if it is long."""
    wide = sum(letter in "MWmw" or east_asian_width(letter) == "W" for letter in text)
    sized = element("Span", text, style={"--letters": len(text) + wide / 2})
    return element("Span", sized, className="fitted")


def in_even_parts(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few parts as hold `most` each: 13 by 12 gives 7 and 6, not 12 and 1."""
    count = -(-len(items) // most)
    edges = [-(-len(items) * part // count) for part in range(1, count + 1)]
    return [items[start:end] for start, end in zip([0, *edges], edges, strict=False)]


def _dots(index: int, count: int) -> Node:
    if count < 2:
        return None
    dots = [element("I", None, className="now-shown" * (each == index)) for each in range(count)]
    return html.Div(dots, className="dots", **aria(hidden="true"))
