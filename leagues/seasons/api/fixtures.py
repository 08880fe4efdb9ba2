"""The API of a season's schedule and matches."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import organised_part, organised_season
from leagues.models import Fixture, FixtureQuerySet
from leagues.seasons import fixtures, schedule
from leagues.seasons.api import inputs
from leagues.seasons.api.lists import SeasonList
from leagues.seasons.api.outputs import FixtureOutput, FixturesOutput, ScheduleOutput
from leagues.stages.loading import legs_of
from web.filters import IdFilter
from web.serializers import read


class FixtureFilter(filters.FilterSet):
    player = IdFilter(method="with_player")
    round = IdFilter()
    stage = filters.CharFilter()
    stage_number = IdFilter()
    state = filters.CharFilter()
    status = filters.CharFilter(field_name="match__status")

    def with_player(self, found: FixtureQuerySet, name: str, player: int) -> QuerySet[Fixture]:
        return found.involving(player)


class Fixtures(SeasonList[Fixture]):
    queryset = Fixture.objects.in_order()
    serializer_class = FixtureOutput
    filterset_class = FixtureFilter

    def get_queryset(self) -> QuerySet[Fixture]:
        """The games of team matches are listed only for `stage=game`, or for their `player`."""
        found, asked = super().get_queryset(), self.request.query_params
        is_asked = asked.get("stage") or asked.get("player")
        return found if is_asked else found.exclude(stage=Fixture.Stage.GAME)

    @extend_schema(request=inputs.FixtureInput, responses={201: FixtureOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Add one match between two entrants, beside whatever is scheduled."""
        season = organised_season(request.user, pk)
        fixture = fixtures.add_fixture(request.user, season, **read(inputs.FixtureInput, request))
        return Response(FixtureOutput(fixture).data, status=201)


class FixtureDetail(APIView):
    @extend_schema(request=inputs.FixtureChange, responses=FixtureOutput)
    def patch(self, request: Request, pk: int, match: int) -> Response:
        """Move, postpone or cancel a match, or put it back on."""
        fixture = organised_part(request.user, pk, Fixture, match=match)
        fixtures.change_fixture(request.user, fixture, **read(inputs.FixtureChange, request))
        return Response(FixtureOutput(fixture).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, match: int) -> Response:
        """Delete a match in which nothing has been recorded."""
        fixture = organised_part(request.user, pk, Fixture, match=match)
        fixtures.delete_fixture(request.user, fixture)
        return Response(status=204)


class Schedule(APIView):
    @extend_schema(request=inputs.ScheduleInput, responses={201: ScheduleOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Add whatever is missing for everyone to meet `legs` times. Safe to send twice.

        `starts_at` dates the next round, and the rest follow `every_days`. The season remembers
        these and `skip`, for the rounds that are added later.
        """
        season = organised_season(request.user, pk)
        added = schedule.schedule(request.user, season, **read(inputs.ScheduleInput, request))
        drawn = Fixture.objects.in_order().regular().filter(season=season)
        answer = {
            "legs": legs_of(season, season.stages.get(number=1)),
            "added": len(added),
            "results": drawn,
        }
        return Response(ScheduleOutput(answer).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete every regular-season match in which nothing has been recorded."""
        schedule.clear_schedule(request.user, organised_season(request.user, pk))
        return Response(status=204)


class Round(APIView):
    @extend_schema(request=inputs.RoundChange, responses=FixturesOutput)
    def patch(self, request: Request, pk: int, round: int) -> Response:
        """Move all of a round's matches that are still to be played."""
        season = organised_season(request.user, pk)
        given = read(inputs.RoundChange, request)
        moved = fixtures.move_round(request.user, season, round, **given)
        return Response(FixturesOutput({"results": moved}).data)
