"""Runs pending jobs. Each is safe to run twice, late, or in two workers at once."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, InternalError, OperationalError

from clubs.writing import give_way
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
# Matches in play rest between updates, for this many times what they cost. Without it they would
# take all of a laptop's processor from recording, and no season's job would ever get its turn.
_REST_PER_COST = 30
_SHORTEST_REST, _LONGEST_REST = 0.8, 10.0


def run_next() -> int:
    """Do the most urgent work that is due, and say how many jobs that was."""
    taken = jobs.take(_MATCHES_AT_ONCE)
    began, computed = time.thread_time(), []
    for job in taken:
        give_way()
        try:
            computed.append((job, _PROJECTIONS[job.kind](job.key)))
        except Exception as error:
            _give_up(job, error)
    rest = min(max((time.thread_time() - began) * _REST_PER_COST, _SHORTEST_REST), _LONGEST_REST)
    # Singly during play, as every tap in the club waits while a batch is saved.
    in_play = any(projected.in_play for _, projected in computed)
    if in_play or not _saved_together(computed, rest):
        for job, projected in computed:
            try:
                _save([(job, projected)], rest)
            except Exception as error:
                _give_up(job, error)
    return len(taken)


def settle() -> None:
    """Do all pending work here and now."""
    jobs.release_leases()
    while run_next():
        pass


def _saved_together(computed: list[tuple[Job, Projected]], rest: float) -> bool:
    """False if one bad result took the rest of its batch with it."""
    try:
        _save(computed, rest)
    except DATABASE_FAILURES:
        raise
    except Exception:
        return False
    return True


def _save(computed: list[tuple[Job, Projected]], rest: float) -> None:
    if computed:
        with jobs.writing_briefly(computed[0][0].club_id):
            for job, projected in computed:
                if jobs.finish(job, rest=rest if projected.in_play else 0):
                    projected.save()


def _give_up(job: Job, error: Exception) -> None:
    if isinstance(error, DATABASE_FAILURES):
        raise error
    logger.error("The job %s %s failed", Job.Kind(job.kind).label, job.key, exc_info=error)
    jobs.fail(job, error)
