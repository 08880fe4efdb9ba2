"""Where a job that takes seconds lets its worker do more urgent ones. See `stats.worker`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from clubs.writing import let_the_writer_finish

T = TypeVar("T")

_meanwhile: ContextVar[Callable[[], None]] = ContextVar("meanwhile", default=lambda: None)


def give_way() -> None:
    """Call it often in a long loop that holds no transaction or cursor open."""
    _meanwhile.get()()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """The items, with `give_way` called now and then."""
    return _interrupted(items, give_way)


def pausing_for_writes(items: Iterable[T]) -> Iterator[T]:
    """For a long loop that holds a cursor open. Beside it, a write would take twice as long."""
    return _interrupted(items, let_the_writer_finish)


def _interrupted(items: Iterable[T], by: Callable[[], None]) -> Iterator[T]:
    for number, item in enumerate(items):
        if number % 100 == 0:
            by()
        yield item


@contextmanager
def giving_way_to(other_work: Callable[[], None]) -> Iterator[None]:
    token = _meanwhile.set(other_work)
    try:
        yield
    finally:
        _meanwhile.reset(token)
