"""The API of a season's club night."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from competition.waves import MOST_PRESENT, MOST_TABLES, MOST_WAVES
from leagues.access import organised_season, visible_season
from leagues.nights import services
from leagues.nights.programme import PlannedWave, Programme, programme_of
from web.serializers import Id, Input, read


class NightInput(Input):
    present = serializers.ListField(child=Id(), max_length=MOST_PRESENT, help_text="Player ids.")
    tables = serializers.IntegerField(min_value=1, max_value=MOST_TABLES)
    most_waves = serializers.IntegerField(
        min_value=1,
        max_value=MOST_WAVES,
        required=False,
        help_text="How many waves the whole night has time for.",
    )


class ReplanInput(NightInput):
    keep_current = serializers.BooleanField(
        default=True, help_text="Leave the wave being played as it is, filling its free tables."
    )


class SeatOutput(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    match = serializers.IntegerField(source="fixture.match_id")
    home = serializers.IntegerField(source="fixture.match.home_id")
    away = serializers.IntegerField(source="fixture.match.away_id")
    status = serializers.CharField(source="fixture.match.status")
    scorer = serializers.IntegerField(source="scorer_id", allow_null=True)


class WaveOutput(serializers.Serializer[PlannedWave]):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(("finished", "current", "to_come"))
    matches = SeatOutput(source="seats", many=True)
    resting = serializers.SerializerMethodField(help_text="Those not playing, scorers included.")

    def get_resting(self, wave: PlannedWave) -> list[int]:
        return [player.id for player in wave.resting]


class NightOutput(serializers.Serializer[Programme]):
    season = serializers.IntegerField(source="night.season_id")
    started_at = serializers.DateTimeField(source="night.started_at")
    tables = serializers.IntegerField(source="night.tables")
    most_waves = serializers.IntegerField(source="night.most_waves", allow_null=True)
    present = serializers.SerializerMethodField()
    waves = WaveOutput(many=True)
    unplanned = serializers.IntegerField(help_text="Playable matches that no wave holds.")

    def get_present(self, programme: Programme) -> list[int]:
        return [player.id for player in programme.present]


class ClubNight(APIView):
    @extend_schema(responses=NightOutput)
    def get(self, request: Request, pk: int) -> Response:
        """The club night in hand, in waves."""
        night = services.night_of(visible_season(request.user, pk))
        return Response(NightOutput(programme_of(night)).data)

    @extend_schema(request=NightInput, responses={201: NightOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Start a club night, in the place of the last one."""
        season = organised_season(request.user, pk)
        night = services.start_night(request.user, season, **read(NightInput, request))
        return Response(NightOutput(programme_of(night)).data, status=201)

    @extend_schema(request=ReplanInput, responses=NightOutput)
    def put(self, request: Request, pk: int) -> Response:
        """Plan the rest of the night again, after someone has arrived or left."""
        season = organised_season(request.user, pk)
        night = services.replan_night(request.user, season, **read(ReplanInput, request))
        return Response(NightOutput(programme_of(night)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """End the night. Its results stay."""
        services.end_night(request.user, visible_season(request.user, pk))
        return Response(status=204)
