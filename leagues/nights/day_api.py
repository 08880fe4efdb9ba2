"""The API of a season's day."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues import limits
from leagues.access import organised_season, visible_season
from leagues.models import Season
from leagues.nights import services
from leagues.nights.day import Day, day_of
from leagues.stages.loading import Stages
from matches.when_fields import ClubTime
from web.serializers import Id, Input, read
from web.struct_schemas import schema_of


def _players(hint: str) -> serializers.ListField:
    return serializers.ListField(
        child=Id(), max_length=limits.ENTRIES, required=False, help_text=hint
    )


def _tables(*, required: bool) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=limits.TABLES, required=required)


def _minutes(*, required: bool) -> serializers.IntegerField:
    hint = "For one match and its changeover."
    return serializers.IntegerField(
        min_value=1, max_value=limits.MINUTES_A_MATCH, required=required, help_text=hint
    )


class DayInput(Input):
    tables = _tables(required=True)
    minutes = _minutes(required=True)
    starts_at = ClubTime("The default is now.", required=False)
    away = _players("The ids of players who have not arrived.")


class DayChangeInput(Input):
    tables = _tables(required=False)
    minutes = _minutes(required=False)
    away = _players("The ids of players who are not to be called for now.")
    back = _players("The ids of players who were away, and are here.")


def _answer(season: Season, status: int = 200) -> Response:
    return Response(day_of(services.night_of(season), Stages(season)), status)


class SeasonDay(APIView):
    @extend_schema(responses={200: schema_of(Day)})
    def get(self, request: Request, pk: int) -> Response:
        """Who is on which table, who is next, what is waited for, and when it should end."""
        return _answer(visible_season(request.user, pk))

    @extend_schema(request=DayInput, responses={201: schema_of(Day)})
    def post(self, request: Request, pk: int) -> Response:
        """Start a day, in the place of the last day or night. Stage 1 is drawn if need be."""
        season = organised_season(request.user, pk)
        services.start_day(request.user, season, **read(DayInput, request))
        return _answer(season, 201)

    @extend_schema(request=DayChangeInput, responses={200: schema_of(Day)})
    def patch(self, request: Request, pk: int) -> Response:
        """Change the tables or the minutes, or say who is away or back."""
        season = organised_season(request.user, pk)
        services.change_day(request.user, season, **read(DayChangeInput, request))
        return _answer(season)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """End the day. Its results stay."""
        services.end_night(request.user, visible_season(request.user, pk))
        return Response(status=204)
