"""Dash behind Django, so that sessions, CSRF and database connections are Django's."""

import re
from typing import Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from basics.sides import Pair
from dashboard import app, bundles, live, moments
from dashboard.drawings import stylesheets
from dashboard.markup import to_html
from dashboard.page import Moved, Visit
from dashboard.sharing.previews import description
from stats.queries import changes
from streams.views import cursor_of, is_held, respond
from web.middleware import CONTENT_POLICY
from web.previews import preview

_JSON = "application/json"


class _Wanted(msgspec.Struct):
    id: Literal["wanted"]
    property: Literal["data"]
    value: str


class _Callback(msgspec.Struct):
    """The one request that our pages make of Dash, which itself checks nothing."""

    inputs: tuple[_Wanted]
    output: Literal["answer.data"]


@require_safe
@ensure_csrf_cookie
@cache_control(private=True, no_cache=True)
def page(request: HttpRequest, **_: Any) -> HttpResponse:
    """The page as HTML, and as the components that Dash takes over with once it has loaded."""
    try:
        drawn = msgspec.json.decode(live.draw(Visit.to(request.get_full_path(), request.user)))
    except Moved as moved:
        return redirect(moved.address, permanent=True)
    summary = description(drawn["content"], drawn["summary"])
    context = {
        "page": drawn,
        "html": to_html(drawn["content"]),
        "preview": preview(request, drawn["title"], summary),
        "dash": app.entry_point(),
        "plotly": bundles.PLOTLY,
        "stylesheets": stylesheets(),
        "section": "dashboard",
    }
    response = render(request, "dashboard/frame.html", context)
    response["Content-Security-Policy"] = CONTENT_POLICY.replace(
        "script-src", " ".join(["script-src", *app.dash_app.csp_hashes()])
    )
    return response


@require_safe
def wiring(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponse(app.call(path).get_data(), _JSON)


@require_POST
def callback(request: HttpRequest) -> HttpResponse:
    try:
        asked = msgspec.json.decode(request.body, type=_Callback)
    except (ValueError, RecursionError):
        return HttpResponseBadRequest("That is not a callback of this dashboard.")
    body = {**msgspec.to_builtins(asked), "outputs": {"id": "answer", "property": "data"}}
    answer = app.call("_dash-update-component", user=request.user, body=body)
    return HttpResponse(answer.get_data(), _JSON, answer.status_code)


@require_safe
def stream(request: HttpRequest) -> HttpResponse:
    """The stream of the page at `?address=`."""
    visit = Visit.to(request.GET.get("address", ""), request.user)
    try:
        return respond(request, live.news(visit, cursor_of(request), in_steps=is_held(request)))
    except Moved:
        return HttpResponse(status=410)


@require_safe
@cache_control(private=True, no_cache=True)
def positions(request: HttpRequest, pk: int) -> HttpResponse:
    """More of a long match's replay: see `moments.positions`."""
    state, first = changes.match_state(request.user, pk), request.GET.get("first", "0")
    if not re.fullmatch("[0-9]{1,6}", first):
        return HttpResponseBadRequest("`first` must be the number of a moment.")
    names, cursor = Pair(state.home_name, state.away_name), request.GET.get("cursor", "")
    found = moments.positions(pk, state.head, names, cursor, int(first))
    return JsonResponse({"positions": found})
