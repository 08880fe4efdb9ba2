import pytest
import requests
from django.db import connection

from tests.support.server import Server

PUBLIC = "https://league.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://club@127.0.0.1/club"),
        ("DATABASE_URL", "postgres://club@127.0.0.1:port/club"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "rediss://127.0.0.1:6379/0?ssl_cert_reqs=requierd"),
        ("FLICKROLL_SECRET_KEY", "short"),
        ("FLICKROLL_PUBLIC_URL", "http://league.example.org"),
        ("FLICKROLL_PROXY", "nginx"),
        ("FLICKROLL_RATE_LIMIT", "lots"),
        ("FLICKROLL_RATE_LIMIT", "20.000"),
        ("FLICKROLL_SECRETKEY", "misspelt"),
        ("FLICKROLL_DATA", __file__),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, name, value):
    refused = Server(tmp_path, **{name: value}).run("serve")
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"flickroll: {name}")


def test_sqlite_flushes_each_commit_to_the_disk_itself(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has settings of its own for this")
    with connection.cursor() as cursor:
        asked = [
            cursor.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")
        ]
    assert asked == [2, 1]


def test_behind_a_tls_proxy(tmp_path):
    with Server(tmp_path, FLICKROLL_PUBLIC_URL=PUBLIC, FLICKROLL_RATE_LIMIT="3") as server:
        checked = server.run("check", "--deploy", "--fail-level", "WARNING")
        assert checked.returncode == 0, checked.stderr

        def visit(sender, scheme="https"):
            headers = {"Host": "league.example.org", "X-Forwarded-Proto": scheme}
            headers["X-Forwarded-For"] = sender
            address = f"{server.url}/account/sign-in/"
            return requests.get(address, headers=headers, allow_redirects=False)

        assert visit("192.0.2.1", "http").headers["Location"] == f"{PUBLIC}/account/sign-in/"
        assert "max-age" in visit("192.0.2.1").headers["Strict-Transport-Security"]
        # Seven, so that four fall in one minute even if it turns meanwhile.
        refused = [answer for _ in range(7) if (answer := visit("192.0.2.2")).status_code == 429]
        assert int(refused[0].headers["Retry-After"]) <= 60
        assert visit("192.0.2.3").status_code != 429
        assert f"{PUBLIC}/account/" in server.output
