"""The transaction that every write in a club runs in."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from django.db import connection, transaction
from django.dispatch import Signal

from streams.hints import Hint, publish
from web.repeats.receipts import store_receipt

Step = TypeVar("Step", bound=Callable[[], object])

# For writes that belong to no club: no club has this id.
NO_CLUB = 0

# SQLite's own wait for a writer sleeps in growing steps; queueing here is far quicker.
_one_writer = threading.RLock()


# Sent once a write, inside its transaction, with `club_id` and `outdated`. It only notifies.
written = Signal()


@dataclass
class Outdated:
    """What a write has put out of date, by id. `stats.outdated` turns it into jobs."""

    # For each match with new events, whether its statistics are wanted at once.
    matches: dict[int, bool] = field(default_factory=dict)
    # Matches whose result is new, changed or taken back.
    results: set[int] = field(default_factory=set)
    seasons: set[int] = field(default_factory=set)
    # Renamed, merged or anonymised.
    players: set[int] = field(default_factory=set)
    every_season: bool = False


@dataclass
class Write:
    """One transaction in one club, shared by every `writing` nested in it."""

    outdated: Outdated = field(default_factory=Outdated)
    # Matches in play, if the write only moved those on, and for each whether a list would show it.
    # Any other write wakes every stream in the club.
    in_play: dict[int, bool] = field(default_factory=dict)
    _last_steps: dict[Hashable, Any] = field(default_factory=dict)

    def end_with(self, key: Hashable, step: Step) -> Step:
        """Have `step` run once before the commit. Gives the step that holds `key`, new or not."""
        return self._last_steps.setdefault(key, step)

    def end(self, club_id: int) -> None:
        done: set[Hashable] = set()
        # A step may write, and so add another.
        while due := [key for key in self._last_steps if key not in done]:
            done.add(due[0])
            self._last_steps[due[0]]()
        if self.outdated != Outdated():
            written.send(Write, club_id=club_id, outdated=self.outdated)
        if club_id > NO_CLUB:
            transaction.on_commit(partial(publish, self._hint(club_id)))

    def _hint(self, club_id: int) -> Hint:
        if self.in_play and self.outdated == Outdated(matches=self.outdated.matches):
            return Hint(club_id, frozenset(self.in_play), in_lists=any(self.in_play.values()))
        return Hint(club_id)


_under_way: ContextVar[dict[int, Write]] = ContextVar("writes_under_way")


@contextmanager
def writing(club_id: int) -> Iterator[Write]:
    """A transaction that no other writer in this club runs beside. It may be nested.

    So whatever is read inside it still holds when it commits, on either database, and there is no
    order of row locks to get wrong. On PostgreSQL, different clubs write side by side.

    The outermost one ends by running its last steps, such as settling a season, and then says what
    is out of date. A step that raises a `Refusal` rolls the whole write back. So does
    finding that a copy of the request has written already: see `web.repeats`.
    """
    writes = _under_way.get({})
    if club_id in writes:
        with transaction.atomic():
            yield writes[club_id]
        return
    write = Write()
    token = _under_way.set(writes | {club_id: write})
    try:
        with _locked(club_id):
            yield write
            write.end(club_id)
            store_receipt()
    finally:
        _under_way.reset(token)


def is_writing(club_id: int) -> bool:
    """Whether the caller is inside a write in this club."""
    return club_id in _under_way.get({})


def let_the_writer_finish() -> None:
    """Wait while another thread holds SQLite's lock, so that it has Python to itself."""
    if not connection.in_atomic_block:
        with _one_writer:
            pass


def current_write(club_id: int) -> Write:
    """The write that the caller is inside. Raises `LookupError` outside `writing`."""
    return _under_way.get()[club_id]


@contextmanager
def _locked(club_id: int) -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", (club_id,))
            yield
    elif connection.in_atomic_block:
        # SQLite's write lock is held already. Queueing now could wait on someone waiting for it.
        with transaction.atomic():
            yield
    else:
        with _one_writer, transaction.atomic():
            yield
