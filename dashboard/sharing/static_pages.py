"""A page's components as they are in a static website: with links to files, and no server."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from dashboard.live import as_plain
from dashboard.page import Node, Visit, route_of
from dashboard.parts import element
from dashboard.sharing.site_map import is_a_page, visit_to
from dashboard.trees import classes_of


class StaticPage:
    """`file_for` gives the file of a page's address, or `None` if the website lacks it."""

    def __init__(self, visit: Visit, file_for: Callable[[str], str | None]) -> None:
        self.visit, self.file_for = visit, file_for

    def changed(self, node: Node) -> Node:
        """`node`, as plain values, with whatever needs a server replaced or left out."""
        if isinstance(node, list):
            return [self.changed(part) for part in node]
        if not isinstance(node, dict):
            return node
        props = node["props"]
        match node["type"]:
            case "Search":
                return None
            case "Menu":
                return self._menu(node)
            case "Replay":
                return self._commentary()
            case "A":
                return self._link(node)
        if {"downloads", "needs-dash"}.intersection(classes_of(node)):
            return None
        return (
            _with(node, children=self.changed(props["children"])) if "children" in props else node
        )

    def _file(self, address: str) -> str | None:
        if not is_a_page(address):
            return None
        # A filter that the website lacks, such as an order to sort in, would lead nowhere new.
        kept = visit_to(address)
        if kept == self.visit and kept != Visit.to(address, kept.user):
            return None
        return self.file_for(address)

    def _link(self, link: dict[str, Any]) -> Node:
        props = link["props"]
        address, inside = props["href"], self.changed(props.get("children"))
        if file := self._file(address):
            fragment = urlsplit(address).fragment
            return _with(link, href=f"{file}#{fragment}" if fragment else file, children=inside)
        is_a_control = {"button", "chip"}.intersection(classes_of(link))
        if not is_a_page(address) or (is_a_control and "aria-current" not in props):
            return None
        return _with(link, href=None, children=inside)

    def _menu(self, menu: dict[str, Any]) -> Node:
        props, own = menu["props"], route_of(self.visit)[0]
        # A shortcut to other pages, as to every pair of players, would outnumber all the rest.
        if not all(
            is_a_page(to) and route_of(visit_to(to))[0] == own for to, _ in props["options"]
        ):
            return None
        files = {address: self._file(address) for address, _ in props["options"]}
        options = [(files[address], text) for address, text in props["options"] if files[address]]
        if len(options) > 1:
            return _with(menu, options=options, chosen=files.get(props["chosen"]))
        # With nothing else to choose, it still says whose figures these are.
        chosen = dict(props["options"]).get(props["chosen"])
        return element("Span", f"{props['label']}: {chosen}", className="menu") if chosen else None

    def _commentary(self) -> Node:
        route, ids = route_of(self.visit)
        read = route.watch(self.visit, **ids).feed
        feed = read("start") if read else None
        lines = [_line(moment) for moment in as_plain(feed.moments if feed else [])]
        listed = element("Ol", lines, tabIndex=0, **{"aria-label": "Commentary"})
        return element("Div", listed, className="commentary")


def _line(moment: dict[str, Any]) -> Node:
    kind = moment["kind"]
    said = [element("B", "Players’ note: ") if kind == "note" else None, moment["text"]]
    parts = [
        element("Span", moment["when"], className="when"),
        element("Span", said),
        element("B", moment["score"], className="nowrap") if kind == "score" else None,
    ]
    return element("Li", parts, className=f"line {kind} {moment['side'] or ''}")


def _with(node: dict[str, Any], **props: Any) -> dict[str, Any]:
    return node | {"props": node["props"] | props}
