"""Tells every web process that a write has committed, directly and through Redis.

A hint holds only ids, and streams read the database, so one that is doubled or late does no harm.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from uuid import uuid4

import msgspec
from django.conf import settings
from redis import Redis

logger = logging.getLogger(__name__)

_CHANNEL = "flickroll.hints"
_RETRY_SECONDS = 1
_PING_SECONDS = 5
_THIS_PROCESS = uuid4().hex


class Hint(msgspec.Struct, frozen=True):
    """What a write may have changed. `None` stands for every club, or every match in it."""

    club: int | None = None
    matches: frozenset[int] | None = None
    # False if only those matches' own pages can show it, as for a flick that did not score.
    in_lists: bool = True


class Subject(msgspec.Struct, frozen=True):
    """What a stream follows: one match, one club, or with neither, every club."""

    club: int | None = None
    match: int | None = None

    def is_changed_by(self, hint: Hint) -> bool:
        if None not in (self.club, hint.club) and self.club != hint.club:
            return False
        if self.match is None:
            return hint.in_lists
        return hint.matches is None or self.match in hint.matches


_listeners: list[Callable[[Hint], object]] = []


def publish(hint: Hint) -> None:
    """Pass on `hint` without waiting for Redis. Call it after the commit."""
    _tell_listeners(hint)
    if settings.REDIS_URL:
        _outbox().put(hint)


def listen(listener: Callable[[Hint], object]) -> None:
    """Have `listener` called, on any thread, with the hints of this process and all others."""
    _listeners.append(listener)
    if settings.REDIS_URL and len(_listeners) == 1:
        threading.Thread(target=_receive, name="hints in", daemon=True).start()


def _tell_listeners(hint: Hint) -> None:
    for listener in _listeners:
        listener(hint)


def _connect() -> Redis:
    return Redis.from_url(str(settings.REDIS_URL), socket_timeout=2, socket_connect_timeout=2)


@cache
def _outbox() -> SimpleQueue[Hint]:
    outbox: SimpleQueue[Hint] = SimpleQueue()
    threading.Thread(target=_send, args=[outbox], name="hints out", daemon=True).start()
    return outbox


def _send(outbox: SimpleQueue[Hint]) -> None:
    redis = None
    while True:
        hint = outbox.get()
        try:
            redis = redis or _connect()
            redis.publish(_CHANNEL, msgspec.json.encode((_THIS_PROCESS, hint)))
        # Any error, such as an option in the URL that only Celery knows.
        except Exception:
            time.sleep(_RETRY_SECONDS)
            # One hint for everything stands for all that piled up.
            while not outbox.empty():
                outbox.get()
            outbox.put(Hint())


def _receive() -> None:
    """While Redis is away, anything may have changed, so streams read the database each second."""
    reachable = True
    while True:
        try:
            with _connect() as redis, redis.pubsub() as subscription:
                subscription.subscribe(_CHANNEL)
                while True:
                    message = subscription.get_message(timeout=_PING_SECONDS)
                    if message is None:
                        subscription.ping()
                        message = subscription.get_message(timeout=_PING_SECONDS)
                    if message is None:
                        raise TimeoutError("it does not answer")
                    if message["type"] == "subscribe":
                        reachable = True
                        _tell_listeners(Hint())
                    elif message["type"] == "message":
                        sender, hint = msgspec.json.decode(message["data"], type=tuple[str, Hint])
                        if sender != _THIS_PROCESS:
                            _tell_listeners(hint)
        except Exception as error:
            if reachable:
                logger.warning("Streams will lag by a second, as Redis failed: %s", error)
            reachable = False
            _tell_listeners(Hint())
            time.sleep(_RETRY_SECONDS)
