"""Working out a large write before taking the club's lock, and checking it under the lock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import connection

from clubs.writing import is_writing, writing

Plan = TypeVar("Plan")

_TRIES_WITHOUT_THE_LOCK = 2
_PAUSE_PER_COST = 0.03


class _Overtaken(Exception):
    """Another write has changed a row that the plan was made from."""


class _Reads:
    """The queries that a plan ran, and the rows that each found."""

    def __init__(self) -> None:
        self.found: list[tuple[str, Any, list[Any]]] = []

    def __call__(self, execute: Any, sql: str, values: Any, many: bool, context: Any) -> Any:
        assert sql.lstrip().startswith("SELECT"), "a plan only reads"
        execute(sql, values, many, context)
        self.found.append((sql, values, context["cursor"].fetchall()))
        # Again, as the caller needs the rows too.
        return execute(sql, values, many, context)

    def still_hold(self) -> bool:
        with connection.cursor() as cursor:
            for sql, values, rows in self.found:
                cursor.execute(sql, values)
                if cursor.fetchall() != rows:
                    return False
        return True


@contextmanager
def writing_by_plan(club_id: int, make_plan: Callable[[], Plan]) -> Iterator[Plan]:
    """`writing`, with a plan that is as good as one made under the lock.

    `make_plan` may read but not write, and may be called more than once. Its queries are asked
    again under the lock, which takes a fraction of the time. If any answer differs, it plans again.
    """
    for _ in range(0 if is_writing(club_id) else _TRIES_WITHOUT_THE_LOCK):
        reads, began = _Reads(), time.monotonic()
        try:
            with connection.execute_wrapper(reads):
                plan = make_plan()
        except Exception:
            if reads.still_hold():
                raise
            continue  # it may have seen half of another write
        # Taps that the planning kept from Python's lock go first, or they would wait twice.
        time.sleep((time.monotonic() - began) * _PAUSE_PER_COST)
        with suppress(_Overtaken), writing(club_id):
            if not reads.still_hold():
                raise _Overtaken
            yield plan
            return
    with writing(club_id):
        yield make_plan()
