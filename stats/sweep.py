"""Queues jobs for statistics that are out of date but have none, as after a restore or upgrade."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, Q

from clubs.models import Club
from leagues.models import Season
from matches.models import Match
from stats import jobs, versions
from stats.models import ClubStats, Job, SeasonStats


def enqueue_what_lags() -> None:
    """Note a job for each projection that is missing, behind, or of another version."""
    jobs.mend_times()
    current = Q(stats__version=F("version"), stats__projection_version=versions.MATCH)
    matches = (
        Match.objects.filter(version__gt=0).exclude(current).exclude(id__in=_owed(Job.Kind.MATCH))
    )
    whole = {f"stats__{column}_version": now for column, now in SeasonStats.VERSIONS.items()}
    in_hand = _owed(Job.Kind.TABLE, Job.Kind.SEASON, Job.Kind.FORECAST)
    seasons = Season.objects.exclude(id__in=Season.objects.filter(**whole)).exclude(id__in=in_hand)
    _enqueue(matches.values_list("club", "id"), seasons.values_list("league__club", "id"))
    clubs = ClubStats.objects.exclude(projection_version=versions.CLUB)
    _enqueue_clubs(set(clubs.exclude(club__in=_owed(Job.Kind.CLUB)).values_list("club", flat=True)))


def enqueue_everything() -> None:
    """Note a job for every match, season and club, as a rebuild does."""
    matches = Match.objects.filter(version__gt=0).values_list("club", "id")
    _enqueue(matches, Season.objects.values_list("league__club", "id"))
    _enqueue_clubs(Club.objects.values_list("id", flat=True))


def _enqueue_clubs(club_ids: Iterable[int]) -> None:
    for club_id in club_ids:
        with jobs.writing_briefly(club_id):
            jobs.enqueue(Job.Kind.CLUB, [club_id], club_id)


def _owed(*kinds: Job.Kind) -> Iterable[int]:
    return jobs.pending().filter(kind__in=kinds).values_list("key", flat=True)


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
