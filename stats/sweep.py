"""Finds whatever lags without a job to say so, as after a restore or an upgrade."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, Q

from clubs.models import Club
from leagues.models import Season
from matches.models import Match
from stats import jobs
from stats.models import Job
from stats.projections.match import METHOD


def enqueue_what_lags() -> None:
    current = Q(stats__version=F("version"), stats__method=METHOD)
    matches = (
        Match.objects.filter(version__gt=0).exclude(current).exclude(id__in=_owed(Job.Kind.MATCH))
    )
    seasons = Season.objects.filter(stats=None).exclude(id__in=_owed(Job.Kind.TABLE))
    _enqueue(matches.values_list("club", "id"), seasons.values_list("league__club", "id"))


def enqueue_everything() -> None:
    matches = Match.objects.filter(version__gt=0).values_list("club", "id")
    _enqueue(matches, Season.objects.values_list("league__club", "id"))
    for club_id in Club.objects.values_list("id", flat=True):
        with jobs.writing_briefly(club_id):
            jobs.enqueue(Job.Kind.CLUB, [club_id], club_id)


def _owed(kind: Job.Kind) -> Iterable[int]:
    return jobs.pending().filter(kind=kind).values_list("key", flat=True)


def _enqueue(matches: Iterable[tuple[int, int]], seasons: Iterable[tuple[int, int]]) -> None:
    by_club: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for club_id, match_id in matches:
        by_club[club_id][0].append(match_id)
    for club_id, season_id in seasons:
        by_club[club_id][1].append(season_id)
    for club_id, (match_ids, season_ids) in by_club.items():
        with jobs.writing_briefly(club_id):
            jobs.enqueue(Job.Kind.MATCH, match_ids, club_id)
            jobs.enqueue_seasons(season_ids, club_id)
