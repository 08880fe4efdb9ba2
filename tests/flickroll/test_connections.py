"""What the web server does before Django: limits on connections and bodies, and proxy trust."""

import json
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
import requests

from basics import limits
from flickroll.gateway import _forwarded
from tests.flickroll.test_serve import new_season
from tests.support.server import FLICKROLL, Server
from tests.support.streams import Stream

pytestmark = [
    pytest.mark.xdist_group("connections"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit"),
]

POST = b"POST /api/v1/clubs/ HTTP/1.1\r\nHost: localhost\r\n"
UNFINISHED = [b"", POST, POST + b"Content-Length: 100\r\n\r\n{"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With the 256 open files that macOS starts with, and no way to ask for more."""
    command = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *FLICKROLL]
    with Server(tmp_path_factory.mktemp("data"), command=command) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def api(server):
    return server.client()


def connect(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(sent)
    return connection


def test_idle_and_half_sent_connections_keep_out_no_tap_and_cut_off_no_fan(server, api):
    _, match = new_season(api, "hockey")
    with ExitStack() as stack:
        url = f"{server.url}/api/v1/matches/{match}/live/"
        fan = stack.enter_context(Stream(url, Last_Event_ID=0))
        for number in range(600):
            stack.enter_context(connect(server, UNFINISHED[number % 3]))
        api.close()
        api.create(
            f"matches/{match}/events/", expected_version=0, events=[{"type": "period_start"}]
        )
        assert fan.next().id == "1"
        assert requests.get(f"{server.url}/account/sign-in/", timeout=20).ok


def test_fans_beyond_the_room_for_streams_are_answered_once_and_taps_go_on(server, api):
    _, match = new_season(api, "hockey")
    with ExitStack() as stack:
        url = f"{server.url}/api/v1/matches/{match}/live/"
        fans = [stack.enter_context(Stream(url)) for _ in range(140)]
        assert [message.name for message in Stream(url).rest()] == ["message", "details"]
        api.close()
        api.create(
            f"matches/{match}/events/", expected_version=0, events=[{"type": "period_start"}]
        )
        assert [fans[0].next().id, fans[0].next().id] == ["0", "1"]


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        (b"tea\r\n\r\n", 400, "unreadable"),
        (POST + b"Content-Length: many\r\n\r\n", 400, "unreadable"),
        (POST + b"Content-Length: 900000000\r\n\r\n", 413, "too_large"),
        (POST + b"Cookie: " + b"x" * 263_000 + b"\r\n\r\n", 431, "too_large"),
        (b"GET /healthz?\xff HTTP/1.1\r\nHost: localhost\r\n\r\n", 400, "unreadable"),
    ],
    ids=["no HTTP", "no length", "body", "head", "address"],
)
def test_what_is_refused_before_django_has_the_error_shape(server, sent, status, code):
    with connect(server, sent) as connection:
        answer = HTTPResponse(connection)
        answer.begin()
        assert (answer.status, json.load(answer)["error"]["code"]) == (status, code)


def test_a_head_that_never_ends_is_cut_off(server):
    with connect(server, POST + b"Cookie: ") as connection, pytest.raises(ConnectionError):
        for _ in range(1000):
            connection.sendall(b"x" * 65_536)


def test_a_body_in_chunks_is_read_and_held_to_the_limit(api):
    headers = {"Content-Type": "application/json"}
    made = api.post("clubs/", data=iter([b'{"name": ', b'"Chunks"}']), headers=headers)
    assert (made.status_code, made.json()["name"]) == (201, "Chunks")
    for data in (iter([b" " * limits.LOG_BYTES, b"{}"]), b" " * limits.LOG_BYTES + b"{}"):
        refused = api.post("clubs/", data=data, headers=headers)
        assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("public_url", "proxy", "forwarded_for", "address"),
    [
        (None, "127.0.0.1", b"192.0.2.7", None),
        ("https://league.test", "192.0.2.1", b"192.0.2.7", None),
        ("https://league.test", "127.0.0.1", b"192.0.2.9, 192.0.2.7:4711", "192.0.2.7"),
        ("https://league.test", "*", b"192.0.2.9, 192.0.2.7", "192.0.2.7"),
        ("https://league.test", "*", b"[2001:db8::7]:4711", "2001:db8::7"),
        ("https://league.test", "*", b"2001:db8::7", "2001:db8::7"),
    ],
)
def test_only_the_proxys_own_word_on_a_visitor_is_taken(
    settings, public_url, proxy, forwarded_for, address
):
    settings.PUBLIC_URL, settings.PROXY_ADDRESS = public_url, proxy
    headers = [(b"x-forwarded-for", forwarded_for), (b"x-forwarded-proto", b"https")]
    found = _forwarded({"client": ("127.0.0.1", 50000), "headers": headers})
    assert found == ({"client": (address, 0), "scheme": "https"} if address else {})
