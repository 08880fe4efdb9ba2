"""Cheap questions whose answers change whenever a page would."""

from collections.abc import Sequence

from django.db.models import Sum

from matches.models import Match
from stats.models import Job

_BEYOND_ONE_MATCH = [kind for kind in Job.Kind if kind != Job.Kind.MATCH]


def work_on(clubs: Sequence[int]) -> object:
    """Every result, fixture or name that changes asks the workers for something."""
    jobs = Job.objects.filter(kind__in=_BEYOND_ONE_MATCH, club_id__in=clubs)
    return jobs.aggregate(Sum("wanted"), Sum("done"))


def live_scores(clubs: Sequence[int]) -> object:
    playing = Match.objects.filter(club__in=clubs, status="live")
    # Sorted here: asked to order by id, SQLite passes over the index and reads every match.
    return sorted(playing.order_by().values_list("id", "period", "score"))
