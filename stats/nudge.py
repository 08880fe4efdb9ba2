"""Tells the workers that there is work, from a thread, so that no request waits on the broker."""

import logging
import threading
import time
from functools import cache

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 10
# A burst of appends becomes one message.
_PAUSE_SECONDS = 0.1

_raised = threading.Event()


def send() -> None:
    _raised.set()
    if settings.REDIS_URL:
        start()


@cache
def start() -> None:
    threading.Thread(target=_run, name="nudge", daemon=True).start()


def _run() -> None:
    reachable, swept_at = True, -float("inf")
    while True:
        sweep = time.monotonic() - swept_at >= SWEEP_SECONDS
        if not (sweep or _raised.wait(1)):
            continue
        _raised.clear()
        try:
            # Any later message does the work of this one, so none need wait for an absent worker.
            current_app.send_task("stats.sweep" if sweep else "stats.catch_up", expires=60)
        except Exception as error:
            if reachable:
                logger.warning("The broker is not answering, so statistics will lag: %s", error)
            reachable = False
            _raised.set()
            time.sleep(1)
        else:
            reachable = True
            swept_at = time.monotonic() if sweep else swept_at
            time.sleep(_PAUSE_SECONDS)
