"""The types that every page takes and returns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import Http404
from django.urls import resolve
from msgspec import Struct

from clubs.access import Visitor

# Whatever Dash can show: a component, a text, a number, `None`, or a list of those.
Node = Any


@dataclass(frozen=True)
class Visit:
    """Who is looking, and at which address. Every filter lives in that address."""

    user: Visitor
    path: str
    query: Mapping[str, str]

    @classmethod
    def to(cls, address: str, user: Visitor) -> "Visit":
        try:
            parts = urlsplit(address)
        except ValueError:
            raise Http404 from None
        query = {name: value for name, value in parse_qsl(parts.query) if "\0" not in value}
        return cls(user, parts.path, query)

    def choice(self, name: str, among: Collection[str]) -> str:
        """The filter's value if it is one of `among`, and otherwise the first of them."""
        value = self.query.get(name, "")
        return value if value in among else next(iter(among))

    def link(self, **changes: object) -> str:
        """This address with some filters changed. `None` removes one."""
        query = {**self.query, **changes}
        kept = {name: value for name, value in query.items() if value not in (None, "")}
        return f"{self.path}?{urlencode(kept)}" if kept else self.path


@dataclass(frozen=True)
class Page:
    title: str
    content: list[Node]
    # Fills the window, without the site's header and footer.
    bare: bool = False
    # For a link's preview in a chat, where the page's `lede` does not say who leads.
    summary: str = ""


class Feed(Struct):
    """A browser keeps the first `keep` of its moments, adds these, and then holds `cursor`."""

    keep: int
    moments: Sequence[Struct]
    cursor: str
    # The box score after the last of them.
    box: Mapping[str, Struct]


@dataclass(frozen=True)
class Watch:
    """What a page follows. After a write in `club`, it is drawn again if `state` has changed.

    So `state` has to be cheap to find, and is compared by its `repr`.
    """

    # `None` follows every club.
    club: int | None
    state: object
    # Follows this match alone, down to each tap.
    match: int | None = None
    # The least time between two looks.
    seconds: float = 1
    # Whether `state` covers all that differs between visitors, so that they can share a drawing.
    same_for_all: bool = False
    # By match, for each `data-clock` on the page.
    clocks: Mapping[int, Struct] = field(default_factory=dict)
    # Given the cursor that the browser holds, what it lacks, without redrawing the page.
    feed: Callable[[str], Feed | None] | None = None


@dataclass(frozen=True)
class Route:
    """Both functions take the visit and the ids in its address, and check the right to read."""

    draw: Callable[..., Page]
    watch: Callable[..., Watch]


class Moved(Exception):
    """Raised by a page that is now at `address`, as a merged player's is."""

    def __init__(self, address: str) -> None:
        self.address = address


def route_of(visit: Visit) -> tuple[Route, dict[str, Any]]:
    """The page at the visit's path, and the ids in that path. Raises `Http404`."""
    ids = dict(resolve(visit.path).kwargs)
    route = ids.pop("route", None)
    if not isinstance(route, Route):
        raise Http404
    return route, ids
