"""An HTTP client so light that it leaves the processor to the server."""

import asyncio
import gzip
import json
import re
from typing import Any


class HttpClient:
    """One connection to a local port, kept alive as a browser's is."""

    def __init__(self, port: int, token: str = "", *, zipped: bool = False) -> None:
        self.port = port
        self.headers = f"Authorization: Bearer {token}\r\n" if token else ""
        self.headers += "Accept-Encoding: gzip\r\n" if zipped else ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: Any = None) -> tuple[int, bytes]:
        reader, writer = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        self.streams = reader, writer
        sent = b"" if body is None else json.dumps(body).encode()
        writer.write(
            f"{'POST' if sent else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n{self.headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(sent)}\r\n\r\n".encode()
            + sent
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", head)
        content = await reader.readexactly(int(length[1])) if length else b""
        if b"content-encoding: gzip" in head:
            content = gzip.decompress(content)
        if b"connection: close" in head:
            self.close()
        return int(head[9:12]), content

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None
