"""One open stream: the messages that wait for it, and sending them."""

import asyncio
import time
import zlib
from collections import deque
from functools import cached_property

from a2wsgi.asgi_typing import Receive, Send

# A client that falls this far behind is cut off, and catches up when it comes back.
_MOST_WAITING = 50
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Parcel:
    """Messages for any number of listeners, compressed once for all who take gzip."""

    def __init__(self, plain: bytes) -> None:
        self.plain = plain

    @cached_property
    def deflated(self) -> bytes:
        # Blocks that refer to nothing before them may follow any others in a gzip stream.
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return packer.compress(self.plain) + packer.flush(zlib.Z_FULL_FLUSH)


class Listener:
    """`cursor` is what the client will hold once all that waits has been sent."""

    def __init__(self, cursor: str, *, gzip: bool) -> None:
        self.cursor = cursor
        self.told_at = time.monotonic()
        self._gzip = gzip
        self._waiting = deque([_GZIP_HEADER] if gzip else [])
        self._ended = False
        self._woken = asyncio.Event()

    def tell(self, parcel: Parcel) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            self.end()
        if not self._ended:
            self._waiting.append(parcel.deflated if self._gzip else parcel.plain)
            self.told_at = time.monotonic()
            self._woken.set()

    def end(self) -> None:
        self._ended = True
        self._woken.set()

    async def serve(self, receive: Receive, send: Send) -> None:
        """Send what is told until the stream is ended or the client leaves."""
        leaving = asyncio.create_task(self._end_on_leaving(receive))
        try:
            while self._waiting or not self._ended:
                if not self._waiting:
                    self._woken.clear()
                    await self._woken.wait()
                    continue
                body = self._waiting.popleft()
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()

    async def _end_on_leaving(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.end()
