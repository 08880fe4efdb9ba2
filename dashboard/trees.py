"""Going through a drawn page, for what every panel on it needs alike."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from dash.development.base_component import Component

from dashboard.page import Node

_PLAYERS_PAGE = re.compile(r"/players/\d+/")


def props_of(node: Node) -> dict[str, Any]:
    """A component's props, to read or change. Anything else has none."""
    if isinstance(node, dict):
        props: dict[str, Any] = node["props"]
        return props
    return vars(node) if isinstance(node, Component) else {}


def classes_of(node: Node) -> list[str]:
    return (props_of(node).get("className") or "").split()


def components_in(node: Node) -> Iterator[Node]:
    """Every component in `node`, in the order of reading."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list | tuple):
            waiting += reversed(node)
        elif isinstance(node, dict | Component):
            yield node
            waiting.append(props_of(node).get("children"))


def text_in(node: Node) -> str:
    if isinstance(node, list | tuple):
        return "".join(map(text_in, node))
    if isinstance(node, dict | Component):
        return text_in(props_of(node).get("children"))
    return "" if node is None else str(node)


def carry_over(content: list[Node], game: str, season: int | None = None) -> list[Node]:
    """Have each link to a player in `content` open that game, and that season's figures."""
    query = urlencode({"game": game} | ({"season": season} if season else {}))
    for props in map(props_of, components_in(content)):
        if _PLAYERS_PAGE.fullmatch(props.get("href", "")):
            props["href"] += f"?{query}"
    return content
