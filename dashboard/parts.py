"""The parts that every page is made of. Users' text given to them stays text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from dash import html

from basics.words import plural
from dashboard.page import Node, Visit


def widget(kind: str, **props: Any) -> Node:
    """One of our own Dash components, which are in `static/dashboard/`."""
    return {"namespace": "flickroll", "type": kind, "props": props}


def element(tag: str, children: Node, **props: Any) -> Node:
    """`html.Td` and the like without Dash's checks, for what a live page draws by the hundred."""
    props["children"] = children
    return {"namespace": "dash_html_components", "type": tag, "props": props}


def aria(**attributes: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in attributes.items()}


def figure(value: float | None, digits: int = 0, unit: str = "", *, signed: bool = False) -> str:
    """A number for people, with a true minus sign. A dash where it was not recorded."""
    if value is None:
        return "–"
    sign = "+" if signed and round(value, digits) else ""
    return f"{value:{sign}z,.{digits}f}{unit}".replace("-", "−")


def card(
    title: str,
    *body: Node,
    explain: Node = None,
    matches: int | None = None,
    more: tuple[str, str] | None = None,
) -> Node:
    """A panel. `explain` says how to read it, `matches` what it rests on; `more` is a link."""
    link = html.A(more[0], href=more[1]) if more else None
    return html.Section(
        [
            html.Div([html.H2(title), link], className="card-head"),
            *([html.P(explain, className="explain")] if explain else []),
            *(part for part in body if part is not None),
            *([] if matches is None else [note(f"From {plural(matches, 'match', 'matches')}.")]),
        ],
        className="card panel",
    )


def note(text: Node) -> Node:
    return html.P(text, className="note")


def grid(*parts: Node, wide: bool = True) -> Node:
    """Side by side where there is room: columns of 26rem, or else of 18rem."""
    return _box(parts, "grid wide" if wide else "grid")


def stack(*parts: Node) -> Node:
    return _box(parts, "stack")


def split(main: Node, aside: Node) -> Node:
    return _box((main, aside), "split")


def stat(label: Node, value: Node, remark: Node = None) -> Node:
    return html.Div(
        [
            html.Span(label, className="stat-label"),
            html.Span(value, className="stat-value"),
            html.Span(remark, className="stat-note") if remark else None,
        ],
        className="stat",
    )


def stats(*parts: Node) -> Node:
    return _box(parts, "stats")


def badge(text: str, kind: str = "") -> Node:
    return html.Span(text, className=f"badge {kind}")


def empty(title: str, text: Node = None) -> Node:
    return html.Div([html.Strong(title), html.P(text) if text else None], className="empty")


def not_recorded(what: str) -> Node:
    """In place of a panel whose matches were not logged in enough detail."""
    return empty("Not recorded", f"{what} can be shown only for matches logged in full.")


def updating() -> Node:
    text = "Still updating: the latest results will be counted in a moment."
    return html.P(text, className="notice", role="status")


def chips(visit: Visit, name: str, options: Mapping[str, str], label: str) -> Node:
    """A filter in the address. Read it with `visit.choice(name, options)`."""
    chosen = visit.choice(name, options)
    links = [
        html.A(text, href=visit.link(**{name: value}), className="chip", **_current(value, chosen))
        for value, text in options.items()
    ]
    return html.Div(links, className="chips", role="group", **aria(label=label))


def menu(visit: Visit, name: str, options: Mapping[str, str], label: str) -> Node:
    """Like `chips`, for a long list."""
    links = [(visit.link(**{name: value}), text) for value, text in options.items()]
    chosen = visit.link(**{name: visit.choice(name, options)})
    return widget("Menu", label=label, options=links, chosen=chosen)


def filters(*parts: Node) -> Node:
    return _box(parts, "filters")


def tabs(visit: Visit, names: Mapping[str, str], label: str, keep: Iterable[str] = ()) -> Node:
    """The filter `tab`. Only the filters in `keep` are carried from one tab to the next."""
    kept = replace(visit, query={name: visit.query[name] for name in keep if name in visit.query})
    chosen, first = visit.choice("tab", names), next(iter(names))
    links = [
        html.A(text, href=kept.link(tab=None if slug == first else slug), **_current(slug, chosen))
        for slug, text in names.items()
    ]
    return html.Nav(links, className="tabs", **aria(label=label))


def form_guide(letters: Iterable[str], style: str = "") -> Node:
    """Recent results as W, D and L, the oldest first."""
    words = {"W": "won", "D": "drawn", "L": "lost"}
    marks = [html.Span(each, className=words[each], title=words[each]) for each in letters]
    return html.Span(marks, className=f"form-guide {style}")


def player_link(player_id: int, name: str) -> Node:
    return html.A(name, href=f"/players/{player_id}/")


def match_link(match_id: int, text: Node) -> Node:
    return html.A(text, href=f"/matches/{match_id}/")


def moment_link(match_id: int, seq: int, text: Node) -> Node:
    return html.A(text, href=f"/matches/{match_id}/?at={seq}")


def heat_key(low: str = "fewer", high: str = "more") -> Node:
    return html.P([low, html.Span(className="heat-scale"), high], className="heat-key")


def _current(value: str, chosen: str) -> dict[str, Any]:
    return aria(current="true") if value == chosen else {}


def _box(parts: Iterable[Node], class_name: str) -> Node:
    return html.Div([part for part in parts if part is not None], className=class_name)
