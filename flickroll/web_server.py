"""uvicorn, sized for a room of phones."""

import asyncio
import gc
import socket
import sys
from functools import partial

import uvicorn

from flickroll import phones
from flickroll.connections import PATIENCE_SECONDS, Connection, Connections, make_room
from flickroll.gateway import Gateway
from streams.hub import Hub

_BACKLOG = 2048
# asyncio accepts this many in one go, before any is counted against the limit on open files.
_ACCEPTED_AT_ONCE = 16
_STOP_SECONDS = 5


def listen(host: str, port: int) -> list[socket.socket]:
    """Take `port` on each address of `host`, and answer nothing yet. Raises `OSError`."""
    _require_twin_free(host, port)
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


def _require_twin_free(host: str, port: int) -> None:
    """Windows and macOS let one server take a port for this computer, and another for everyone."""
    twins = {phones.THIS_COMPUTER, phones.EVERYWHERE}
    if sys.platform != "linux" and host in twins:
        with socket.socket() as probe:
            # On Windows this option would take the port from under its holder.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind(((twins - {host}).pop(), port))


def run(host: str, sockets: list[socket.socket], *, may_move: bool = False) -> None:
    """Answer requests until the process is stopped. With `may_move`, `phones` has a switch."""
    server = _Server(host, sockets[0].getsockname()[1])
    if may_move:
        phones.listen_on = server.listen_on
    # Else every full collection walks all loaded code again, while each tap waits.
    gc.collect()
    gc.freeze()
    # A tap or a message needs Python's lock back after each query and each write to a socket.
    # Beside a thread that draws or counts, it would wait 5 ms every time.
    sys.setswitchinterval(0.001)
    server.run(sockets)


class _Server(uvicorn.Server):
    def __init__(self, host: str, port: int) -> None:
        self.connections = Connections(make_room())
        # Streams never give up their places, so some are kept for taps.
        self.hub = Hub(self.connections.capacity * 3 // 4)
        self.gateway = Gateway(self.hub, host, port)
        self._moving = asyncio.Lock()
        config = uvicorn.Config(
            self.gateway,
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
        self._loop = asyncio.get_running_loop()
        self.hub.open()
        await self._accept_on(sockets or [])

    async def _accept_on(self, sockets: list[socket.socket]) -> None:
        await super().startup(sockets)
        for each in sockets:
            each.listen(_BACKLOG)  # asyncio has just shortened it

    def listen_on(self, host: str) -> None:
        """From a request's thread, move to `host`. Raises `OSError`, having stayed as it was."""
        asyncio.run_coroutine_threadsafe(self._move_to(host), self._loop).result()

    async def _move_to(self, host: str) -> None:
        async with self._moving:
            before, port = self.gateway.address
            for server in self.servers:
                server.close()
            try:
                await self._accept_on(listen(host, port))
            except OSError:
                await self._accept_on(listen(before, port))
                raise
            self.gateway.address = host, port
            if host == phones.THIS_COMPUTER:
                for connection in list(self.connections.open):
                    if connection.wire.get_extra_info("sockname")[0] != host:
                        connection.wire.abort()

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            self.connections.drop_stalled()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.close()
        self.connections.drop_stalled(seconds=0)
        await super().shutdown(sockets)
