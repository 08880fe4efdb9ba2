"""Cheap questions whose answers change whenever a page would."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import Http404

from clubs.access import Visitor, get_visible
from matches.models import Match
from matches.recorders import recorder_for
from matches.summary import summary_of
from stats.models import Job
from stats.values.info import MatchState, RunningClock
from web import rows

_BEYOND_ONE_MATCH = [kind for kind in Job.Kind if kind != Job.Kind.MATCH]
_FIXTURE = ("fixture__state", "fixture__confirmed")
_BESIDE = ("club__public", "stats__version", "home__name", "away__name", *_FIXTURE)


def match_state(user: Visitor, pk: int) -> MatchState:
    """Two plain queries for a fan of a public match, as it is asked after every tap."""
    match, beside = rows.fetch(Match, "id = %s", pk), rows.listed(Match, pk, _BESIDE)
    if match is None or beside is None:
        raise Http404
    public, statistics_version, home, away, *fixture = beside
    if not public:
        get_visible(Match.objects.all(), user, pk)
    try:
        organises = recorder_for(user, match).organiser
    except PermissionDenied:
        organises = None
    clocks = _clocks([match])
    summary = [summary_of(match), *fixture, organises, bool(clocks)]
    return MatchState(
        match.club_id,
        match.head,
        statistics_version,
        home,
        away,
        summary,
        clocks,
        match.is_team_match,
    )


def in_clubs(clubs: Sequence[int]) -> object:
    """Changes with any live score, result, fixture or name."""
    return _live_scores(clubs), work_on(clubs)


def clocks_in(club: int) -> dict[int, RunningClock]:
    """The clock of each of the club's matches in which a period is under way."""
    playing = Match.objects.filter(club=club, status="live").order_by()
    return _clocks(sorted(playing, key=lambda match: match.id))


def work_on(clubs: Sequence[int]) -> object:
    """Changes with any result, fixture or name, as each asks the workers for something."""
    jobs = Job.objects.filter(kind__in=_BEYOND_ONE_MATCH, club_id__in=clubs)
    return jobs.aggregate(Sum("wanted"), Sum("done"))


def _live_scores(clubs: Sequence[int]) -> object:
    playing = Match.objects.filter(club__in=clubs, status="live")
    # Sorted here: asked to order by id, SQLite passes over the index and reads every match.
    return sorted(playing.order_by().values_list("id", "period", "score", "clock__in_play"))


def _clocks(matches: Sequence[Match]) -> dict[int, RunningClock]:
    return {
        match.id: RunningClock(match.clock, match.read_rules().period_minutes * 60)
        for match in matches
        if match.clock and match.clock["in_play"]
    }
