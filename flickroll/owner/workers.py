"""How the statistics' workers are doing, in an owner's words."""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Count, Min

from clubs.models import Club
from stats import jobs
from stats.models import Job

# Several sweeps and leases: no healthy worker leaves a job that long, short of a large import.
_BEHIND_SECONDS = 60
_FAILURES_SHOWN = 20
_SUBJECTS: dict[int, str] = {
    Job.Kind.TABLE: "Table of season {}",
    Job.Kind.MATCH: "Statistics of match {}",
    Job.Kind.SEASON: "Statistics of season {}",
    Job.Kind.CLUB: "Ratings and records",
    Job.Kind.FORECAST: "Forecast of season {}",
}


class FailedJob(NamedTuple):
    subject: str
    club: str
    failure: str


class Workers(NamedTuple):
    waiting: int
    # When the oldest waiting job was asked for, if that is too long ago.
    behind_since: datetime | None
    failing: int
    failed_jobs: list[FailedJob]


def workers_health() -> Workers:
    found = jobs.pending().filter(failure="").aggregate(jobs=Count("pk"), at=Min("pending_since"))
    behind = found["jobs"] and time.time() - found["at"] > _BEHIND_SECONDS
    failing = jobs.pending().exclude(failure="").order_by("pending_since")
    shown = list(failing[:_FAILURES_SHOWN])
    clubs = dict(Club.objects.filter(id__in=[j.club_id for j in shown]).values_list("id", "name"))
    return Workers(
        waiting=found["jobs"],
        behind_since=datetime.fromtimestamp(found["at"], UTC) if behind else None,
        failing=failing.count(),
        failed_jobs=[
            FailedJob(
                _SUBJECTS.get(job.kind, "Job {}").format(job.key),
                clubs.get(job.club_id, ""),
                job.failure,
            )
            for job in shown
        ],
    )
