"""Explore's two Plotly figures: the bars and the field. A point's `customdata` is its key."""

from collections.abc import Sequence
from math import sqrt

from dashboard.charts import Plotly, as_text
from dashboard.drawings import PlayMap
from dashboard.interactive.explore import words
from games.plays import Measure
from stats.values.explore import Estimate, Group

_ROW = 50
_LONGEST_LABEL = 28
# Plotly takes no CSS variables, so these are chosen to read on both themes.
_STRONG, _FAINT, _CHOSEN, _PITCH, _CHALK = "#1f9a6b", "#a3b8ad", "#f6cb4f", "#245f45", "#9cc4ae"
_LOW_TO_HIGH = [[0, "#ffffff"], [0.5, "#f9d976"], [1, "#f07d3c"]]
_FRAME = {
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "showlegend": False,
    "font": {"family": 'Inter, system-ui, "Segoe UI", Roboto, Arial, sans-serif', "size": 13},
    "hoverlabel": {"bgcolor": "#15221c", "bordercolor": "#15221c", "font": {"color": "#ffffff"}},
}


def bars_height(groups: Sequence[Group]) -> int:
    return _ROW * len(groups) + 32


def bars(measure: Measure, groups: Sequence[Group], baseline: Estimate) -> Plotly:
    """A bar for each group with its interval. Its words go above it, where a long name has room."""
    rows, is_count = list(range(len(groups))), not (measure.share or measure.mean)
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": [group.value for group in groups],
        "y": rows,
        "width": 0.3,
        "customdata": [group.key for group in groups],
        "hovertext": [_hover(measure, group) for group in groups],
        "hoverinfo": "text",
        "marker": {
            "color": [
                _STRONG if is_count or words.stands_apart(g, baseline) else _FAINT for g in groups
            ],
            "opacity": _opacities(groups),
        },
        "error_x": {
            "visible": not is_count,
            "symmetric": False,
            "array": [_gap(group.high, group.value) for group in groups],
            "arrayminus": [_gap(group.value, group.low) for group in groups],
            "thickness": 1.5,
            "width": 4,
        },
    }
    above = {"xref": "paper", "yanchor": "bottom", "yshift": 7, "showarrow": False, "borderpad": 0}
    labels, of = [], "of" if measure.share else "from"
    for row, group in enumerate(groups):
        name = as_text(_shortened(group.label))
        figure = f"<b>{words.value(measure, group.value)}</b>"
        labels += [
            above
            | {
                "x": 0,
                "xanchor": "left",
                "y": row,
                "text": f"<b>✓ {name}</b>" if group.chosen else name,
            },
            above
            | {
                "x": 1,
                "xanchor": "right",
                "y": row,
                "text": figure if is_count else f"{figure} {of} {group.n:,}",
            },
        ]
    line = {"type": "line", "x0": baseline.value, "x1": baseline.value, "opacity": 0.55}
    overall = [
        line | {"y0": r - 0.22, "y1": r + 0.3, "line": {"width": 2, "dash": "2px,2px"}}
        for r in rows
    ]
    layout = {
        "margin": {"l": 10, "r": 2, "t": 0, "b": 24},
        "annotations": labels,
        "shapes": [] if is_count else overall,
        "barcornerradius": 3,
        "hovermode": "y",
        "dragmode": False,
        "xaxis": {
            "fixedrange": True,
            "rangemode": "tozero",
            "showgrid": False,
            "zeroline": False,
            "nticks": 6,
            "ticklabeloverflow": "allow",
            "automargin": True,
            "tickformat": ".0%" if measure.share else "",
        },
        "yaxis": {"visible": False, "fixedrange": True, "range": [len(groups) - 0.6, -0.65]},
    }
    return {"data": [trace], "layout": _FRAME | layout}


def field(measure: Measure, groups: Sequence[Group], ground: PlayMap) -> Plotly:
    """A dot for each place: warmer for a higher figure, and larger for more plays."""
    placed = [(group, spot) for group in groups for spot in ground.spots.get(group.key, ())]
    shown, most = [group for group, _ in placed], max((g.n for g, _ in placed), default=1)
    smallest, largest = ground.dot_sizes
    # A few plays can give any figure, so they do not set the ends of the colour scale.
    solid = [g.value or 0 for g in shown if g.n >= words.FEW] or [g.value or 0 for g in shown]
    dots = {
        "type": "scatter",
        "mode": "markers+text" if ground.labelled else "markers",
        "x": [x for _, (x, _) in placed],
        "y": [y for _, (_, y) in placed],
        "customdata": [group.key for group in shown],
        "text": [words.value(measure, group.value) for group in shown],
        "textfont": {"color": "#15221c", "size": 10, "weight": 700},
        "hovertext": [_hover(measure, group) for group in shown],
        "hoverinfo": "text",
        "marker": {
            "size": [smallest + (largest - smallest) * sqrt(g.n / most) for g in shown],
            "color": [group.value for group in shown],
            "colorscale": _LOW_TO_HIGH,
            "cmin": min(solid, default=0),
            "cmax": max(solid, default=1),
            "opacity": _opacities(shown),
            "line": {"width": 0},
        },
    }
    under = {"showarrow": False, "yshift": -largest / 2 - 6, "font": {"color": "#fff", "size": 10}}
    names = [under | {"x": x, "y": y, "text": as_text(group.label)} for group, (x, y) in placed]
    chalk = {"type": "path", "layer": "below", "line": {"color": _CHALK, "width": 1.5}}
    shapes = [
        chalk | {"path": "M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in line)}
        for line in ground.lines
    ]
    shapes[0] |= {"fillcolor": _PITCH}
    (width, height), hidden = ground.size, {"visible": False, "fixedrange": True}
    layout = {
        "margin": dict.fromkeys("lrtb", 1),
        "shapes": shapes,
        "annotations": names if ground.labelled else [],
        "dragmode": "select",
        "selectdirection": "d",
        "newselection": {"line": {"color": _CHOSEN, "width": 2}},
        "selections": [],
        "hovermode": "closest",
        "xaxis": hidden | {"range": [0, width], "fixedrange": False},
        "yaxis": hidden | {"range": [height, 0], "fixedrange": False},
    }
    return {"data": [dots], "layout": _FRAME | layout}


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _gap(high: float | None, low: float | None) -> float | None:
    return None if high is None or low is None else high - low


def _opacities(groups: Sequence[Group]) -> list[float]:
    any_chosen = any(group.chosen for group in groups)
    return [1 if group.chosen or not any_chosen else 0.35 for group in groups]


def _hover(measure: Measure, group: Group) -> str:
    figure = f"{words.value(measure, group.value)}, from {words.sample(measure, group.n)}"
    likely = words.interval(measure, group)
    return str(as_text("\n".join([group.label, figure, *([f"Likely {likely}"] if likely else [])])))
