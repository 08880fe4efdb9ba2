"""Stores a request's receipt in the transaction of its write, and its answer afterwards."""

import secrets
import time
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import connection, transaction
from django.db.models import QuerySet

from web.models import Receipt

HOURS_KEPT = 24
# The answer is made just after the commit. If it is later than this, its process has died.
ANSWER_SECONDS = 15
_POLL_SECONDS = 0.05

_INSERT = """
INSERT INTO web_receipt ("key", fingerprint, attempt, written_at) VALUES (%s, %s, %s, %s)
ON CONFLICT ("key") DO UPDATE SET fingerprint = excluded.fingerprint, attempt = excluded.attempt,
    written_at = excluded.written_at, answer = NULL
WHERE web_receipt.attempt = excluded.attempt OR web_receipt.written_at < %s
    OR (%s AND web_receipt.fingerprint <> excluded.fingerprint)
"""


@dataclass(frozen=True)
class Attempt:
    """One arrival of a request. Its copies differ only in `id`."""

    key: str
    fingerprint: str
    # Encrypts the answer. It comes from the request, and is stored nowhere.
    secret: bytes
    # A form's key may be used again with other values. An `Idempotency-Key` may not.
    is_form: bool
    id: str = field(default_factory=lambda: secrets.token_hex(16))


class AlreadyWritten(Exception):
    """Another request has this key. Not a `Refusal`, so that no view catches it."""


current_attempt: ContextVar[Attempt | None] = ContextVar("current_attempt", default=None)


def store_receipt() -> None:
    """In a write's transaction, note that the request being served has written.

    Does nothing for a request without a key. Raises `AlreadyWritten`, which rolls the write back,
    if a copy got there first: the primary key decides between threads and processes alike.
    """
    if attempt := current_attempt.get():
        row = attempt.key, attempt.fingerprint, attempt.id, time.time()
        with connection.cursor() as cursor:
            cursor.execute(_INSERT, (*row, _oldest_kept(), attempt.is_form))
            if not cursor.rowcount:
                raise AlreadyWritten


def find_receipt(attempt: Attempt) -> Receipt | None:
    """The receipt that this attempt made, or else the one that stands in its way."""
    found = Receipt.objects.filter(key=attempt.key, written_at__gte=_oldest_kept())
    return (found.filter(fingerprint=attempt.fingerprint) if attempt.is_form else found).first()


def wait_for_answer(attempt: Attempt) -> Receipt | None:
    """As `find_receipt`, once that has its answer or never will."""
    while (receipt := find_receipt(attempt)) and receipt.answer is None:
        if time.time() > receipt.written_at + ANSWER_SECONDS:
            break
        time.sleep(_POLL_SECONDS)
    return receipt


def store_answer(attempt: Attempt, answer: bytes) -> None:
    """Add the answer to this attempt's receipt, and delete the receipts that have expired."""
    with transaction.atomic():
        _made_by(attempt).update(answer=answer)
        expired = Receipt.objects.filter(written_at__lt=_oldest_kept())
        # Two requests that clear up at once must not wait for each other.
        unlocked = expired.select_for_update(skip_locked=True).values("key")
        Receipt.objects.filter(key__in=unlocked).delete()


def delete_receipt(attempt: Attempt) -> None:
    """Leave this attempt's key free for another request."""
    _made_by(attempt).delete()


def _made_by(attempt: Attempt) -> QuerySet[Receipt]:
    return Receipt.objects.filter(key=attempt.key, attempt=attempt.id)


def _oldest_kept() -> float:
    return time.time() - HOURS_KEPT * 3600
