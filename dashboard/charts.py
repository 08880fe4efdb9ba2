"""Every Plotly chart goes through `chart`, which gives them all one look."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from dashboard.page import Node
from dashboard.parts import widget
from dashboard.sketch import sketch

# A trace, a layout or a part of one, in Plotly's own terms.
Plotly = dict[str, Any]

_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "gridcolor": "var(--line)",
    "linecolor": "var(--line)",
    "zerolinecolor": "var(--line-strong)",
    "zerolinewidth": 1,
    "ticklabelstandoff": 4,
}
_LAYOUT = {
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "font": {"family": "var(--font)", "size": 12, "color": "var(--muted)"},
    "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
    "colorway": ["var(--home)", "var(--away)", "var(--accent)", "var(--muted)"],
    "showlegend": False,
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "hoverlabel": {
        "bgcolor": "var(--surface)",
        "bordercolor": "var(--line-strong)",
        "font": {"family": "var(--font)", "color": "var(--text)"},
        "namelength": -1,
    },
    "dragmode": False,
    "barcornerradius": 3,
    "xaxis": {**_AXIS, "showgrid": False},
    "yaxis": _AXIS,
}
# Plotly reads these as its own markup. They are ours to write, and must hold no user's text.
_TEMPLATES = ("hovertemplate", "texttemplate")


def chart(
    traces: Sequence[Mapping[str, Any]],
    layout: Mapping[str, Any] | None = None,
    *,
    alt: str,
    height: int = 260,
    moments: bool = False,
) -> Node:
    """A chart from Plotly's traces and layout, as plain dicts. `alt` says it in words.

    A colour may be a CSS variable, as "var(--home)", or with an opacity, as "var(--home)/0.2";
    it then follows the theme. Every string is shown as text, with "\\n" for a line break. With
    `moments`, x is an event's `seq`: a click moves the replay there, and a line follows it.

    Until Plotly has loaded, a chart of lines shows as its sketch, and any other as `alt`.
    """
    return widget(
        "Chart",
        sketch=sketch(traces, _merged(_LAYOUT, layout or {})),
        data=as_text(traces),
        layout=_merged(_LAYOUT, as_text(layout or {})),
        alt=alt,
        height=height,
        moments=moments,
    )


def as_text(value: Any) -> Any:
    """`value` with every string in it escaped, so that Plotly shows it as text."""
    if isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return escape(value, quote=False).replace("\n", "<br>").replace("%{", "%&#123;")
    if isinstance(value, Mapping):
        return {key: part if key in _TEMPLATES else as_text(part) for key, part in value.items()}
    if isinstance(value, list | tuple | range):
        return [as_text(part) for part in value]
    return value


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both else value
    return merged
