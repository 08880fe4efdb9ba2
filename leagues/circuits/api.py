"""The API of circuits. Their rankings are in `stats.rankings_api`."""

from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.refusal import Illegal
from clubs.access import get_organised, get_visible, visible, visible_club
from competition.circuits import Scoring
from leagues import limits
from leagues.circuits import services
from leagues.circuits.models import Circuit, CircuitEvent
from leagues.seasons.api.inputs import whole
from leagues.stages.loading import Stages
from leagues.tournaments.api import Seeding
from web.filters import IdFilter
from web.serializers import Id, Input, Name, read
from web.struct_schemas import schema_of


class CircuitEventInput(Input):
    season = Id()
    weight = serializers.DecimalField(**services.WEIGHT, coerce_to_string=False, required=False)


class CircuitChange(Input):
    name = Name(required=False)
    scale = serializers.ListField(
        child=whole(0, services.MOST_POINTS),
        min_length=1,
        max_length=limits.ENTRIES,
        required=False,
        help_text="The points for each place, from first down.",
    )
    best = whole(1, services.MOST_EVENTS, required=False, allow_null=True)
    least_events = whole(1, services.MOST_EVENTS, required=False)
    decay_months = whole(1, services.MOST_MONTHS, required=False, allow_null=True)
    decay_percent = whole(1, 100, required=False, help_text="Lost with each `decay_months` of age.")
    events = serializers.ListField(
        child=CircuitEventInput(),
        max_length=services.MOST_EVENTS,
        required=False,
        help_text="The whole list. A weight is 1 by default.",
    )


class CircuitInput(CircuitChange):
    club = Id()
    name = Name()


class CircuitSeedingInput(Input):
    season = Id()


class CircuitEventOutput(serializers.ModelSerializer[CircuitEvent]):
    weight = serializers.FloatField()

    class Meta:
        model = CircuitEvent
        fields = ["season", "weight"]


class CircuitOutput(serializers.ModelSerializer[Circuit]):
    scale = serializers.ListField(child=serializers.IntegerField())
    events = CircuitEventOutput(many=True)

    class Meta:
        model = Circuit
        fields = ["id", "club", "name", *Scoring._fields, "events"]


def _settings(kind: type[CircuitChange], request: Request) -> dict[str, Any]:
    given = read(kind, request)
    if events := given.get("events"):
        given["events"] = {each["season"]: each.get("weight", Decimal(1)) for each in events}
        if len(given["events"]) < len(events):
            raise Illegal("A season is listed twice.", field="events")
    elif "events" in given:
        given["events"] = {}
    return given


class CircuitFilter(filters.FilterSet):
    club = IdFilter()


class Circuits(generics.ListAPIView[Circuit]):
    queryset = Circuit.objects.prefetch_related("events")
    serializer_class = CircuitOutput
    filterset_class = CircuitFilter

    def get_queryset(self) -> QuerySet[Circuit]:
        return visible(super().get_queryset(), self.request.user)

    @extend_schema(request=CircuitInput, responses={201: CircuitOutput})
    def post(self, request: Request) -> Response:
        """Make a circuit: a ranking over the placings of several seasons."""
        given = _settings(CircuitInput, request)
        club = visible_club(request.user, given.pop("club"))
        circuit = services.create_circuit(request.user, club, **given)
        return Response(CircuitOutput(circuit).data, status=201)


class CircuitDetail(APIView):
    @extend_schema(responses=CircuitOutput)
    def get(self, request: Request, pk: int) -> Response:
        return Response(CircuitOutput(get_visible(Circuit.objects.all(), request.user, pk)).data)

    @extend_schema(request=CircuitChange, responses=CircuitOutput)
    def patch(self, request: Request, pk: int) -> Response:
        circuit = get_organised(Circuit.objects.all(), request.user, pk)
        services.update_circuit(request.user, circuit, **_settings(CircuitChange, request))
        return Response(CircuitOutput(circuit).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a circuit. Its seasons stay as they are."""
        circuit = get_organised(Circuit.objects.all(), request.user, pk)
        services.delete_circuit(request.user, circuit)
        return Response(status=204)


class CircuitSeeding(APIView):
    @extend_schema(request=CircuitSeedingInput, responses={200: schema_of(Seeding)})
    def post(self, request: Request, pk: int) -> Response:
        """Seed a season that has not begun by this ranking. Any draw that it has is made again."""
        circuit = get_organised(Circuit.objects.all(), request.user, pk)
        season = services.season_in(circuit, read(CircuitSeedingInput, request)["season"])
        services.seed_by_circuit(request.user, circuit, season)
        return Response(Seeding(list(Stages(season).entries)))
