"""Letting phones in from the browser. 127.0.0.2 stands for this computer's address on a network."""

import re
import signal
import socket
import sys

import pytest
import requests

from basics.refusal import Refusal
from flickroll import phones
from flickroll.models import Installation
from flickroll.web_server import listen
from tests.support.club import PASSWORD, result
from tests.support.server import Client, Server


def reaches(server):
    with socket.socket() as phone:
        return phone.connect_ex(("127.0.0.2", server.port)) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_an_evening_with_no_flag_ends_with_a_backup(tmp_path, new_page, hang_ups):
    server, page = Server(tmp_path), new_page()
    with server:
        page.goto(re.search(r"http\S+/account/start/\S+", server.output)[0])
        for name in ("username", "name"):
            page.fill(f"[name={name}]", "noor")
        for name in ("password", "again"):
            page.fill(f"[name={name}]", PASSWORD)
        page.get_by_role("button", name="Start the club").click()
        page.goto(f"{server.url}/organise/")
        page.get_by_role("link", name="Server").click()
        assert not reaches(server)
        page.get_by_role("button", name="Let phones in").click()
        page.get_by_text("Phones are let in.").wait_for()

        url, signing_in = f"http://127.0.0.2:{server.port}", {"username": "noor"}
        answer = requests.post(
            f"{url}/api/v1/account/sign-in/", json=signing_in | {"password": PASSWORD}
        )
        phone = Client(url, answer.json()["token"])
        home, away = (phone.create("players/", club=1, name=name)["id"] for name in ("Ada", "Bo"))
        match = phone.create("matches/", club=1, game="hockey", home=home, away=away)["id"]
        phone.create(f"matches/{match}/events/", expected_version=0, events=[result(1, 0)])
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0

    [backup] = (tmp_path / "backups").iterdir()
    assert str(backup) in server.output
    with server:
        assert phone.get("clubs/").ok
        page.goto(f"{server.url}/organise/server/")
        page.get_by_role("button", name="Shut phones out").click()
        page.get_by_text("Phones are shut out.").wait_for()
        with pytest.raises(requests.ConnectionError):  # even on the connection that it had
            phone.get("clubs/")
        assert page.errors == []

        laptop = Client(server.url, phone.token)
        laptop.create(f"matches/{match}/events/", expected_version=1, events=[result(2, 0)])
        server.process.send_signal(signal.SIGHUP)  # its window is closed
        assert server.process.wait(60) == 0
    assert len(list((tmp_path / "backups").iterdir())) == 2
    assert "Traceback" not in server.output


@pytest.fixture
def hang_ups():
    """Under `nohup`, the server would inherit its deafness."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_off_linux_the_port_must_be_free_for_phones_too(monkeypatch):
    with socket.create_server(("127.0.0.2", 0)) as other:
        port = other.getsockname()[1]
        listen("127.0.0.1", port)[0].close()
        for platform in ("win32", "darwin"):
            with monkeypatch.context() as patch, pytest.raises(OSError, match="in use"):
                patch.setattr(sys, "platform", platform)
                listen("127.0.0.1", port)


def taken(host):
    raise OSError(98, "Address already in use")


@pytest.mark.parametrize(
    ("listen_on", "let_in", "message"),
    [
        (None, True, "settled by the command"),
        (taken, True, "Address already in use"),
        (taken, False, "shut you out too"),
    ],
)
def test_a_switch_that_cannot_be_made_changes_nothing(db, monkeypatch, listen_on, let_in, message):
    monkeypatch.setattr(phones, "listen_on", listen_on)
    with pytest.raises(Refusal, match=message):
        phones.switch(let_in=let_in, asked_from="192.0.2.7")
    assert not Installation.objects.exists()
