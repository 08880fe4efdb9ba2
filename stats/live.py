"""The streams of a season and of a club: live scores, and word of anything else that changed."""

from django.db.models import QuerySet, Sum
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.views import APIView

from clubs.access import visible_club
from clubs.models import Club
from leagues.access import visible_season
from matches.models import Match
from stats.models import Job
from streams.hints import Subject
from streams.views import News, cursor_of, describe_stream, digest, message, respond

_SEASON_JOBS = (Job.Kind.TABLE, Job.Kind.SEASON, Job.Kind.FORECAST)
_REST_SECONDS = 0.1
_MESSAGES = (
    "A message whenever a live score, a result, a fixture or the statistics change, with the data "
    '`{"live": [{"id": 12, "period": 1, "score": {...}}], "up_to_date": true}`. '
    "Its `id` means nothing but to `Last-Event-ID`. Changes that come together share a message."
)


class SeasonLive(APIView):
    @describe_stream(_MESSAGES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Follow the season, as server-sent events."""
        club = visible_season(request.user, pk).league.club
        jobs = Job.objects.filter(kind__in=_SEASON_JOBS, key=pk)
        return _respond(request, club, Match.objects.filter(fixture__season=pk), jobs)


class ClubLive(APIView):
    @describe_stream(_MESSAGES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Follow the club, as server-sent events."""
        club = visible_club(request.user, pk)
        jobs = Job.objects.filter(kind__in=(*_SEASON_JOBS, Job.Kind.CLUB), club_id=pk)
        return _respond(request, club, club.matches.all(), jobs)


def _respond(
    request: Request, club: Club, matches: QuerySet[Match], jobs: QuerySet[Job]
) -> HttpResponse:
    # Sorted here: asked to order by id, SQLite passes over the index and reads every match.
    playing = matches.filter(club=club, status="live").order_by().values("id", "period", "score")
    live = sorted(playing, key=lambda match: match["id"])
    # Every result, fixture or name that changes asks the workers for something.
    work = jobs.aggregate(wanted=Sum("wanted"), done=Sum("done"))
    stamp = digest((club.name, live, work))
    data = {"live": live, "up_to_date": work["wanted"] == work["done"]}
    messages = b"" if stamp == cursor_of(request) else message(data, id=stamp)
    return respond(request, News(Subject(club.id), messages, stamp, club.public, _REST_SECONDS))
