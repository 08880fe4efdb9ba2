"""A real `flickroll serve` in a process of its own."""

import os
import shutil
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import requests

from tests.support.needs import ROOT

FLICKROLL = [sys.executable, str(ROOT / "manage.py")]
DATABASE = "flickroll.sqlite3"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(check, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


@cache
def _empty_database():
    """Migrating takes seconds, so it is done once."""
    maker = Server(Path(os.environ["FLICKROLL_DATA"]) / "empty")
    done = maker.run("migrate")
    assert done.returncode == 0, done.stderr
    return maker.folder / DATABASE


class Server:
    def __init__(self, folder, *flags, command=FLICKROLL, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.flags, self.command = folder, flags, command
        self.env = os.environ | {"DATABASE_URL": "", "REDIS_URL": "", "PYTHONUNBUFFERED": "1"}
        self.env |= {"DJANGO_SETTINGS_MODULE": "flickroll.settings"}
        self.env |= {"FLICKROLL_DATA": str(folder), **settings}
        # Set for Playwright in the tests' own process; `check --deploy` rightly objects to it.
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        own = self.command is FLICKROLL and self.env["FLICKROLL_DATA"] == str(self.folder)
        on_sqlite = own and not self.env["DATABASE_URL"] and "--demo" not in self.flags
        if on_sqlite and not (self.folder / DATABASE).exists():
            shutil.copy(_empty_database(), self.folder / DATABASE)
        with (self.folder / "serve.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.flags],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_until(self._ready, "the server to start", seconds=180)
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return (self.folder / "serve.log").read_text()

    def run(self, *arguments):
        """Another `flickroll` command on the same data."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    def client(self, user="organiser"):
        done = self.run("token", user)
        assert done.returncode == 0, done.stderr
        return Client(self.url, done.stdout.split()[-1])

    def _ready(self):
        assert self.process.poll() is None, self.output
        try:
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        except requests.RequestException:
            return False


class Client(requests.Session):
    """The API over HTTP, with paths relative to /api/v1/."""

    def __init__(self, url, token):
        super().__init__()
        self.url, self.token = url, token
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        return super().request(method, f"{self.url}/api/v1/{path}", **{"timeout": 60, **options})

    def create(self, path, **body):
        answer = self.post(path, json=body)
        assert answer.status_code == 201, answer.text
        return answer.json()
