"""The part of a page that another site may show in a frame: `/embed/` and then its address.

It is picked from the page's own drawing, as that is for someone with no account.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from django.contrib.auth.models import AnonymousUser

from dashboard.drawings import drawings_for
from dashboard.live import as_plain
from dashboard.markup import to_html
from dashboard.page import Node, Page, Route, Visit, Watch
from dashboard.parts import element
from dashboard.trees import classes_of, components_in
from games.registry import all_games

PREFIX = "/embed"
Pick = Callable[[Node], list[Node]]


def embedded(route: Route, pick: Pick) -> Route:
    """The route of what `pick` takes from `route`'s page. Its content is one string of HTML."""

    def draw(visit: Visit, **ids: int) -> Page:
        fans = _as_a_fan(visit)
        page = route.draw(fans, **ids)
        content = as_plain(page.content)
        source = element("A", page.title, href=fans.link())
        label = _outermost(content, {"simulated"})[:1]
        foot = element("P", [source, *label], className="cluster between source")
        updating = [
            part for part in components_in(content) if part["props"].get("role") == "status"
        ]
        return Page(page.title, [to_html([*updating, *pick(content), foot])])

    def watch(visit: Visit, **ids: int) -> Watch:
        return replace(route.watch(_as_a_fan(visit), **ids), same_for_all=True, feed=None)

    return Route(draw, watch)


def standings(content: Node) -> list[Node]:
    """The tables or brackets of a season or a circuit. On a tab with neither, whatever it has."""
    cards = _outermost(content, {"card", "empty"})
    return [card for card in cards if _outermost(card, {"table", "bracket", "ties"})] or cards


def scoreboard(content: Node) -> list[Node]:
    """A match's score, with its clock and its periods, and why if those end on another score."""
    return _outermost(content, {"scoreboard", "not-the-result"})


def live_scores(content: Node) -> list[Node]:
    """A club's matches in play, and its latest results."""
    latest = [
        card
        for card in _outermost(content, {"card"})
        if any(part["props"].get("children") == "Latest results" for part in components_in(card))
    ]
    return [*_outermost(content, {"tiles"}), *latest]


def has_tab(tab: str | None) -> bool:
    """Not the tabs of statistics, which make sense only beside their filters."""
    own = (each.slug for key in all_games() for each in drawings_for(key).season_tabs)
    return tab not in ("leaders", *own)


def _as_a_fan(visit: Visit) -> Visit:
    left_out = ("theme",) if has_tab(visit.query.get("tab")) else ("theme", "tab")
    query = {name: value for name, value in visit.query.items() if name not in left_out}
    return Visit(AnonymousUser(), visit.path.removeprefix(PREFIX), query)


def _outermost(node: Node, classes: Collection[str]) -> list[Node]:
    """The components that have one of `classes`, without looking inside those."""

    def found(node: Node) -> Iterator[Node]:
        if isinstance(node, list):
            for part in node:
                yield from found(part)
        elif isinstance(node, dict):
            wanted = any(name in classes for name in classes_of(node))
            yield from [node] if wanted else found(node["props"].get("children"))

    return list(found(node))
