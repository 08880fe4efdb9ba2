"""Telling a running server from the connections that a pooler keeps, on PostgreSQL."""

import threading
from contextlib import closing, contextmanager

import pytest
from django.core.management import CommandError
from django.db import connection

from flickroll.backups import alone

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has locks to tell"),
]


@pytest.fixture(autouse=True)
def _short_looks(monkeypatch):
    monkeypatch.setattr(alone, "LOOK_SECONDS", 0)


@contextmanager
def another_connection_busy_for(seconds):
    with closing(connection.get_new_connection(connection.get_connection_params())) as other:
        other.autocommit = True
        work = threading.Thread(target=other.execute, args=[f"SELECT pg_sleep({seconds})"])
        work.start()
        try:
            yield
        finally:
            work.join()


def test_a_connection_that_is_only_being_reset_is_no_server():
    with another_connection_busy_for(0.3), alone.alone():
        assert connection.is_usable()


def test_one_that_stays_at_work_is():
    refused = pytest.raises(CommandError, match="Flickroll is running")
    with another_connection_busy_for(4), refused, alone.alone():
        pass
