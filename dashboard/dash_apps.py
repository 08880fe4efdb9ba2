"""Making a page's Dash app, and what its layout and callbacks know about the visit."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import flask
from dash import Dash
from django.utils.crypto import salted_hmac
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from clubs.access import Visitor
from stats.values.info import ClubInfo

# Stands for the page's address in the HTML that starts Dash, which is made once for all clubs.
ADDRESS = "FLICKROLL-PAGE"
_HERE = "flickroll.here"


@dataclass(frozen=True)
class Here:
    """Who is looking at which club. They may read it. `ids` are the parts of `path`, by name."""

    user: Visitor
    club: ClubInfo
    path: str
    ids: Mapping[str, Any]


def page_app(title: str) -> Dash:
    """A Dash app for one page. Give it a layout and callbacks, and then an address."""
    return new_app(
        title=title,
        routes_pathname_prefix="/",
        requests_pathname_prefix=f"/{ADDRESS}/",
        # Otherwise one club's layout would be built to check against, and sent to every visitor.
        suppress_callback_exceptions=True,
    )


def new_app(**options: Any) -> Dash:
    """Call it on import, never in a request: Python 3.11 can fail if two threads make routes."""
    app = Dash(
        __name__,
        index_string="{%app_entry%}{%config%}{%scripts%}{%renderer%}",
        include_assets_files=False,
        include_pages_meta=False,
        update_title=None,
        use_async=False,
        csrf_token_name="csrftoken",
        add_log_handler=False,
        **options,
    )
    app.server.secret_key = salted_hmac("dashboard", app.title, algorithm="sha256").hexdigest()
    # So that a failure is logged and answered by Django, like any other page's.
    app.server.config["PROPAGATE_EXCEPTIONS"] = True
    return app


def deferred(entry_point: str) -> str:
    """The HTML that starts Dash, with its scripts left until the page has been read and painted."""
    loaded_later = entry_point.replace("<script src=", "<script defer src=")
    # An inline script waits its turn among those only as a module.
    return loaded_later.replace('type="application/javascript"', 'type="module"')


def here() -> Here:
    """The visit that a layout function or a callback is answering."""
    found: Here = flask.request.environ[_HERE]
    return found


def visiting(app: Dash, visit: Here) -> AbstractContextManager[object]:
    """Inside it, `here()` gives `visit`."""
    return app.server.request_context(EnvironBuilder().get_environ() | {_HERE: visit})


def ask(app: Dash, path: str, visit: Here, body: bytes | None = None) -> Response:
    """The app's answer to a request for `path`, or to posting the JSON `body` there."""
    method = "GET" if body is None else "POST"
    request = EnvironBuilder(f"/{path}", method=method, data=body, content_type="application/json")
    return Response.from_app(app.server, request.get_environ() | {_HERE: visit}, buffered=True)
