"""Throwaway PostgreSQL, Redis and Celery processes, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.needs import ROOT, need_program
from tests.support.server import free_port, wait_until


class Service:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


class PostgreSQL(Service):
    def __init__(self, durable=True):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
        self.programs = Path(need_program("PostgreSQL", "initdb", *debian)).resolve().parent
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="flickroll-postgres-")), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={durable}"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def __exit__(self, *error):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self.options)

    def stop(self):
        """Without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def ask(self, query):
        with psycopg.connect(self.url) as connection:
            return connection.execute(query).fetchone()[0]

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


class Process(Service):
    def signal(self, number):
        """To the process and its children, which are a group of their own."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def stop(self):
        self.signal(signal.SIGKILL)
        self.process.wait()


class Redis(Process):
    def __init__(self):
        self.program, self.port = need_program("Redis", "redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client, self.flags = redis.Redis.from_url(self.url), []

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += self.flags
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
        wait_until(self._listening, "Redis")

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Celery(Process):
    """`celery -A flickroll ...`, with a server's settings."""

    def __init__(self, server, *arguments):
        self.command = [sys.executable, "-m", "celery", "-A", "flickroll", *arguments]
        self.env, self.log = server.env, server.folder / "celery.log"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=ROOT, stdout=log, stderr=log, start_new_session=True
            )
