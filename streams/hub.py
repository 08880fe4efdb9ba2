"""Holds streams open on the event loop, and asks their views for news after each hint.

Listeners who would get the same answer share a channel, so a write costs one request to Django for
each channel that it touches, however many listen.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from a2wsgi.asgi_typing import ASGIApp, Receive, Send

from streams import hints
from streams.hints import Hint
from streams.listener import Listener, Parcel
from streams.views import HELD, News, heartbeat, opening
from web.rate_limit import UNCOUNTED

logger = logging.getLogger(__name__)

# With no hint for this long a channel is read anyway, which ends streams whose token or session
# has gone. A listener that has heard nothing for as long then gets a heartbeat.
_QUIET_SECONDS = 10
_CREDENTIALS = (b"authorization", b"cookie")

Scope = dict[str, Any]


async def _ask(app: ASGIApp, scope: Scope) -> tuple[News | None, list[Any]]:
    """Return the view's news, or `None` if it refused, and the answer's ASGI messages."""
    held: list[News] = []
    answer: list[Any] = []

    async def no_body() -> Any:
        return {"type": "http.request"}

    async def collect(message: Any) -> None:
        answer.append(message)

    await app(scope | {HELD: held}, no_body, collect)  # type: ignore[arg-type]
    return held[0] if held and answer[0]["status"] == 200 else None, answer


class _Channel:
    """One request, sent again after each hint on behalf of all its listeners."""

    def __init__(self, app: ASGIApp, scope: Scope, news: News) -> None:
        self.app, self.scope, self.subject = app, scope, news.subject
        self.listeners: set[Listener] = set()
        self.outdated = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET_SECONDS):
                    await self.outdated.wait()
            self.outdated.clear()
            by_cursor = defaultdict(list)
            for listener in self.listeners:
                by_cursor[listener.cursor].append(listener)
            rests = [await self._update(cursor, group) for cursor, group in by_cursor.items()]
            await asyncio.sleep(max(rests, default=0))

    async def _update(self, cursor: str, listeners: list[Listener]) -> float:
        """Tell `listeners` what came after `cursor`, and return how long to rest."""
        headers = [*self.scope["headers"], (b"last-event-id", cursor.encode("latin-1"))]
        try:
            news, _ = await _ask(self.app, self.scope | {"headers": headers})
        except Exception:
            logger.exception("The stream at %s failed", self.scope["path"])
            news = None
        if news is None or news.subject != self.subject:
            # Each comes back with its own credentials, and is let in or told why not.
            for listener in listeners:
                listener.end()
            return 0
        parcel, quiet_since = (
            Parcel(news.messages or heartbeat()),
            time.monotonic() - _QUIET_SECONDS,
        )
        for listener in listeners:
            listener.cursor = news.cursor
            if news.messages or listener.told_at <= quiet_since:
                listener.tell(parcel)
        if news.more:
            self.outdated.set()
        return news.rest


class Hub:
    """Beyond `capacity` streams, an answer ends after its first news, and its client polls."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._channels: dict[Hashable, _Channel] = {}
        self._hints_heard = 0
        self._loop: asyncio.AbstractEventLoop | None = None

    def open(self) -> None:
        """Start to hear hints. Call it on the event loop."""
        self._loop = asyncio.get_running_loop()
        hints.listen(self._hear)

    def close(self) -> None:
        """End every stream, and hold no more."""
        self._loop = None
        for channel in self._channels.values():
            for listener in channel.listeners:
                listener.end()

    async def serve(
        self, app: ASGIApp, scope: Scope, receive: Receive, send: Send, *, compress: bool
    ) -> None:
        """Answer a GET with `app`, and keep the answer open if its view gives news."""
        heard_before = self._hints_heard
        news, answer = await _ask(app, scope)
        if news is None:
            for message in answer:
                await send(message)
            return
        gzip = compress and b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        headers = [header for header in answer[0]["headers"] if header[0] != b"content-length"]
        headers += [(b"content-encoding", b"gzip")] if gzip else []
        await send(answer[0] | {"headers": headers})
        listener = Listener(news.cursor, gzip=gzip)
        listener.tell(Parcel(opening() + news.messages))
        if self._room <= 0 or self._loop is None:
            listener.end()
        key, channel = self._channel_for(app, scope, news)
        if news.more or self._hints_heard != heard_before:
            channel.outdated.set()
        channel.listeners.add(listener)
        self._room -= 1
        try:
            await listener.serve(receive, send)
        finally:
            self._room += 1
            channel.listeners.remove(listener)
            if not channel.listeners:
                self._channels.pop(key).task.cancel()

    def _channel_for(self, app: ASGIApp, scope: Scope, news: News) -> tuple[Hashable, _Channel]:
        kept = (b"host",) if news.for_anyone else (b"host", *_CREDENTIALS)
        headers = [header for header in scope["headers"] if header[0] in kept]
        key = scope["path"], scope["query_string"], news.subject, *headers
        if key not in self._channels:
            again = scope | {"headers": headers, UNCOUNTED: True}
            self._channels[key] = _Channel(app, again, news)
        return key, self._channels[key]

    def _hear(self, hint: Hint) -> None:
        if loop := self._loop:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(self._wake, hint)

    def _wake(self, hint: Hint) -> None:
        self._hints_heard += 1
        for channel in self._channels.values():
            if channel.subject.is_changed_by(hint):
                channel.outdated.set()
