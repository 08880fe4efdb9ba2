"""The Celery tasks. A message carries nothing: what is owed is read from the database."""

import logging
import time

from celery import shared_task
from django.db import close_old_connections

from stats import jobs, worker
from stats.sweep import enqueue_what_lags

logger = logging.getLogger(__name__)

# A task hands over to a new one after this long, so that a worker can be stopped promptly.
_TURN_SECONDS = 5
_LOOK_AGAIN_SECONDS = 0.2


@shared_task(name="stats.catch_up")
def catch_up() -> None:
    _work(sweep_first=False)


@shared_task(name="stats.sweep")
def sweep() -> None:
    _work(sweep_first=True)


def _work(*, sweep_first: bool) -> None:
    close_old_connections()
    deadline = time.monotonic() + _TURN_SECONDS
    try:
        if sweep_first:
            enqueue_what_lags()
        while time.monotonic() < deadline:
            if worker.run_next(paced=True):
                continue
            wait = jobs.seconds_until_next()
            if wait is None or wait > _TURN_SECONDS:
                return
            time.sleep(_LOOK_AGAIN_SECONDS)
    except worker.DATABASE_FAILURES as error:
        logger.warning("The database failed, so the next sweep will carry on: %s", error)
        return
    catch_up.delay()
