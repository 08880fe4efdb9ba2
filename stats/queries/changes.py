"""Cheap questions whose answers change whenever a page would."""

from collections.abc import Sequence

from django.db.models import Sum
from django.http import Http404

from clubs.access import Visitor, get_visible
from matches.models import Match
from stats.models import Job
from stats.values.info import MatchState
from web import rows

_BEYOND_ONE_MATCH = [kind for kind in Job.Kind if kind != Job.Kind.MATCH]
_SUMMARY = ("status", "period", "score", "forfeit", "fixture__state", "fixture__confirmed")
_WATCHED = ("club__public", "head", "stats__version", "home__name", "away__name", *_SUMMARY)


def match_state(user: Visitor, pk: int) -> MatchState:
    """One plain query for a public match, as every fan asks it every second."""
    found = rows.listed(Match, pk, _WATCHED)
    if found is None:
        raise Http404
    public, head, statistics_version, home, away, *summary = found
    if not public:
        get_visible(Match.objects.all(), user, pk)
    return MatchState(head, statistics_version, home, away, summary)


def work_on(clubs: Sequence[int]) -> object:
    """Changes with any result, fixture or name, as each asks the workers for something."""
    jobs = Job.objects.filter(kind__in=_BEYOND_ONE_MATCH, club_id__in=clubs)
    return jobs.aggregate(Sum("wanted"), Sum("done"))


def live_scores(clubs: Sequence[int]) -> object:
    """Changes with the score or the period of any match in play."""
    playing = Match.objects.filter(club__in=clubs, status="live")
    # Sorted here: asked to order by id, SQLite passes over the index and reads every match.
    return sorted(playing.order_by().values_list("id", "period", "score"))
