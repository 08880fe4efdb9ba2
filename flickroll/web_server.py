"""waitress, sized for a room of phones."""

import gc
import json
from typing import Any

from django.conf import settings
from django.urls import reverse
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error

from basics import limits
from flickroll.wsgi import application
from web.errors import error_body

# select() takes 512 sockets on Windows, and macOS allows a process few open files by default.
_CONNECTIONS = 500
_THREADS = 8


class _PollsApartDispatcher(ThreadedTaskDispatcher):
    """Fans' polls queue for one thread of their own, so that a tap never waits behind them.

    More threads would answer them no sooner, and would each take turns from the recording ones.
    """

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(_THREADS)
        self.poll_path = reverse("changes")
        self.polls = ThreadedTaskDispatcher()
        self.polls.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        # A request that could not be parsed has no path.
        if getattr(task.requests[0], "path", "") == self.poll_path:
            self.polls.add_task(task)
        else:
            super().add_task(task)


def listen(host: str, port: int) -> tuple[Any, int]:
    """Bind the port, and return the server and the port's number. `run` starts it."""
    Error.to_response = _as_json  # type: ignore[method-assign,assignment]
    server: Any = create_server(
        application,
        host=host,
        port=port,
        # Pages read it to tell whether phones are let in.
        server_name=host,
        _dispatcher=_PollsApartDispatcher(),
        connection_limit=_CONNECTIONS,
        channel_timeout=60,
        asyncore_use_poll=True,
        # Up to here a body is read before it is refused, so that its sender gets to hear why.
        max_request_body_size=limits.LOG_BYTES * 10,
        ident="Flickroll",
        **_proxy_options(),
    )
    first = server.effective_listen[0][1] if hasattr(server, "effective_listen") else None
    return server, int(first or server.effective_port)


def run(server: Any) -> None:
    """Answer requests until the process is stopped."""
    # Else every full collection walks all loaded code again, while each tap waits.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
    server.run()


def _proxy_options() -> dict[str, Any]:
    """Return waitress's options to trust forwarding headers from the proxy alone."""
    if not settings.PUBLIC_URL:
        return {}
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.PROXY_ADDRESS, "trusted_proxy_headers": headers}


def _as_json(error: Any, ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
    """Give an error that waitress raises by itself the API's JSON shape."""
    code = "too_large" if error.code in (413, 431) else "unreadable"
    body = json.dumps(error_body(code, f"{error.reason}: {error.body}")).encode()
    return f"{error.code} {error.reason}", [("Content-Type", "application/json")], body
