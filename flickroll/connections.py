"""Limits on open connections, which uvicorn leaves to a proxy that a laptop does not have."""

import asyncio
import json
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

from web.errors import error_body

# A connection that has not moved for this long, and is owed no answer, is closed.
PATIENCE_SECONDS = 60
HEAD_BYTES = 256 * 1024
_MOST = 10_000
# For the database, static files, and connections that are accepted but not yet counted.
_OTHER_FILES = 128


def make_room() -> int:
    """Raise the limit on open files as far as is allowed, and return the connections that fit."""
    if sys.platform == "win32":
        return _MOST
    import resource

    files, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST + _OTHER_FILES
    if files == resource.RLIM_INFINITY or files >= wanted:
        return _MOST
    allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
        files = allowed
    return max(files - _OTHER_FILES, files // 4)


class Connections:
    """Keeps to `capacity` by closing whichever connection has waited longest for its client."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.open: set[Connection] = set()
        # Idle, part-way through a request, or taking an answer: when each last moved, oldest first.
        self.waiting: dict[Connection, float] = {}

    def add(self, connection: "Connection") -> None:
        self.open.add(connection)
        self.wait_for(connection)
        if len(self.open) > self.capacity:
            self._drop(next(iter(self.waiting)))

    def wait_for(self, connection: "Connection") -> None:
        self.waiting.pop(connection, None)
        if connection in self.open:
            self.waiting[connection] = time.monotonic()

    def forget(self, connection: "Connection") -> None:
        self.open.discard(connection)
        self.waiting.pop(connection, None)

    def drop_stalled(self, seconds: float = PATIENCE_SECONDS) -> None:
        """Close those that have neither sent nor taken anything for `seconds`."""
        for connection, moved_at in list(self.waiting.items()):
            if time.monotonic() - moved_at < seconds:
                return
            unsent = connection.wire.get_write_buffer_size()
            if unsent and unsent != connection.unsent:
                connection.unsent = unsent
                self.wait_for(connection)
            else:
                self._drop(connection)

    def _drop(self, connection: "Connection") -> None:
        self.forget(connection)
        connection.wire.abort()


class Connection(AutoHTTPProtocol):  # type: ignore[misc,valid-type]
    """uvicorn's HTTP, counted in `connections`. A request finds it in `scope["state"]`."""

    def __init__(self, connections: Connections, *, app_state: Any, **options: Any) -> None:
        super().__init__(app_state={**app_state, "connection": self}, **options)
        self.counted_in = connections
        self.unsent = 0
        # Counted, as the next request may begin before the last one's thread has returned.
        self._requests = self._answers_owed = 0
        self._head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self.wire = transport
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.counted_in.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self.counted_in.forget(self)
        super().connection_lost(error)

    def data_received(self, data: bytes) -> None:
        if self in self.counted_in.waiting:
            self.counted_in.wait_for(self)
        if not self._requests:
            # Counted a read late, as the read that ends a head may hold much of a body too.
            if self._head_bytes >= HEAD_BYTES:
                self.refuse_head()
                return
            self._head_bytes += len(data)
        super().data_received(data)

    def pause_writing(self) -> None:
        # A client that takes nothing must not keep its place, or a thread, for ever.
        super().pause_writing()
        self.counted_in.wait_for(self)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._answers_owed:
            self.counted_in.waiting.pop(self, None)

    def send_400_response(self, msg: str) -> None:
        self._refuse("400 Bad Request", "unreadable", f"Bad Request: {msg}")

    def refuse_head(self) -> None:
        message = f"The headers are over {HEAD_BYTES // 1024} kB."
        self._refuse("431 Request Header Fields Too Large", "too_large", message)

    @contextmanager
    def in_request(self) -> Iterator[None]:
        """Inside it, what arrives is a body, and does not count towards a head's limit."""
        self._requests += 1
        self._head_bytes = 0
        try:
            yield
        finally:
            self._requests -= 1

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Inside it the client waits for us, so its connection is not closed to make room."""
        self._answers_owed += 1
        self.counted_in.waiting.pop(self, None)
        try:
            yield
        finally:
            self._answers_owed -= 1
            if not self._answers_owed:
                self.counted_in.wait_for(self)

    def _refuse(self, status: str, code: str, message: str) -> None:
        body = json.dumps(error_body(code, message))
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.wire.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}".encode())
        self.wire.close()
