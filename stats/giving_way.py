"""Where a job that takes seconds lets its worker do more urgent ones. See `stats.worker`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_meanwhile: ContextVar[Callable[[], None]] = ContextVar("meanwhile", default=lambda: None)


def give_way() -> None:
    """Call it often in a long loop that holds no transaction or cursor open."""
    _meanwhile.get()()


@contextmanager
def giving_way_to(other_work: Callable[[], None]) -> Iterator[None]:
    token = _meanwhile.set(other_work)
    try:
        yield
    finally:
        _meanwhile.reset(token)
