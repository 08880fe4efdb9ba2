"""Drawing fields and heatmaps as SVG, which shows without waiting for Plotly."""

from collections.abc import Iterable

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from dashboard.page import Node
from dashboard.parts import widget

# Markup made here. Any other string is text, and is escaped wherever it goes.
Svg = SafeString
HEAT_LEVELS = 7


def shape(tag: str, *children: str | None, tip: str = "", **attributes: object) -> Svg:
    """`shape("circle", cx=1, stroke_width=2, class_="ball")`. `tip` shows on hover."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    title = shape("title", tip) if tip else None
    return Svg(f"<{tag}{written}>{together([title, *children])}</{tag}>")


def together(shapes: Iterable[str | None]) -> Svg:
    return Svg("".join(conditional_escape(each) for each in shapes if each))


def picture(view_box: str, shapes: Iterable[str | None], *, alt: str) -> Node:
    """A drawing as wide as its card. `alt` says in words what it shows."""
    return widget("Picture", viewBox=view_box, markup=together(shapes), alt=alt)


def heat(value: float, most: float) -> tuple[str, str]:
    """The fill for `value` on a scale from 0 to `most`, and a colour that reads on it."""
    level = max(1, round((HEAT_LEVELS - 1) * min(value / most, 1))) if value > 0 < most else 0
    return f"var(--heat-{level})", "var(--surface)" if level > 3 else "var(--text)"


def _value(value: object) -> str:
    return f"{round(value, 3):g}" if isinstance(value, float) else conditional_escape(str(value))
