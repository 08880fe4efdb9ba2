"""Runs pending jobs. Each is safe to run twice, late, or in two workers at once."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, InternalError, OperationalError

from clubs.writing import current_write
from stats import jobs
from stats.models import Job
from stats.projections import Projected, club, match, season, table

logger = logging.getLogger(__name__)

_PROJECTIONS: dict[int, Callable[[int], Projected]] = {
    Job.Kind.TABLE: table.project,
    Job.Kind.MATCH: match.project,
    Job.Kind.SEASON: season.project,
    Job.Kind.CLUB: club.project,
    Job.Kind.FORECAST: table.project_forecast,
}
# No fault of the job's: its lease runs out, and it is taken again.
DATABASE_FAILURES = (OperationalError, InterfaceError, InternalError)
# A final whistle waits for one batch at most.
_MATCHES_AT_ONCE = 12
# Matches in play take turns, and after each they all pause for this many times what it cost. Else
# they, and drawing their pages, would take a laptop from recording, and no season would get a turn.
_PAUSE_PER_COST, _LONGEST_PAUSE = 20, 2.0
# The least time between two updates of one match in play.
_REST_SECONDS = 0.5
_play_resumes_at = 0.0


def run_next(*, paced: bool = False) -> int:
    """Do the most urgent work that is due, and say how many jobs that was.

    If `paced`, matches in play are left alone during their pause.
    """
    global _play_resumes_at
    began = time.thread_time()
    taken = jobs.take(_MATCHES_AT_ONCE, in_play=not paced or time.monotonic() >= _play_resumes_at)
    computed = []
    for job in taken:
        try:
            projected = _PROJECTIONS[job.kind](job.key)
            if projected.in_play:
                _save([(job, projected)], _REST_SECONDS)
                pause = min((time.thread_time() - began) * _PAUSE_PER_COST, _LONGEST_PAUSE)
                _play_resumes_at = time.monotonic() + pause
            else:
                computed.append((job, projected))
        except Exception as error:
            _give_up(job, error)
    if not _saved_together(computed):
        for job, projected in computed:
            try:
                _save([(job, projected)], 0)
            except Exception as error:
                _give_up(job, error)
    return len(taken)


def settle() -> None:
    """Do all pending work here and now."""
    jobs.release_leases()
    while run_next():
        pass


def _saved_together(computed: list[tuple[Job, Projected]]) -> bool:
    """False if one bad result took the rest of its batch with it."""
    try:
        _save(computed, 0)
    except DATABASE_FAILURES:
        raise
    except Exception:
        return False
    return True


def _save(computed: list[tuple[Job, Projected]], rest: float) -> None:
    if computed:
        with jobs.writing_briefly(computed[0][0].club_id):
            for job, projected in computed:
                if jobs.finish(job, rest=rest or projected.rest):
                    projected.save()
                if projected.in_play:
                    current_write(job.club_id).in_play[job.key] = False


def _give_up(job: Job, error: Exception) -> None:
    if isinstance(error, DATABASE_FAILURES):
        raise error
    logger.error("The job %s %s failed", Job.Kind(job.kind).label, job.key, exc_info=error)
    jobs.fail(job, error)
