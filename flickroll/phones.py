"""Letting phones in, or shutting them out, while the server runs."""

from collections.abc import Callable
from ipaddress import ip_address

from basics.refusal import Conflict, Illegal
from flickroll.models import Installation

THIS_COMPUTER, EVERYWHERE = "127.0.0.1", "0.0.0.0"

# Moves the running server to another address, or raises `OSError`. `serve` sets it, unless a flag
# or a proxy has settled where it listens.
listen_on: Callable[[str], None] | None = None


def has_switch() -> bool:
    return listen_on is not None


def chosen_host() -> str:
    return EVERYWHERE if Installation.read().phones_let_in else THIS_COMPUTER


def switch(*, let_in: bool, asked_from: str) -> None:
    """Change who can reach the server, now and at each later start. Raises a `Refusal`."""
    if listen_on is None:
        raise Illegal("Who can reach this server was settled by the command that started it.")
    if not (let_in or ip_address(asked_from).is_loopback):
        raise Illegal("That would shut you out too. Do it on the computer that runs Flickroll.")
    try:
        listen_on(EVERYWHERE if let_in else THIS_COMPUTER)
    except OSError as error:
        raise Conflict(f"This computer did not allow that: {error.strerror or error}.") from None
    Installation.store(phones_let_in=let_in)
