import contextlib
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from clubs.accounts import first_run_path
from flickroll import phones
from flickroll.backups import automatic
from flickroll.celery import start_embedded_worker
from flickroll.database import bring_up_to_date, plain_errors
from flickroll.web_server import listen, run
from stats import jobs, nudge
from web.network import is_local, network_address


class Command(BaseCommand):
    help = "Serve the API, the pages and the dashboard on one port."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", help="0.0.0.0 lets phones in. Without it, the Server page decides"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="serve a simulated club")

    def handle(self, *args: Any, host: str | None, port: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        owner_decides = host is None and not settings.PUBLIC_URL
        host = phones.THIS_COMPUTER if host is None else host
        # First, so that a second server stops before it touches the database.
        sockets = _listen(host, port)
        port = sockets[0].getsockname()[1]
        bring_up_to_date()
        if owner_decides and (chosen := phones.chosen_host()) != host:
            sockets.pop().close()
            host, sockets = chosen, _listen(chosen, port)
        welcome = self._load_demo() if demo else []
        if not settings.REDIS_URL:
            # Whatever was leased, was leased by a worker that died with the last process.
            jobs.release_leases()
            start_embedded_worker()
        nudge.start()
        if not demo:
            automatic.start()

        self.stdout.write(
            "\n".join(
                ["", *_directions(host, port, owner_decides), *welcome, "", "Ctrl+C stops it."]
            )
        )
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        _on_closing_the_window(lambda: signal.raise_signal(signal.SIGINT))
        with contextlib.suppress(KeyboardInterrupt):
            run(host, sockets, may_move=owner_decides)
        if not demo:
            _on_closing_the_window(lambda: None)
            with contextlib.suppress(KeyboardInterrupt):
                self._back_up_the_play()

    @plain_errors()
    def _back_up_the_play(self) -> None:
        """A laptop is often shut straight after the last match."""
        if automatic.has_unsaved_work():
            self.stdout.write("Backing up. Ctrl+C again skips it.")
            state = automatic.back_up()
            self.stdout.write(state.backup_problem or f"Backed up to {state.backup_file}")

    def _load_demo(self) -> list[str]:
        from flickroll import demo

        return demo.prepare()


def _on_closing_the_window(then: Callable[[], None]) -> None:
    """Outlive the terminal, which would end the process at once. `nohup` keeps its say."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return

    def closed(*_: object) -> None:
        # The shell may send it again, and writing to the window would fail.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        then()

    signal.signal(signal.SIGHUP, closed)


def _listen(host: str, port: int) -> list[socket.socket]:
    try:
        return listen(host, port)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from None


def _directions(host: str, port: int, owner_decides: bool) -> list[str]:
    everywhere = host in ("0.0.0.0", "::", "*")
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    address = settings.PUBLIC_URL or f"http://{name}:{port}"
    lines = [f"Flickroll is at {address}/", f"Its data is in {settings.DATA_FOLDER}"]
    if settings.PUBLIC_URL:
        lines.append(f"It expects its TLS proxy to forward to {name}:{port}.")
    elif everywhere and (shared := network_address()):
        lines.append(
            f"Phones on the same network reach it at http://{shared}:{port}/"
            " (if not, let Python through this computer's firewall)."
        )
    elif everywhere:
        lines.append(
            "This computer is on no network, so phones cannot reach it. A hotspot will do."
        )
    elif is_local(address):
        how = "open Organise, then Server" if owner_decides else "leave out --host"
        lines.append(f"Only this computer can reach it. To let phones in, {how}.")
    if path := first_run_path():
        lines += ["", "Make your account and club, or restore a backup, at this one-time link:"]
        lines.append(f"  {address}{path}")
    return lines
