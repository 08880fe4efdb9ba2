"""The address by which other devices on the same network reach this machine."""

from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Adapters for containers, virtual machines and VPNs: a phone in the room is on none of them.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "vir", "vm", "vbox", "tun", "utun", "tap", "wg")
_VIRTUAL_WORDS = ("virtual", "hyper-v", "vpn", "tailscale", "zerotier")


def network_address() -> str | None:
    """Return this machine's likeliest address on the local network, or `None`."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return None
    return best_address(
        (adapter.nice_name, ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def best_address(found: Iterable[tuple[str, str]]) -> str | None:
    """Return the likeliest of (adapter's name, IPv4 address) pairs, or `None`."""
    ranked = []
    for name, text in found:
        name, address = name.lower(), IPv4Address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return min(ranked)[-1] if ranked else None


def is_local(url: str) -> bool:
    """Whether `url` means "this very machine", so that it is no use on a phone."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin_for_phones(request: HttpRequest) -> str:
    """Return an origin that a phone can open, such as `http://192.168.1.20:8000`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    origin = f"{request.scheme}://{request.get_host()}"
    if is_local(origin) and (address := network_address()):
        _, colon, port = request.get_host().rpartition("]")[2].partition(":")
        return f"{request.scheme}://{address}{colon}{port}"
    return origin


def shuts_out_phones(request: HttpRequest) -> bool:
    """Whether the server listens to this machine alone, with no proxy before it."""
    listening_on = request.META["SERVER_NAME"]
    private = listening_on in ("localhost", "::1") or listening_on.startswith("127.")
    return private and not settings.PUBLIC_URL and is_local(request.build_absolute_uri("/"))
