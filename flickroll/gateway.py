"""The ASGI application of `serve`: it reads a whole request, then gives it to Django or the hub."""

import json
from typing import Any

from a2wsgi.asgi_typing import Receive, Send
from django.conf import settings

from basics import limits
from flickroll.connections import HEAD_BYTES, Connection
from flickroll.wsgi_bridge import DjangoThreads
from streams.hub import Hub, Scope
from web.errors import error_body

_THREADS, _TAP_THREADS = 8, 2
_TAP_BYTES = 4096
# Up to here a body is read before it is refused, so that its sender gets to hear why.
_MOST_BODY_BYTES = limits.LOG_BYTES * 10
_FRAMING = (b"content-length", b"transfer-encoding")


class Gateway:
    """`host` is the address listened on, which pages read to tell whether phones are let in."""

    def __init__(self, hub: Hub, host: str, port: int) -> None:
        self.hub, self.address = hub, (host, port)
        # Each has threads of its own: a tap waits behind no fan, and a message behind no drawing.
        self.requests, self.api_streams, self.page_streams = map(DjangoThreads, (_THREADS, 2, 3))
        # SQLite takes one writer at a time, so more threads only take Python's lock from that one.
        one_writer = "sqlite" in settings.DATABASES["default"]["ENGINE"]
        self.taps = DjangoThreads(_TAP_THREADS) if one_writer else self.requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection: Connection = scope["state"]["connection"]
        with connection.in_request():
            if sum(len(name) + len(value) for name, value in scope["headers"]) >= HEAD_BYTES:
                connection.refuse_head()
                while (await receive())["type"] != "http.disconnect":
                    pass
            # Read here, so that a half-sent request holds no thread.
            elif read := await _read_body(scope, receive):
                with connection.answering():
                    await self._answer(scope, *read, receive, send)

    async def _answer(
        self, scope: Scope, body: bytes, length: int, receive: Receive, send: Send
    ) -> None:
        async def whole_body() -> Any:
            return {"type": "http.request", "body": body}

        scope = self._for_django(scope, length)
        if length > _MOST_BODY_BYTES:
            await _refuse_body(send)
        elif (
            scope["method"] == "POST" and scope["path"].endswith("/events/") and length < _TAP_BYTES
        ):
            await self.taps(scope, whole_body, send)
        elif scope["method"] != "GET" or not scope["path"].endswith("/live/"):
            await self.requests(scope, whole_body, send)
        elif scope["path"].startswith("/api/"):
            await self.hub.serve(self.api_streams, scope, receive, send, compress=False)
        else:
            await self.hub.serve(self.page_streams, scope, receive, send, compress=True)

    def _for_django(self, scope: Scope, length: int) -> Scope:
        # In WSGI, `X_Name` could pass for `X-Name`.
        headers = [h for h in scope["headers"] if h[0] not in _FRAMING and b"_" not in h[0]]
        if length:
            headers.append((b"content-length", b"%d" % length))
        return scope | {"headers": headers, "server": self.address} | _forwarded(scope)


def _forwarded(scope: Scope) -> Scope:
    """Return the visitor's address and scheme, if it is the trusted proxy that gives them.

    Trusting `*`, uvicorn would take the first address in the header, which a visitor can write.
    """
    sender = scope["client"][0] if scope["client"] else None
    if not settings.PUBLIC_URL or settings.PROXY_ADDRESS not in ("*", sender):
        return {}
    found: Scope = {}
    for name, value in scope["headers"]:
        last = value.decode("latin-1").rpartition(",")[2].strip()
        if name == b"x-forwarded-for" and last:
            has_port = last.count(":") == 1 or "]:" in last
            found["client"] = ((last.rpartition(":")[0] if has_port else last).strip("[]"), 0)
        elif name == b"x-forwarded-proto" and last.lower() in ("http", "https"):
            found["scheme"] = last.lower()
    return found


async def _read_body(scope: Scope, receive: Receive) -> tuple[bytes, int] | None:
    """Return the body and its length, or `None` if the client left.

    What is past the limit is counted but not kept, as Django refuses it by its length.
    """
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    if declared > _MOST_BODY_BYTES:
        return b"", declared
    parts, length, more = [], 0, True
    while more and length <= _MOST_BODY_BYTES:
        message: Any = await receive()
        if message["type"] == "http.disconnect":
            return None
        length += len(message["body"])
        if length <= limits.LOG_BYTES:
            parts.append(message["body"])
        more = message["more_body"]
    return b"".join(parts), length


async def _refuse_body(send: Send) -> None:
    message = f"The body is over {limits.LOG_BYTES // 2**20} MB."
    body = json.dumps(error_body("too_large", message)).encode()
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    headers.append((b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
