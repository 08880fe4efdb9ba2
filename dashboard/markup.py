"""A page's Dash components as HTML, which shows before Dash has loaded, or without it.

It takes them as the plain values that Dash sends to a browser. Each of our own components has its
first appearance here, and its behaviour in `static/dashboard/`.
"""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from dashboard.page import Node

_HTML = "dash_html_components"
_VOID = {"area", "br", "col", "hr", "img", "input", "source", "track", "wbr"}
_ATTRIBUTES = {"className": "class", "htmlFor": "for"}
_DASHS_OWN = {"children", "key", "n_clicks", "n_clicks_timestamp", "disable_n_clicks"}
# React writes any other number in a style as pixels.
_UNITLESS = re.compile(
    r"--|flex$|flex(Grow|Shrink)|grid(Area|Row|Column)|opacity|order|zIndex|fontWeight|lineHeight"
)


def to_html(node: Node) -> SafeString:
    """Every text in `node` stays text."""
    return SafeString(_written(node))


def _written(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    if isinstance(node, list):
        return "".join(map(_written, node))
    if node is None or isinstance(node, bool):
        return ""
    if not isinstance(node, dict):
        return _number(node)
    props = node["props"]
    if node["namespace"] == _HTML:
        return _tag(node["type"].lower(), _written(props.get("children")), props)
    if node["type"] == "Link":  # of `dcc`
        plain = {name: props.get(name) for name in ("href", "className", "title")}
        return _tag("a", _written(props.get("children")), plain)
    if node["namespace"] == "flickroll" and node["type"] in _WIDGETS:
        return _WIDGETS[node["type"]](props)
    return _written(props.get("children"))


def _tag(name: str, inside: str, props: Mapping[str, Any]) -> str:
    attributes = "".join(
        _attribute(key, value)
        for key, value in props.items()
        if value is not None and key not in _DASHS_OWN
    )
    return f"<{name}{attributes}>" if name in _VOID else f"<{name}{attributes}>{inside}</{name}>"


def _attribute(key: str, value: Any) -> str:
    name = _ATTRIBUTES.get(key, key)
    if isinstance(value, bool):
        if "-" not in key:
            return f" {name}" if value else ""
        value = str(value).lower()
    return f' {name}="{escape(_style(value) if key == "style" else _number(value))}"'


def _style(rules: Mapping[str, Any]) -> str:
    def rule(key: str, value: Any) -> str:
        name = key if key.startswith("--") else re.sub("([A-Z])", r"-\1", key).lower()
        in_pixels = value and not isinstance(value, str) and not _UNITLESS.match(key)
        return f"{name}: {_number(value)}{'px' if in_pixels else ''};"

    return " ".join(rule(key, value) for key, value in rules.items() if value not in (None, ""))


def _number(value: Any) -> str:
    """As JavaScript writes it: 3.0 is 3."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _picture(props: Mapping[str, Any]) -> str:
    looks = {"className": "picture", "viewBox": props["viewBox"], "role": "img"}
    return _tag("svg", props["markup"], looks | {"aria-label": props["alt"]})


def _chart(props: Mapping[str, Any]) -> str:
    if not props["sketch"]:
        return _tag("p", escape(props["alt"]), {"className": "muted"})
    looks = {"className": "chart", "style": {"height": props["height"]}, "role": "img"}
    return _tag("div", props["sketch"], looks | {"aria-label": props["alt"]})


def _menu(props: Mapping[str, Any]) -> str:
    options = "".join(
        _tag("option", _written(text), {"value": address, "selected": address == props["chosen"]})
        for address, text in props["options"]
    )
    # Going back must not bring back the choice that led away.
    select = _tag("select", options, {"data-goes": True, "autocomplete": "off"})
    return _tag("label", _tag("span", escape(props["label"]), {}) + select, {"className": "menu"})


def _search(props: Mapping[str, Any]) -> str:
    words = {"placeholder": props["label"], "aria-label": props["label"], "value": props["query"]}
    kind = {"type": "search", "name": "q", "maxlength": 100, "autocomplete": "off"}
    return _tag("form", _tag("input", "", kind | words), {"role": "search", "className": "search"})


def _replay(props: Mapping[str, Any]) -> str:
    return '<div class="replay loading"><p class="muted">Loading the replay…</p></div>'


# `markup` and `sketch` come from `dashboard.svg`, which escapes every text in them.
_WIDGETS: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "Picture": _picture,
    "Chart": _chart,
    "Menu": _menu,
    "Search": _search,
    "Replay": _replay,
}
