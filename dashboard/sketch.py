"""A line chart as SVG, from Plotly's own traces and layout. It stands in until Plotly has loaded.

Places are percentages of the plot, so that it fits any width while its text keeps its size.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from dashboard.svg import Svg, shape

_Spec = Mapping[str, Any]
_Point = tuple[float, float]

_DASHES = {"dot": "2 3", "dash": "7 5", "dashdot": "7 3 2 3", "longdash": "12 5"}
_ANCHORS = {"left": "start", "right": "end"}
_BASELINES = {"top": "hanging", "bottom": "auto"}
# In pixels.
_LINE_HEIGHT, _LETTER_WIDTH = 20, 8
# Places are written to a tenth of a per cent.
_PLACES_ACROSS = 1000


class _Axis:
    """Where a value lies, as a percentage from the left, or with `upward`, from the top."""

    def __init__(self, spec: _Spec, values: Sequence[Any], *, upward: bool = False) -> None:
        self.spec, self.upward = spec, upward
        names = dict.fromkeys(value for value in values if isinstance(value, str))
        self.categories = {name: index for index, name in enumerate(names)}
        numbers = [self.categories.get(value, value) for value in values if value is not None]
        low, high = min(numbers), max(numbers)
        room = (high - low) * 0.05 or 1
        ends: Sequence[float] = spec.get("range") or (low - room, high + room)
        self.start, self.end = ends[::-1] if spec.get("autorange") == "reversed" else ends

    def place(self, value: Any, reference: str | None = None) -> float:
        share = value
        if reference != "paper":
            share = (self.categories.get(value, value) - self.start) / (self.end - self.start)
        return float(100 * (1 - share if self.upward else share))

    def ticks(self) -> list[tuple[float, str]]:
        """Each one's place and label."""
        values = self.spec.get("tickvals", self.categories or self._round_numbers())
        labels = self.spec.get("ticktext", values)
        placed = ((self.place(v), str(label)) for v, label in zip(values, labels, strict=False))
        return [(place, label) for place, label in placed if 0 <= place <= 100]

    def _round_numbers(self) -> list[float]:
        low, high = sorted((self.start, self.end))
        power = 10 ** math.floor(math.log10((high - low) / 6))
        step = next(size * power for size in (1, 2, 5, 10) if (high - low) / (size * power) <= 6)
        step = self.spec.get("dtick") or (max(step, 1) if high - low >= 2 else step)
        return [
            round(n * step, 6) for n in range(math.ceil(low / step), math.floor(high / step) + 1)
        ]


def sketch(traces: Sequence[_Spec], layout: _Spec) -> Svg | None:
    """`None` for a chart that is not of lines and markers on one pair of axes."""
    if any(t.get("type", "scatter") != "scatter" or "yaxis" in t or "x" not in t for t in traces):
        return None
    xs, ys = ([value for trace in traces for value in trace[key]] for key in "xy")
    if all(value is None for value in ys):
        return None
    x, y = _Axis(layout["xaxis"], xs), _Axis(layout["yaxis"], ys, upward=True)
    colours = layout["colorway"]
    coloured = [
        (trace, trace.get("line", {}).get("color", colours[index % len(colours)]))
        for index, trace in enumerate(traces)
    ]
    return shape(
        "svg",
        *_axes(x, y),
        *(_rule(each, x, y) for each in layout.get("shapes", ()) if each["type"] == "line"),
        shape("svg", *_lines(coloured, x, y), viewBox="0 0 100 100", preserveAspectRatio="none"),
        *(marker for trace, colour in coloured for marker in _markers(trace, colour, x, y)),
        *(_annotation(each, x, y) for each in layout.get("annotations", ())),
        _legend(coloured) if layout["showlegend"] else None,
        class_="sketch",
        aria_hidden="true",
        font_size=layout["font"]["size"],
        fill=layout["font"]["color"],
        style=_inside_margins(layout, y),
    )


def _inside_margins(layout: _Spec, y: _Axis) -> str:
    margin = layout["margin"]
    left = margin["l"] + _LETTER_WIDTH * max((len(label) for _, label in y.ticks()), default=0)
    top = margin["t"] + _LINE_HEIGHT * layout["showlegend"]
    bottom = margin["b"] + _LINE_HEIGHT * (1 + ("title" in layout["xaxis"]))
    return (
        f"position:absolute;overflow:visible;left:{left}px;top:{top}px;"
        f"width:calc(100% - {left + margin['r']}px);height:calc(100% - {top + bottom}px)"
    )


def _axes(x: _Axis, y: _Axis) -> Iterator[Svg]:
    for place, label in y.ticks():
        yield _line((0, place), (100, place), stroke="var(--line)")
        yield _text(label, (0, place), dx=-6, text_anchor="end", dominant_baseline="central")
    for place, label in x.ticks():
        if x.spec.get("showgrid"):
            yield _line((place, 0), (place, 100), stroke="var(--line)")
        yield _text(label, (place, 100), dy=_LINE_HEIGHT - 3, text_anchor="middle")
    if y.spec.get("zeroline", True) and 0 <= y.place(0) <= 100:
        yield _line((0, y.place(0)), (100, y.place(0)), stroke=y.spec["zerolinecolor"])
    if title := x.spec.get("title"):
        yield _text(title["text"], (50, 100), dy=2 * _LINE_HEIGHT - 3, text_anchor="middle")


def _lines(coloured: Sequence[tuple[_Spec, str]], x: _Axis, y: _Axis) -> Iterator[Svg]:
    before: list[_Point] = []
    for trace, colour in coloured:
        line = trace.get("line", {})
        runs = _runs(trace, x, y, steps=line.get("shape") == "hv")
        points = [point for run in runs for point in run]
        if points and (fill := trace.get("fill")):
            zero = [(end[0], y.place(0)) for end in (points[0], points[-1])]
            floor = before if fill == "tonexty" else zero
            paint, _, opacity = trace.get("fillcolor", f"{colour}/0.5").partition("/")
            outline = _path(points + floor[::-1])
            yield shape("path", d=outline, fill=paint, fill_opacity=opacity or None)
        if "lines" in trace.get("mode", "lines") and line.get("width", 2):
            pen = _pen({"color": colour, **line})
            d = "".join(map(_path, runs))
            yield shape("path", d=d, fill="none", vector_effect="non-scaling-stroke", **pen)
        before = points


def _runs(trace: _Spec, x: _Axis, y: _Axis, *, steps: bool) -> list[list[_Point]]:
    """The trace's points. A value that is missing leaves a gap."""
    runs = []
    for missing, pairs in groupby(zip(trace["x"], trace["y"], strict=False), lambda p: None in p):
        if not missing:
            run: list[_Point] = []
            for across, up in _thinned(list(pairs)):
                if steps and run:
                    run.append((x.place(across), run[-1][1]))
                run.append((x.place(across), y.place(up)))
            runs.append(run)
    return runs


def _thinned(pairs: Sequence[tuple[Any, Any]]) -> Sequence[tuple[Any, Any]]:
    """Where several points share one place across, only the highest and the lowest can be seen."""
    size = len(pairs) // _PLACES_ACROSS
    if size < 3:
        return pairs
    ups, kept = [up for _, up in pairs], {0, len(pairs) - 1}
    for start in range(0, len(ups), size):
        some = ups[start : start + size]
        kept.update(start + some.index(extreme(some)) for extreme in (min, max))
    return [pairs[index] for index in sorted(kept)]


def _markers(trace: _Spec, colour: str, x: _Axis, y: _Axis) -> Iterator[Svg]:
    if "markers" in trace.get("mode", ""):
        marker = trace.get("marker", {})
        tips = trace.get("text") or [""] * len(trace["x"])
        dots = (
            shape(
                "circle",
                tip=tip,
                cx=f"{x.place(across):.1f}%",
                cy=f"{y.place(up):.1f}%",
                r=marker.get("size", 6) / 2,
            )
            for across, up, tip in zip(trace["x"], trace["y"], tips, strict=False)
            if up is not None
        )
        yield shape("g", *dots, fill=marker.get("color", colour))


def _rule(spec: _Spec, x: _Axis, y: _Axis) -> Svg:
    start, end = (_point(spec, x, y, suffix) for suffix in "01")
    return _line(start, end, **_pen(spec["line"]))


def _annotation(spec: _Spec, x: _Axis, y: _Axis) -> Svg:
    across, down = point = _point(spec, x, y)
    # As in Plotly, one that is placed on the paper keeps to the nearest edge.
    anchors = {"x": "center", "y": "middle"}
    if spec.get("xref") == "paper":
        anchors["x"] = ("left", "center", "right")[(across > 33) + (across > 67)]
    if spec.get("yref") == "paper":
        anchors["y"] = ("top", "middle", "bottom")[(down > 33) + (down > 67)]
    return _text(
        spec["text"],
        point,
        fill=spec.get("font", {}).get("color"),
        text_anchor=_ANCHORS.get(spec.get("xanchor", anchors["x"]), "middle"),
        dominant_baseline=_BASELINES.get(spec.get("yanchor", anchors["y"]), "central"),
    )


def _legend(coloured: Sequence[tuple[_Spec, str]]) -> Svg:
    names = (
        shape("tspan", f"● {trace['name']}\N{EM SPACE}", fill=colour)
        for trace, colour in coloured
        if "name" in trace
    )
    return shape("text", *names, y=-10)


def _point(spec: _Spec, x: _Axis, y: _Axis, suffix: str = "") -> _Point:
    across, up = spec[f"x{suffix}"], spec[f"y{suffix}"]
    return x.place(across, spec.get("xref")), y.place(up, spec.get("yref"))


def _pen(line: _Spec) -> dict[str, Any]:
    dashes = _DASHES.get(line.get("dash", ""))
    return {
        "stroke": line["color"],
        "stroke_width": line.get("width", 2),
        "stroke_dasharray": dashes,
    }


def _path(points: Sequence[_Point]) -> str:
    return "M" + " ".join(f"{across:.1f},{down:.1f}" for across, down in points)


def _line(start: _Point, end: _Point, **looks: Any) -> Svg:
    x1, y1, x2, y2 = (f"{place:.1f}%" for place in (*start, *end))
    return shape("line", x1=x1, y1=y1, x2=x2, y2=y2, **looks)


def _text(text: str, at: _Point, **looks: Any) -> Svg:
    return shape("text", text, x=f"{at[0]:.1f}%", y=f"{at[1]:.1f}%", **looks)
