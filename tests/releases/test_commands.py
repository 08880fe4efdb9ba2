"""The commands, flags and entry points that the docs have offered, on a released club."""

import json
import subprocess
import sys

from tests.releases.answers import Asker
from tests.releases.release import RELEASES
from tests.support.needs import ROOT
from tests.support.server import Server, wait_until
from tests.support.services import Celery, Redis

FIRST = RELEASES[0]
ANY_WSGI_SERVER = """
import sys
from wsgiref.simple_server import make_server
from flickroll.wsgi import application
server = make_server("127.0.0.1", int(sys.argv[1]), application)
print("listening", flush=True)
server.serve_forever()
"""


def test_the_commands_take_their_flags(tmp_path):
    """`serve`, `verify` and `check --deploy` are run by the tests of what they do."""
    server, small = Server(tmp_path), FIRST.folder.parent

    def output(*command):
        done = server.run(*command)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert output("token", "noor", "--admin").startswith("flick_")
    link = output("reset-password", "noor", "--url", "http://club.test:8000").split()[-1]
    assert link.startswith("http://club.test:8000/account/reset/")
    output("backup", tmp_path / "club.zip")
    assert "Restored" in output("restore", tmp_path / "club.zip", "--replace", "--despite-breaks")
    assert "Rebuilt" in output("rebuild", "--workers", "2")
    replayed = json.loads(output("replay", small / "footy.txt", "--json", "--analysis"))
    assert replayed["status"] == "finished"
    assert {"--host", "--port", "--demo"} <= set(output("serve", "--help").split())


def test_celery_and_any_wsgi_server_take_a_result_to_the_table(tmp_path):
    FIRST.unpack(tmp_path)
    with Redis() as redis:
        server = Server(tmp_path, REDIS_URL=redis.url)
        assert server.run("migrate").returncode == 0
        command = [sys.executable, "-c", ANY_WSGI_SERVER, str(server.port)]
        with (
            Celery(server, "worker", "--concurrency", "1"),
            Celery(server, "beat", "--loglevel", "info") as beat,
            subprocess.Popen(command, env=server.env, cwd=ROOT, stdout=subprocess.PIPE) as web,
        ):
            try:
                assert web.stdout.readline().strip() == b"listening"
                api = Asker(server, FIRST.keys["tokens"])
                api.write("seasons/1/adjustments/", player=4, points=50, reason="A test")
                assert api.read("seasons/1/table/")["rows"][0]["player"] == 4
                wait_until(lambda: "beat: Starting" in beat.log.read_text(), "beat")
            finally:
                web.kill()
