"""How often each kind of restart led to a goal."""

from collections.abc import Sequence

from dash import html

from dashboard import parts
from dashboard.drawings import Sample
from dashboard.page import Node
from dashboard.tables import Column, table
from games.hockey.counters import RESTART_NAMES

_TITLE = "Restart conversion"


def conversion(samples: Sequence[Sample]) -> Node:
    """A column for each sample. The first says how many matches the card rests on."""
    if not any("box" in sample.tally for sample in samples):
        return parts.card(_TITLE, parts.not_recorded("Restarts"))
    columns = [Column("Restart", style="name"), *(Column(sample.name) for sample in samples)]
    rows = [
        [name.capitalize(), *(_cell(sample, kind) for sample in samples)]
        for kind, name in RESTART_NAMES.items()
    ]
    in_full, matches = samples[0].matches_with("map.touches"), samples[0].matches_with("box")
    partly = f"Free hits, push-ins and hit-outs are from the {in_full:,} logged in full."
    return parts.card(
        _TITLE,
        table(_TITLE, columns, rows, style="compact hk-restarts"),
        parts.note(partly) if 0 < in_full < matches else None,
        explain="Restarts that led to a goal before the ball was lost or play stopped again.",
        matches=matches,
    )


def _cell(sample: Sample, kind: str) -> Node:
    box = sample.tally.get("box", {})
    taken, goals = box.get(f"{kind}s"), box.get(f"{kind}_goals")
    if taken is None or goals is None:
        return None
    if not taken:
        return html.Span("none taken", className="muted")
    return [html.Span(f"{goals:,} of {taken:,}", className="muted"), html.B(f"{goals / taken:.0%}")]
