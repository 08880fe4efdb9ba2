"""Throwaway Caddy and PgBouncer processes, on free loopback ports."""

import os
import socket
import subprocess

from tests.support.needs import need_program
from tests.support.server import free_port, wait_until
from tests.support.services import Process

# Its own certificate authority, and nothing that listens or asks beyond loopback.
_CADDY_OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port %d
}
"""
# After each transaction a client gets another connection, with nothing left of its session.
_PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={database} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
server_reset_query = CLOSE ALL; DEALLOCATE ALL; UNLISTEN *; SELECT pg_advisory_unlock_all()
server_reset_query_always = 1
"""


class _Proxy(Process):
    def launch(self, command, **options):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, **options
            )
        try:
            wait_until(self._running_and_ready, command[0])
        except BaseException:
            self.stop()
            raise

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _running_and_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.is_ready()


class Caddy(_Proxy):
    """Serves `site`, the text of a Caddyfile for the host `localhost`, at `url`."""

    def __init__(self, folder):
        self.program, self.port = need_program("Caddy", "caddy"), free_port()
        self.folder, self.log, self.site = folder, folder / "caddy.log", ""
        self.url = f"https://localhost:{self.port}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"

    def start(self):
        (self.folder / "Caddyfile").write_text(_CADDY_OPTIONS % self.port + self.site)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.launch([self.program, "run"], cwd=self.folder, env=os.environ | homes)

    def is_ready(self):
        return "certificate obtained successfully" in self.log.read_text() and super().is_ready()


class PgBouncer(_Proxy):
    """In transaction mode, before a `PostgreSQL`."""

    def __init__(self, database):
        self.program = need_program("PgBouncer", "pgbouncer", "/usr/sbin/pgbouncer")
        self.database, self.port, self.log = database, free_port(), database.folder / "pooler.log"
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def start(self):
        settings = self.database.folder / "pgbouncer.ini"
        settings.write_text(_PGBOUNCER.format(database=self.database.port, port=self.port))
        self.launch([self.program, settings], user=self.database.user, cwd=self.database.folder)
