"""The Dash app. It has no port of its own: Django's views call it."""

from functools import cache
from typing import Any

import flask
from dash import ClientsideFunction, Input, Output, dcc, html
from django.http import Http404
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from clubs.access import Visitor
from dashboard import live
from dashboard.dash_apps import deferred, new_app
from dashboard.page import Moved, Visit

PREFIX = "/_dash/"
_VISITOR = "flickroll.visitor"


def call(path: str, *, user: Visitor | None = None, body: Any = None) -> Response:
    """Dash's answer to a request for `path`, or to posting `body` there."""
    method = "GET" if body is None else "POST"
    environ = EnvironBuilder(PREFIX + path, method=method, json=body).get_environ()
    environ[_VISITOR] = user
    return Response.from_app(dash_app.server, environ, buffered=True)


@cache
def entry_point() -> str:
    """The HTML that starts Dash in a browser."""
    return deferred(call("").get_data(as_text=True))


def _answer(address: str) -> dict[str, str]:
    """The page at `address`. Without one, the browser loads the address, and gets its status."""
    try:
        drawn = live.draw(Visit.to(address, flask.request.environ[_VISITOR]))
    except (Http404, Moved):
        return {"address": address}
    return {"address": address, "page": drawn.decode()}


dash_app = new_app(url_base_pathname=PREFIX)
dash_app.layout = html.Div([dcc.Store(id="wanted"), dcc.Store(id="answer"), html.Div(id="page")])
dash_app.callback(Output("answer", "data"), Input("wanted", "data"), prevent_initial_call=True)(
    _answer
)
dash_app.clientside_callback(
    ClientsideFunction("flickroll", "show"), Output("page", "children"), Input("answer", "data")
)
