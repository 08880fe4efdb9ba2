"""An extra process for `flickroll rebuild --workers`. It starts without Django set up."""

import multiprocessing
import time

import django


def run() -> None:
    django.setup()
    from stats import worker

    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        if not worker.run_next():
            time.sleep(0.05)
