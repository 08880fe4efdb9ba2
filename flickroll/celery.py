"""The Celery app: on Redis when `REDIS_URL` is set, else inside the web process."""

import os
import threading

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flickroll.settings")

app = Celery("flickroll", include=["stats.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options=(
        {"socket_timeout": 5, "socket_connect_timeout": 2, "health_check_interval": 10}
        if settings.REDIS_URL
        else {"polling_interval": 0.05}
    ),
    # A lost message costs nothing, as the sweep finds its work.
    task_publish_retry=False,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_schedule={"sweep": {"task": "stats.sweep", "schedule": 10, "options": {"expires": 10}}},
    beat_schedule_filename=str(settings.DATA_FOLDER / "beat-schedule"),
)
# Without this, every thread but this one would find a default app that looks for RabbitMQ.
app.set_default()


def start_embedded_worker() -> None:
    """A real worker in a thread. Its queue dies with the process, which the sweep makes up for."""
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
