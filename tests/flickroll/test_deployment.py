"""The deployment that the docs describe, with the real programs."""

import json
import re
import subprocess

import kombu
import pytest
import redis
import requests
from django.test import Client as Browser

from basics import limits
from flickroll import environment
from tests.flickroll.test_backups import BACKUP, EXPECTED, tables_in
from tests.flickroll.test_serve import new_season
from tests.support.club import PASSWORD, result
from tests.support.needs import ROOT, need_program
from tests.support.proxies import Caddy, PgBouncer
from tests.support.server import Client, Server, wait_until
from tests.support.services import PostgreSQL, Redis
from tests.support.streams import Stream


def caddyfile_of_the_docs(upstream_port):
    docs = (ROOT / "docs/deployment.md").read_text("utf-8")
    [site] = re.findall(r"^```caddyfile\n(.*?)^```", docs, re.DOTALL | re.MULTILINE)
    assert site.startswith("league.example.org {") and site.count("127.0.0.1:8000") == 1
    return site.replace("league.example.org", "localhost").replace(":8000", f":{upstream_port}")


def test_behind_caddy_with_the_docs_own_file(tmp_path, monkeypatch):
    caddy = Caddy(tmp_path)
    server = Server(tmp_path / "data", FLICKROLL_PUBLIC_URL=caddy.url)
    caddy.site = caddyfile_of_the_docs(server.port)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(caddy.authority))
    with server, caddy, requests.Session() as browser:
        link = re.search(r"https\S+/account/start/\S+", server.output)[0]
        form = {"csrfmiddlewaretoken": browser.get(link).cookies["csrftoken"]}
        form |= {"username": "noor", "password": PASSWORD, "again": PASSWORD, "name": "Riverside"}
        form |= {"time_zone": "UTC", "date_order": "day_first", "public": "True"}
        welcome = browser.post(link, form, headers={"Origin": caddy.url})
        assert (welcome.status_code, welcome.url) == (200, f"{caddy.url}/organise/clubs/1/")
        assert "max-age" in welcome.headers["Strict-Transport-Security"]

        signing_in = {"username": "noor", "password": PASSWORD}
        signed_in = requests.post(f"{caddy.url}/api/v1/account/sign-in/", json=signing_in)
        api = Client(caddy.url, signed_in.json()["token"])
        _, match = new_season(api, "hockey")
        assert api.get(f"matches/{match}/scoring-link/").json()["url"].startswith(caddy.url)

        # Each message has to arrive while the stream is open, so nothing on the way may hold it.
        with Stream(f"{caddy.url}/api/v1/matches/{match}/live/", Last_Event_ID=0) as fan:
            note = {"type": "note", "text": "Hello"}
            for version in range(3):
                api.create(f"matches/{match}/events/", expected_version=version, events=[note])
                assert fan.next().id == str(version + 1)

        largest = json.dumps({"name": "Padded"}).ljust(limits.LOG_BYTES)
        made = api.post("clubs/", data=largest, headers={"Content-Type": "application/json"})
        assert made.status_code == 201


def test_behind_pgbouncer_in_transaction_mode(tmp_path):
    with PostgreSQL(durable=False) as database, PgBouncer(database) as pooler:
        server = Server(tmp_path, DATABASE_URL=pooler.url)

        def succeeds(*command):
            done = server.run(*command)
            assert done.returncode == 0, done.stderr

        succeeds("restore", BACKUP)
        with server:
            api = Client(server.url, EXPECTED["token"])
            season, match = new_season(api, "hockey")
            api.create(f"matches/{match}/events/", expected_version=0, events=[result(2, 1)])

            def settled():
                workers = requests.get(f"{server.url}/healthz").json()["workers"]
                assert not workers["failing"], server.output
                return not workers["pending"]

            wait_until(settled, "the workers")
            assert api.get(f"seasons/{season}/table/").json()["rows"][0]["played"] == 1
            succeeds("verify")
            succeeds("backup", tmp_path / "club.zip")
            assert "Stop the server" in server.run("restore", BACKUP, "--replace").stderr
            assert "WARNING" not in server.output and "ERROR" not in server.output
        # The pooler still holds the stopped server's connections.
        succeeds("restore", BACKUP, "--replace")
    events = [len(tables_in(f)["events_event.jsonl"]) for f in (BACKUP, tmp_path / "club.zip")]
    assert events[1] == events[0] + 1


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    """Its certificate is for `localhost`, and is signed by nobody that is trusted."""
    folder = tmp_path_factory.mktemp("redis")
    certificate, key = folder / "certificate", folder / "key"
    command = [need_program("OpenSSL", "openssl"), "req", "-x509", "-nodes", "-newkey", "ed25519"]
    command += ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    service = Redis()
    service.flags = ["--port", "0", "--tls-port", str(service.port), "--tls-auth-clients", "no"]
    service.flags += ["--tls-cert-file", certificate, "--tls-key-file", key]
    with service:
        yield {"port": service.port, "certificate": certificate}


@pytest.mark.parametrize(
    ("address", "connects"),
    [
        ("localhost:{port}/0", False),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", True),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", False),
        ("localhost:{port}/0?ssl_cert_reqs=none", True),
        ("localhost:{port}/0?ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_redis_has_its_certificate_checked(tls_redis, monkeypatch, address, connects):
    monkeypatch.setenv("REDIS_URL", f"rediss://{address.format(**tls_redis)}")
    url = environment.read().REDIS_URL

    def as_celery():
        with kombu.Connection(url) as broker:
            return broker.channel().client.ping()

    for ping in (as_celery, redis.Redis.from_url(url).ping):
        if connects:
            assert ping()
        else:
            with pytest.raises(redis.ConnectionError, match="CERTIFICATE_VERIFY_FAILED"):
                ping()


def test_compose_does_not_start_without_the_public_address():
    assert "FLICKROLL_PUBLIC_URL: ${FLICKROLL_PUBLIC_URL:?" in (ROOT / "compose.yaml").read_text()


@pytest.mark.parametrize("origin", ["https://league.example.org", "http://league.example.org"])
def test_a_form_that_fails_for_want_of_the_public_address_says_so(db, origin):
    browser = Browser(enforce_csrf_checks=True, headers={"Host": "league.example.org"})
    page = browser.post("/account/sign-in/", headers={"Origin": origin})
    assert page.status_code == 403
    assert ("FLICKROLL_PUBLIC_URL" in page.text) == origin.startswith("https")
    assert ("has expired" in page.text) != origin.startswith("https")
