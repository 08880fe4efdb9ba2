"""The Dash app. It has no port of its own: Django's views call it."""

from functools import cache
from typing import Any

import flask
from dash import ClientsideFunction, Dash, Input, Output, dcc, html
from django.http import Http404
from django.utils.crypto import salted_hmac
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from clubs.access import Visitor
from dashboard import live
from dashboard.dash_apps import deferred
from dashboard.page import Moved, Visit

PREFIX = "/_dash/"
_VISITOR = "flickroll.visitor"


@cache
def dash_app() -> Dash:
    app = Dash(
        __name__,
        url_base_pathname=PREFIX,
        index_string="{%app_entry%}{%config%}{%scripts%}{%renderer%}",
        include_assets_files=False,
        include_pages_meta=False,
        update_title=None,
        use_async=False,
        csrf_token_name="csrftoken",
        add_log_handler=False,
    )
    app.server.secret_key = salted_hmac("dashboard", "flask", algorithm="sha256").hexdigest()
    # So that a failure is logged and answered by Django, like any other page's.
    app.server.config["PROPAGATE_EXCEPTIONS"] = True
    app.layout = html.Div([dcc.Store(id="wanted"), dcc.Store(id="answer"), html.Div(id="page")])
    app.callback(Output("answer", "data"), Input("wanted", "data"), prevent_initial_call=True)(
        _answer
    )
    app.clientside_callback(
        ClientsideFunction("flickroll", "show"), Output("page", "children"), Input("answer", "data")
    )
    return app


def call(path: str, *, user: Visitor | None = None, body: Any = None) -> Response:
    """Dash's answer to a request for `path`, or to posting `body` there."""
    method = "GET" if body is None else "POST"
    environ = EnvironBuilder(PREFIX + path, method=method, json=body).get_environ()
    environ[_VISITOR] = user
    return Response.from_app(dash_app().server, environ, buffered=True)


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
