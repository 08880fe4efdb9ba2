"""Names, in the answer, each query parameter that a route of the API did not use.

Refusing one would break a program that has always sent it, and silence passes an unfiltered answer
off as a filtered one. What a route knows is found by noting what it reads, so none keeps a list.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, QueryDict

KEY = "unknown_filters"
HEADER = "Flickroll-Unknown-Filters"
_WATCHED = "flickroll.watched_query"
_MOST, _LONGEST = 20, 40


class _WatchedQuery(QueryDict):
    def __init__(self, *args: Any, **options: Any) -> None:
        self.used: set[str] = set()
        super().__init__(*args, **options)

    def __getitem__(self, key: str) -> Any:
        self.used.add(key)
        return super().__getitem__(key)

    def getlist(self, key: str, default: Any = None) -> Any:
        self.used.add(key)
        return super().getlist(key, default)


def unknown_filters(request: HttpRequest, response: HttpResponse) -> list[str]:
    """The parameters that a successful read of the API did not look at."""
    query: _WatchedQuery | None = request.META.get(_WATCHED)
    if query is None or response.status_code != 200:
        return []
    return [name[:_LONGEST] for name in query if name not in query.used][:_MOST]


class UnknownFiltersMiddleware:
    """Watches the query, and adds the header. `web.json.FastJSONRenderer` adds the key."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_read = request.method in ("GET", "HEAD") and request.path.startswith("/api/v1/")
        if not (is_read and request.META.get("QUERY_STRING")):
            return self.get_response(request)
        # A query with too many fields is left for the view to refuse, in the API's own shape.
        with suppress(TooManyFieldsSent):
            request.GET = request.META[_WATCHED] = _WatchedQuery(request.GET.urlencode())  # type: ignore[assignment]
        response = self.get_response(request)
        if unknown := unknown_filters(request, response):
            response[HEADER] = ", ".join(quote(name, safe="") for name in unknown)
        return response
