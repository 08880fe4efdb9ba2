"""A line for each of a side's eleven figures."""

from collections.abc import Mapping

from dash import html

from basics.sides import SIDES
from dashboard import parts
from dashboard.drawings import MatchView, PlayerView, Sample
from dashboard.page import Node, Visit
from dashboard.tables import Column, table
from games.hockey.tally import UNNAMED

FIGURES = {"1": "Keeper", **{str(number): f"Number {number}" for number in range(2, 12)}}
SECTIONS = tuple(f"figure.{number}" for number in FIGURES)

_COLUMNS = {
    "flicks": Column("Flicks"),
    "hit_rate": Column("Hit %", "share of flicks that kept the ball or scored"),
    "losses": Column("Lost", "flicks that gave the ball away", "num optional"),
    "shots": Column("Shots"),
    "goals": Column("Goals"),
    "blocks": Column("Blocks", style="num optional"),
    "fouls": Column("Fouls", style="num optional"),
    "offsides": Column("Off", "times caught off-side", "num optional"),
}


def of_match(view: MatchView) -> list[Node]:
    return [parts.stack(*(_lines(view.visit, view.sides[side]) for side in SIDES))]


def of_player(view: PlayerView) -> list[Node]:
    return [_lines(view.visit, view.player)]


def _lines(visit: Visit, sample: Sample) -> Node:
    title = f"{sample.name}: figure by figure"
    if not any(section in sample.tally for section in SECTIONS):
        why = "A figure has a line once the scorer says which one was flicked."
        return parts.card(title, parts.empty("Not recorded", why))
    names: dict[str, Node] = {
        number: html.A(name, href=visit.link(tab="heatmaps", figure=number))
        for number, name in FIGURES.items()
    }
    rows = [
        [name, *_cells(line)]
        for number, name in {**names, UNNAMED: "Not named"}.items()
        if (line := sample.tally.get(f"figure.{number}"))
    ]
    columns = [Column("Figure", style="name"), *_COLUMNS.values()]
    in_full, matches = sample.matches_with("map.touches"), sample.matches_with("box")
    partly = f"Flicks, hits, losses and blocks are from the {in_full:,} logged in full."
    return parts.card(
        title,
        table(title, columns, rows, style="compact"),
        parts.note(partly) if 0 < in_full < matches else None,
        explain="What each figure did. Choose one to see where it did it.",
        matches=matches,
    )


def _cells(line: Mapping[str, int]) -> list[Node]:
    rate = parts.figure(100 * line["hits"] / line["flicks"]) if line.get("flicks") else None
    return [rate if key == "hit_rate" else line.get(key) for key in _COLUMNS]
