"""Serving a page's Dash app. Every request is checked against the club in its address first."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from dash import Dash
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from dashboard.bundles import PLOTLY
from dashboard.dash_apps import ADDRESS, Here, ask, deferred, visiting
from dashboard.interactive.callback_requests import is_a_callback
from dashboard.live import as_plain
from dashboard.markup import to_html
from dashboard.page import Node
from dashboard.sharing.previews import description
from games.registry import all_games
from stats.queries.clubs import find_club
from web.middleware import CONTENT_POLICY
from web.previews import preview

_LAYOUT, _DEPENDENCIES, _CALLBACK = "_dash-layout", "_dash-dependencies", "_dash-update-component"
_PLOTLY = "_dash-component-suites/plotly/package_data/plotly.min.js"
# Scripts are the same on every page, so they come from the one address that browsers keep.
_SCRIPTS = f"{ADDRESS}/_dash-component-suites"
# A selector that matches once Dash has drawn more than its one line of "Loading".
_LAYOUT_DRAWN = "#react-entry-point > * > *, #react-entry-point [id]"

# Given the address's query: what to show first, and the id of the component that a callback fills
# in its place. `None` leaves it to the layout.
Opening = Callable[[str], tuple[Node, str] | None]


def routes(
    address: str, app: Dash, stylesheet: str = "", opening: Opening | None = None
) -> list[URLPattern]:
    """The routes of a page at `address`, which begins `clubs/<int:pk>/`. A `key` is a game's.

    Until Dash has loaded, the page shows the HTML parts of its layout, or what `opening` gives.
    """
    if not address.startswith("clubs/<int:pk>/"):
        raise ValueError(f"{address} must name the club whose readers may see it.")
    return [
        path(address, page, {"app": app, "stylesheet": stylesheet, "opening": opening}),
        *(
            path(address + part, wiring, {"app": app, "part": part})
            for part in (_LAYOUT, _DEPENDENCIES)
        ),
        path(address + _CALLBACK, callback, {"app": app}),
        path(address + _PLOTLY, plotly),
    ]


@require_safe
@ensure_csrf_cookie
@cache_control(private=True, no_cache=True)
def page(
    request: HttpRequest, app: Dash, stylesheet: str, opening: Opening | None, **ids: Any
) -> HttpResponse:
    visit = _visit(request, ids)
    with visiting(app, visit):
        first = opening(request.GET.urlencode()) if opening else None
    if first:
        content, until = as_plain(first[0]), f"#{first[1]} > *"
    else:
        content, until = ask(app, _LAYOUT, visit).json, _LAYOUT_DRAWN
    entry = deferred(ask(app, "", visit).get_data(as_text=True))
    entry = entry.replace(_SCRIPTS, "_dash/_dash-component-suites")
    title = f"{app.title} · {visit.club.name}"
    context = {
        "title": app.title,
        "html": to_html(content),
        "until": until,
        "preview": preview(
            request, title, description(content, ""), simulated=visit.club.simulated
        ),
        "club": visit.club,
        "game": all_games().get(ids.get("key", "")),
        "dash": entry.replace(ADDRESS, visit.path.strip("/")),
        "stylesheet": stylesheet,
        "section": "dashboard",
    }
    response = render(request, "dashboard/interactive.html", context)
    scripts = " ".join(["script-src", *app.csp_hashes()])
    response["Content-Security-Policy"] = CONTENT_POLICY.replace("script-src", scripts)
    return response


@require_safe
def wiring(request: HttpRequest, app: Dash, part: str, **ids: Any) -> HttpResponse:
    return _answer(app, part, _visit(request, ids))


@require_POST
def callback(request: HttpRequest, app: Dash, **ids: Any) -> HttpResponse:
    visit = _visit(request, ids)
    if not is_a_callback(request.body, ask(app, _DEPENDENCIES, visit).get_data()):
        return HttpResponseBadRequest("That is not a callback of this page.")
    return _answer(app, _CALLBACK, visit, request.body)


@require_safe
def plotly(request: HttpRequest, **ids: Any) -> HttpResponse:
    """`dcc.Graph` looks for plotly.js under its own page."""
    _visit(request, ids)
    return redirect(PLOTLY)


def _visit(request: HttpRequest, ids: dict[str, Any]) -> Here:
    club = find_club(request.user, ids["pk"])
    if "key" in ids and ids["key"] not in all_games():
        raise Http404
    # Escaped, as it goes into the page's HTML.
    return Here(request.user, club, quote(request.path.rpartition("/")[0] + "/"), ids)


def _answer(app: Dash, part: str, visit: Here, body: bytes | None = None) -> HttpResponse:
    answer = ask(app, part, visit, body)
    response = HttpResponse(answer.get_data(), answer.content_type, answer.status_code)
    add_never_cache_headers(response)
    return response
