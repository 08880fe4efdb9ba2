"""Fans of one match, so light that 2,000 leave the processor to the server."""

import asyncio
import re
import time
import zlib
from functools import lru_cache
from urllib.parse import urlencode

import msgspec

from benchmarks.http_client import HttpClient

_GZIP_HEADER_BYTES = 10


class Fan:
    """Notes when it hears of each version, and when each box score comes, drawn or not."""

    def __init__(self, match: int) -> None:
        self.match, self.errors = match, 0
        self.versions: list[tuple[float, int]] = []
        self.boxes: list[tuple[float, bytes]] = []

    async def follow(self, port: int) -> None:
        """Go on until cancelled."""
        raise NotImplementedError


class ApiFan(Fan, asyncio.Protocol):
    """Holds the match's stream."""

    def request(self) -> str:
        return f"GET /api/v1/matches/{self.match}/live/ HTTP/1.1\r\n"

    async def follow(self, port: int) -> None:
        loop = asyncio.get_running_loop()
        self.unread, self.has_head, self.lost = b"", False, loop.create_future()
        wire, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        wire.write(f"{self.request()}Host: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        try:
            await self.lost
            self.errors += 1
        finally:
            wire.abort()

    def connection_lost(self, error: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(None)

    def data_received(self, data: bytes) -> None:
        now, unread = time.perf_counter(), self.unread + data
        if not self.has_head:
            head, _, unread = unread.partition(b"\r\n\r\n")
            self.has_head = True
            self.errors += head[9:12] != b"200"
        while (start := unread.find(b"\r\n") + 2) > 1:
            end = start + int(unread[:start], 16)
            if len(unread) < end + 2:
                break
            self.errors += start == end  # the stream was ended
            self.take(now, unread[start:end])
            unread = unread[end + 2 :]
        self.unread = unread

    def take(self, now: float, chunk: bytes) -> None:
        self.versions += [(now, int(id)) for id in re.findall(rb"(?m)^id: (\d+)$", chunk)]


class PageFan(ApiFan):
    """Holds the match page's stream, with its replay, as the page's script does."""

    def request(self) -> str:
        return (
            f"GET /_dash/live/?address=/matches/{self.match}/ HTTP/1.1\r\nLast-Event-ID: :start\r\n"
        )

    def take(self, now: float, chunk: bytes) -> None:
        if len(chunk) > _GZIP_HEADER_BYTES:
            version, feed = _unpack(chunk)
            if version:
                self.versions.append((now, version))
                self.boxes.append((now, feed))


@lru_cache(maxsize=256)
def _unpack(chunk: bytes) -> tuple[int, bytes]:
    """The number of moments that a chunk brings a page up to, and the feed that has them."""
    text = zlib.decompressobj(-zlib.MAX_WBITS).decompress(chunk)
    feed = re.search(rb"event: feed\nid: \w*:(\d+)\..*\ndata: (.*)", text)
    return (int(feed[1]), feed[2]) if feed else (0, b"")


class _Page(msgspec.Struct):
    stamp: str
    at: float
    seconds: float


class _Feed(msgspec.Struct):
    cursor: str


class _News(msgspec.Struct):
    page: msgspec.Raw = msgspec.Raw()
    feed: _Feed | None = None


class PollingFan(Fan):
    """Polls as the release's match page does."""

    async def follow(self, port: int) -> None:
        client, pause = HttpClient(port, zipped=True), 1.0
        asked = {"address": f"/matches/{self.match}/", "stamp": "", "drawn": 0, "cursor": "start"}
        try:
            while True:
                began = time.perf_counter()
                status, body = await client.ask(f"/_dash/changes/?{urlencode(asked)}")
                now = time.perf_counter()
                self.errors += status not in (200, 204)
                news = msgspec.json.decode(body, type=_News) if status == 200 else _News()
                if news.page:
                    page = msgspec.json.decode(news.page, type=_Page)
                    asked |= {"stamp": page.stamp, "drawn": page.at}
                    pause = page.seconds
                    self.boxes.append((now, bytes(news.page)))
                if news.feed:
                    asked["cursor"] = news.feed.cursor
                    self.versions.append((now, int(news.feed.cursor.partition(".")[0])))
                await asyncio.sleep(max(0.3, pause - (now - began)))
        finally:
            client.close()
