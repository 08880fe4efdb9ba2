"""uvicorn, sized for a room of phones."""

import gc
import socket
import sys
from functools import partial

import uvicorn

from flickroll.connections import PATIENCE_SECONDS, Connection, Connections, make_room
from flickroll.gateway import Gateway
from streams.hub import Hub

_BACKLOG = 2048
# asyncio accepts this many in one go, before any is counted against the limit on open files.
_ACCEPTED_AT_ONCE = 16
_STOP_SECONDS = 5


def listen(host: str, port: int) -> list[socket.socket]:
    """Take `port` on each address of `host`, and answer nothing yet. Raises `OSError`."""
    found = socket.getaddrinfo(
        None if host == "*" else host.strip("[]"),
        port,
        type=socket.SOCK_STREAM,
        flags=socket.AI_PASSIVE,
    )
    sockets = []
    for family, address in dict.fromkeys((each[0], each[4][0]) for each in found):
        sockets.append(socket.create_server((address, port), family=family, backlog=_BACKLOG))
        port = sockets[0].getsockname()[1]
    return sockets


def run(host: str, sockets: list[socket.socket]) -> None:
    """Answer requests until the process is stopped."""
    server = _Server(host, sockets[0].getsockname()[1])
    # Else every full collection walks all loaded code again, while each tap waits.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
    # A tap or a message needs Python's lock back after each query and each write to a socket.
    # Beside a thread that draws or counts, it would wait 5 ms every time.
    sys.setswitchinterval(0.001)
    server.run(sockets)


class _Server(uvicorn.Server):
    def __init__(self, host: str, port: int) -> None:
        self.connections = Connections(make_room())
        # Streams never give up their places, so some are kept for taps.
        self.hub = Hub(self.connections.capacity * 3 // 4)
        config = uvicorn.Config(
            Gateway(self.hub, host, port),
            interface="asgi3",
            http=partial(Connection, self.connections),  # type: ignore[arg-type]
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            headers=[("Server", "Flickroll")],
            backlog=_ACCEPTED_AT_ONCE,
            timeout_keep_alive=PATIENCE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.open()
        await super().startup(sockets)
        for each in sockets or []:
            each.listen(_BACKLOG)  # asyncio has just shortened it

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            self.connections.drop_stalled()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.close()
        self.connections.drop_stalled(seconds=0)
        await super().shutdown(sockets)
