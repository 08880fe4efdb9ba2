"""The API of a season's end: its finals, or closing it without any."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from competition.finals import MOST_SEEDS, SYSTEMS
from competition.formats import BRACKETS
from leagues.access import organised_season, visible_season
from leagues.finals import services
from leagues.models import Season
from leagues.results.api import VoidFinalsInput
from leagues.stages.brackets import TIE_STATUSES, WAYS_TO_WIN, bracket_of
from leagues.stages.outcome import WAITING_FOR
from web.serializers import Id, Input, read


class FinalsInput(VoidFinalsInput):
    system = serializers.ChoiceField(tuple(SYSTEMS))
    size = serializers.IntegerField(
        min_value=2,
        max_value=MOST_SEEDS,
        required=False,
        help_text="How many a knock-out takes. By default, everyone.",
    )
    seeds = serializers.ListField(
        child=Id(),
        max_length=MOST_SEEDS,
        required=False,
        help_text="Player ids, best first, to start at once. By default the final table seeds.",
    )
    extra_time = serializers.BooleanField(required=False)


class CloseInput(Input):
    early = serializers.BooleanField(default=False, help_text="Close it though matches remain.")
    final = Id(required=False, help_text="Which match of imported finals was the final.")


class SeedOutput(serializers.Serializer[Any]):
    seed = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()


class TieSideOutput(serializers.Serializer[Any]):
    player = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_null=True)
    seed = serializers.IntegerField(allow_null=True)
    comes_from = serializers.CharField(help_text="Such as “Winner of semi-final 1”.")
    nobody = serializers.BooleanField(help_text="A double forfeit left this place empty.")
    points = serializers.IntegerField(allow_null=True)
    written = serializers.CharField(allow_null=True, help_text="The score as players write it.")
    shootout = serializers.IntegerField(allow_null=True)


class TieOutput(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    round = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True, help_text="Made once both players are known.")
    matches = serializers.ListField(child=serializers.IntegerField(), help_text="Each leg.")
    status = serializers.ChoiceField(TIE_STATUSES)
    home = TieSideOutput()
    away = TieSideOutput()
    winner = serializers.IntegerField(allow_null=True, help_text="A player's id.")
    decided_by = serializers.ChoiceField(WAYS_TO_WIN, allow_null=True)


class FinalsOutput(serializers.Serializer[Any]):
    season = serializers.IntegerField()
    system = serializers.ChoiceField(tuple(BRACKETS))
    name = serializers.CharField()
    size = serializers.IntegerField()
    extra_time = serializers.BooleanField()
    status = serializers.ChoiceField(("waiting", "under_way", "finished"))
    waiting_for = serializers.ChoiceField(WAITING_FOR, allow_null=True)
    message = serializers.CharField(allow_null=True, help_text="Why the draw is waiting.")
    level = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Each group of players that needs a decider.",
    )
    seeds = SeedOutput(many=True)
    ties = TieOutput(many=True)
    champion = serializers.IntegerField(allow_null=True)
    champion_name = serializers.CharField(allow_null=True)


class ClosingOutput(serializers.Serializer[Season]):
    season = serializers.IntegerField(source="id")
    closed = serializers.BooleanField()
    champion = serializers.IntegerField(source="champion_id", allow_null=True)


def _bracket(season: Season, status: int = 200) -> Response:
    if bracket := bracket_of(season):
        return Response(FinalsOutput(bracket).data, status=status)
    raise Http404("This season has no finals.")


class SeasonFinals(APIView):
    @extend_schema(responses=FinalsOutput)
    def get(self, request: Request, pk: int) -> Response:
        """The bracket as it stands."""
        return _bracket(visible_season(request.user, pk))

    @extend_schema(request=FinalsInput, responses={201: FinalsOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Give the season finals, in the place of any it had. They advance by themselves."""
        season = organised_season(request.user, pk)
        services.set_finals(request.user, season, **read(FinalsInput, request))
        return _bracket(season, 201)

    @extend_schema(parameters=[VoidFinalsInput], responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        season = visible_season(request.user, pk)
        services.remove_finals(request.user, season, **read(VoidFinalsInput, request.query_params))
        return Response(status=204)


class StartFinals(APIView):
    @extend_schema(request=None, responses=FinalsOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Draw the finals from the table as it stands, though matches remain."""
        season = visible_season(request.user, pk)
        services.start_finals(request.user, season)
        return _bracket(season)


class CloseSeason(APIView):
    @extend_schema(request=CloseInput, responses=ClosingOutput)
    def post(self, request: Request, pk: int) -> Response:
        """End a season that has no finals, crowning the top of the table."""
        season = visible_season(request.user, pk)
        services.close_season(request.user, season, **read(CloseInput, request))
        return Response(ClosingOutput(season).data)


class ReopenSeason(APIView):
    @extend_schema(request=None, responses=ClosingOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Take back the closing of a season, and its title."""
        season = visible_season(request.user, pk)
        services.reopen_season(request.user, season)
        return Response(ClosingOutput(season).data)
