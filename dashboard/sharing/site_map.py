"""Which of a club's pages go into its static website, and under what names.

A page is in it once another page links to it, so a new kind of page needs nothing here.
"""

import heapq
from collections import Counter
from collections.abc import Iterator

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.utils.text import slugify

from dashboard.page import Moved, Visit, route_of

MOST_PAGES, MOST_OF_A_KIND = 5000, 2000
# These lead to more of a page. The others only look at the same figures another way, and together
# would multiply the pages without end.
_FILTERS = ("game", "tab", "group", "round", "from", "losers", "final", "back", "page")
# The list of every club, and the big screen.
_NEEDS_A_SERVER = ("", "screen")


def visit_to(address: str) -> Visit:
    """As someone with no account, and with only the filters that the website has."""
    visit = Visit.to(address, AnonymousUser())
    names = _FILTERS if "tab" in visit.query else (*_FILTERS, "player")  # a circuit's breakdown
    query = {name: visit.query[name] for name in names if name in visit.query}
    return Visit(visit.user, visit.path, query)


def is_a_page(address: str) -> bool:
    """Whether `address` is of the dashboard, and not a download, a form or another site."""
    if not address.startswith("/") or address.startswith("//"):
        return False
    visit = visit_to(address)
    try:
        route_of(visit)
    except Http404:
        return False
    return visit.path.rstrip("/").rpartition("/")[2] not in _NEEDS_A_SERVER


class SiteMap:
    """Iterating gives each page with its file's name, also those that are added meanwhile."""

    def __init__(self, club_id: int) -> None:
        self.club_id = club_id
        # Whether a limit has kept any page out.
        self.cut = False
        self._files: dict[str, str] = {}
        self._names: Counter[str] = Counter()
        self._kinds: Counter[object] = Counter()
        self._ours: dict[str, bool] = {}
        self._waiting: list[tuple[int, str]] = []
        self.file_for(f"/clubs/{club_id}/")

    def __iter__(self) -> Iterator[tuple[Visit, str]]:
        while self._waiting:
            _, address = heapq.heappop(self._waiting)
            yield visit_to(address), self._files[address]

    def file_for(self, address: str) -> str | None:
        """The file of the page at `address`, which is added if new. `None` if it is left out."""
        visit = visit_to(address)
        address = visit.link()
        if address not in self._files and self._is_ours(visit):
            kind = route_of(visit)[0], visit.query.get("tab")
            if len(self._files) >= MOST_PAGES or self._kinds[kind] >= MOST_OF_A_KIND:
                self.cut = True
                return None
            self._kinds[kind] += 1
            self._files[address] = self._new_name(address)
            # Kinds take turns, so that thousands of matches do not crowd out an old season.
            heapq.heappush(self._waiting, (self._kinds[kind], address))
        return self._files.get(address)

    def _is_ours(self, visit: Visit) -> bool:
        if visit.path not in self._ours:
            route, ids = route_of(visit)
            try:
                self._ours[visit.path] = route.watch(visit, **ids).club in (self.club_id, None)
            except (Http404, Moved):
                self._ours[visit.path] = False
        return self._ours[visit.path]

    def _new_name(self, address: str) -> str:
        words = "".join(letter if letter.isalnum() else " " for letter in address)
        name = slugify(words)[:100] if self._files else "index"
        self._names[name] += 1
        return f"{name}.html" if self._names[name] == 1 else f"{name}.{self._names[name]}.html"
