"""Runs pending jobs. Each is safe to run twice, late, or in two workers at once."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, InternalError, OperationalError

from clubs.writing import current_write, let_the_writer_finish
from stats import jobs
from stats.giving_way import giving_way_to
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
# If they are bare results. Of whole matches a batch has fewer.
_MATCHES_AT_ONCE = 100
# Matches in play take turns, and after each they all pause for this many times what it cost. Else
# they, and drawing their pages, would take a laptop from recording, and no season would get a turn.
_PAUSE_PER_COST, _LONGEST_PAUSE = 20, 2.0
# The least time between two updates of one match in play.
_REST_SECONDS = 0.5
# How long a job runs before it looks for more urgent ones.
_STRETCH_SECONDS = 0.2
_play_resumes_at = 0.0


def run_next(*, paced: bool = False, before: int | None = None) -> int:
    """Do the next work that is due, and say how many jobs that was.

    If `paced`, matches in play are left alone during their pause. `before` is as for `jobs.take`.
    """
    global _play_resumes_at
    began = time.thread_time()
    in_play = not paced or time.monotonic() >= _play_resumes_at
    taken = jobs.take(_MATCHES_AT_ONCE, in_play=in_play, before=before)
    computed = []
    with match.reading_ahead([job.key for job in taken if job.kind == Job.Kind.MATCH]):
        for job in taken:
            try:
                with giving_way_to(_MoreUrgent(job.kind, paced)):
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


class _MoreUrgent:
    """Runs the jobs that a long one would keep waiting, and then lets it go on."""

    def __init__(self, than: int, paced: bool) -> None:
        self.than, self.paced = than, paced
        self.resumed_at = time.monotonic()

    def __call__(self) -> None:
        let_the_writer_finish()
        if time.monotonic() - self.resumed_at >= _STRETCH_SECONDS:
            until = time.monotonic() + _STRETCH_SECONDS
            while run_next(paced=self.paced, before=self.than) and time.monotonic() < until:
                pass
            self.resumed_at = time.monotonic()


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
            finished = jobs.finish((job, rest or projected.rest) for job, projected in computed)
            for job, projected in computed:
                if job.pk in finished:
                    projected.save()
                if projected.in_play:
                    current_write(job.club_id).in_play[job.key] = False


def _give_up(job: Job, error: Exception) -> None:
    if isinstance(error, DATABASE_FAILURES):
        raise error
    if jobs.release_if_overtaken(job):
        return
    logger.error("The job %s %s failed", Job.Kind(job.kind).label, job.key, exc_info=error)
    jobs.fail(job, error)
