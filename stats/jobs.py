"""Pending work, kept in the database where a restart finds it."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, F, Min, Q, QuerySet

from clubs.writing import NO_CLUB, writing
from matches.models import Match
from stats import nudge
from stats.models import Job
from web.rows import id_list

# After this long, a job is taken to have lost its worker. Running it twice does no harm.
LEASE_SECONDS = 15
# About a dozen whole matches. A final whistle waits for one batch at most.
_EVENTS_AT_ONCE = 4000
IN_PLAY = Q(kind=Job.Kind.MATCH, key__in=Match.objects.filter(status="live").values("id"))

_ENQUEUE = """
INSERT INTO stats_job (kind, "key", club_id, wanted, done, pending_since, not_before, failure)
VALUES (%s, %s, %s, 1, 0, %s, 0, '')
ON CONFLICT (kind, "key") DO UPDATE SET
    wanted = stats_job.wanted + 1,
    pending_since = CASE WHEN stats_job.wanted > stats_job.done
        THEN stats_job.pending_since ELSE excluded.pending_since END,
    not_before = CASE WHEN %s THEN 0 ELSE stats_job.not_before END
"""
_FINISH = """
UPDATE stats_job SET done = %s, pending_since = %s, not_before = %s, failure = ''
WHERE id IN ({}) AND done < %s RETURNING id
"""


@contextmanager
def writing_briefly(club_id: int) -> Iterator[None]:
    """`writing`, for a worker. If it freezes, PostgreSQL cuts it off, and recording goes on."""
    own_transaction = not connection.in_atomic_block
    with writing(club_id):
        if own_transaction and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '3s'")
        yield


def enqueue(kind: Job.Kind, keys: Iterable[int], club_id: int, *, urgent: bool = True) -> None:
    """Note, in the caller's transaction, that something has to be computed again.

    A job that is not urgent sits out any rest that the worker gave it.
    """
    now = time.time()
    with connection.cursor() as cursor:
        cursor.executemany(_ENQUEUE, [(int(kind), key, club_id, now, urgent) for key in keys])
    transaction.on_commit(nudge.send)


def enqueue_seasons(season_ids: Sequence[int], club_id: int) -> None:
    for kind in (Job.Kind.TABLE, Job.Kind.SEASON, Job.Kind.FORECAST):
        enqueue(kind, season_ids, club_id, urgent=kind != Job.Kind.FORECAST)


def pending() -> QuerySet[Job]:
    return Job.objects.filter(wanted__gt=F("done"))


def take(most_matches: int, *, in_play: bool = True, before: int | None = None) -> list[Job]:
    """Lease the next job that is due; if it is a match's, several of one club.

    Among them is one match in play at most, and none without `in_play`. With `before`, only a
    job of a more urgent kind than that is taken.
    """
    now = time.time()
    # No lease or rest is that long, so the clock has been set back since.
    is_due = Q(not_before__lte=now) | Q(not_before__gt=now + 2 * LEASE_SECONDS + 1)
    due = pending().filter(is_due)
    due = due if in_play else due.exclude(IN_PLAY)
    due = due if before is None else due.filter(kind__lt=before)
    if not due.exists():
        return []
    with writing_briefly(NO_CLUB):
        # Waiting for a row that an append holds could deadlock, and it will nudge us anyway.
        due = due.select_for_update(skip_locked=True)
        first = _turns.next_of(due)
        jobs = [first] if first else []
        if first and first.kind == Job.Kind.MATCH:
            alike = due.filter(club_id=first.club_id, kind=first.kind).order_by("pending_since")
            jobs = _batch(list(alike[:most_matches]))
        lease = time.time() + LEASE_SECONDS
        Job.objects.filter(pk__in=[job.pk for job in jobs]).update(not_before=lease)
    return jobs


@dataclass
class _Turns:
    """Clubs take turns at a worker, each with its most urgent job.

    A table need not wait for its club's turn, but only one goes ahead between two turns.
    """

    last_club: int = NO_CLUB
    table_went_ahead: bool = False

    def next_of(self, due: QuerySet[Job]) -> Job | None:
        tables = due.filter(kind=Job.Kind.TABLE).order_by("pending_since")
        job = None if self.table_went_ahead else tables.first()
        self.table_went_ahead = job is not None
        if job is None:
            by_club = due.order_by("club_id", "kind", "pending_since")
            job = by_club.filter(club_id__gt=self.last_club).first() or by_club.first()
            self.last_club = job.club_id if job else NO_CLUB
        return job


_turns = _Turns()


def _batch(jobs: list[Job]) -> list[Job]:
    """The first of these matches' jobs, up to `_EVENTS_AT_ONCE` and one match in play."""
    if len(jobs) < 2:
        return jobs
    found = Match.objects.filter(pk__in=[job.key for job in jobs])
    matches = {row[0]: row[1:] for row in found.values_list("id", "version", "status")}
    batch, events, has_live = list[Job](), 0, False
    for job in jobs:
        version, status = matches.get(job.key, (0, "deleted"))
        if events < _EVENTS_AT_ONCE and not (has_live and status == "live"):
            batch.append(job)
            events, has_live = events + version, has_live or status == "live"
    return batch


def finish(jobs: Iterable[tuple[Job, float]]) -> set[int]:
    """Move each checkpoint to what its job saw when it was taken, in the caller's transaction.

    Each comes with the seconds that it is to rest. Gives the ids of those that moved. With any
    other, another worker has got at least as far, so this one's results must be dropped.
    """
    now, alike, moved = time.time(), defaultdict(list), set[int]()
    for job, rest in jobs:
        alike[job.wanted, rest].append(job.pk)
    with connection.cursor() as cursor:
        for (wanted, rest), ids in alike.items():
            cursor.execute(_FINISH.format(id_list(ids)), (wanted, now, now + rest, wanted))
            moved.update(id for (id,) in cursor.fetchall())
    return moved


def release_if_overtaken(job: Job) -> bool:
    """If a write has asked for the job again since it was taken, make it due at once.

    A job reads without the lock, so it may have tripped on rows from both sides of that write.
    """
    with writing_briefly(job.club_id):
        return bool(Job.objects.filter(pk=job.pk, wanted__gt=job.wanted).update(not_before=0))


def fail(job: Job, error: Exception) -> None:
    """Leave the job pending and leased, so that it is tried again later and holds up no other."""
    with writing_briefly(job.club_id):
        Job.objects.filter(pk=job.pk).update(failure=repr(error)[:500])


def release_leases() -> None:
    with writing_briefly(NO_CLUB):
        leased = pending().filter(not_before__gt=0).select_for_update(skip_locked=True)
        Job.objects.filter(pk__in=leased.values("pk")).update(not_before=0)


def mend_times() -> None:
    """After the clock is set back, keep older jobs from queueing behind newer ones."""
    ahead = pending().filter(pending_since__gt=time.time() + LEASE_SECONDS)
    if ahead.exists():
        with writing_briefly(NO_CLUB):
            free = ahead.select_for_update(skip_locked=True)
            Job.objects.filter(pk__in=free.values("pk")).update(pending_since=time.time())


def seconds_until_next() -> float | None:
    soonest = pending().aggregate(at=Min("not_before"))["at"]
    return None if soonest is None else max(0.0, soonest - time.time())


def backlog() -> dict[str, Any]:
    found = pending().aggregate(
        jobs=Count("pk"), failing=Count("pk", filter=~Q(failure="")), since=Min("pending_since")
    )
    lag = max(0.0, time.time() - found["since"]) if found["since"] else 0.0
    return {"pending": found["jobs"], "failing": found["failing"], "lag_seconds": round(lag, 1)}
