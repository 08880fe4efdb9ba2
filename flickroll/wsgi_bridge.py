"""Django's WSGI application as an ASGI one, for requests whose body has been read.

a2wsgi's own middleware crosses between the loop and a thread five times for each request, and
keeps the thread while a slow client downloads. This crosses once for each batch of the answer.
"""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from flickroll.wsgi import application

_BATCH_BYTES = 256 * 1024


class DjangoThreads:
    """Takes the whole body from one call of `receive`."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, "django")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        loop, start = asyncio.get_running_loop(), {"type": "http.response.start"}
        stream: Any = BytesIO((await receive()).get("body", b""))
        batches = _answer(build_environ(scope, stream), start)
        body, more = await loop.run_in_executor(self._pool, next, batches)
        await send(start)
        while more:
            await send({"type": "http.response.body", "body": body, "more_body": True})
            body, more = await loop.run_in_executor(self._pool, next, batches)
        await send({"type": "http.response.body", "body": body})


def _answer(environ: Any, start: dict[str, Any]) -> Iterator[tuple[bytes, bool]]:
    """Fill in `start`, and yield the body in batches, each with whether more follow."""

    def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]

    response, batch = application(environ, start_response), bytearray()
    try:
        for chunk in response:
            if len(batch) >= _BATCH_BYTES:
                yield bytes(batch), True
                batch.clear()
            batch += chunk
    finally:
        response.close()
    yield bytes(batch), False
