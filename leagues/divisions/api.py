"""The API of a season's divisions, and of the season that follows them."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.refusal import Illegal
from clubs.names import clean_name
from competition.checks import MOST_IN_A_ZONE
from competition.stage import Zones
from leagues import limits
from leagues.access import organised_season, visible_season
from leagues.divisions import next_season, setup
from leagues.divisions.views import DivisionsView, divisions_view
from leagues.seasons.api.inputs import whole
from leagues.seasons.api.outputs import SeasonOutput
from leagues.stages.loading import Stages
from web.schemas import TEXT
from web.serializers import Id, Input, Name, Words, read
from web.spreadsheets import csv_download
from web.struct_schemas import schema_of

_COLUMNS = (
    *("position", "player", "name", "played", "won", "drawn", "lost"),
    *("scored", "conceded", "points", "zone", "outcome"),
)


def _many(child: Any, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=limits.ENTRIES, **options)


def _zone(what: str) -> serializers.IntegerField:
    return whole(0, MOST_IN_A_ZONE, default=0, help_text=f"How many {what}.")


class DivisionInput(Input):
    name = Words(max_length=limits.GROUP_NAME)
    players = _many(Id())
    up = _zone("at the top go up")
    play_off_up = _zone("below those play off for a place in the division above")
    play_off_down = _zone("above the relegated play off to stay")
    down = _zone("at the bottom go down")


class DivisionsInput(Input):
    divisions = serializers.ListField(
        child=DivisionInput(),
        min_length=2,
        max_length=setup.MOST_DIVISIONS,
        help_text="Highest first.",
    )
    legs = whole(1, limits.LEGS, required=False, help_text="How often everyone meets.")


class PlacedInput(Input):
    player = Id()
    division = whole(1, setup.MOST_DIVISIONS, help_text="1 is the highest.")


class MovesInput(Input):
    leavers = _many(Id(), default=list)
    newcomers = _many(Id(), default=list, help_text="They start in the lowest division.")
    new_names = _many(Name(), default=list, help_text="Newcomers who are not in the club yet.")
    placed = _many(PlacedInput(), default=list, help_text="Whatever they have earned.")
    name = Name(required=False, help_text="By default, the one after this season's.")
    key = Words(max_length=64, required=False, help_text="A preview's, to start that season.")


class Divisions(APIView):
    @extend_schema(responses={200: schema_of(DivisionsView)})
    def get(self, request: Request, pk: int) -> Response:
        """Each division's table, zones and champion, and the play-offs. Empty if it has none."""
        return Response(divisions_view(Stages(visible_season(request.user, pk))))

    @extend_schema(request=DivisionsInput, responses={200: schema_of(DivisionsView)})
    def put(self, request: Request, pk: int) -> Response:
        """Set the divisions, and make their matches. Whoever has played stays where they are."""
        season, given = organised_season(request.user, pk), read(DivisionsInput, request)
        plans = [
            setup.Plan(each.pop("name"), each.pop("players"), Zones(**each))
            for each in given["divisions"]
        ]
        setup.set_divisions(request.user, season, plans, given.get("legs"))
        return self.get(request, pk)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Make it one table again, before play has begun."""
        setup.remove_divisions(request.user, organised_season(request.user, pk))
        return Response(status=204)


class DivisionsSheet(APIView):
    @extend_schema(responses={(200, "text/csv"): TEXT})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Every division's table, with each player's zone and outcome."""
        season = visible_season(request.user, pk)
        rows = (
            [division.name, *(getattr(row, name) for name in _COLUMNS), row.player == champion]
            for division in divisions_view(Stages(season)).divisions
            for champion in [division.champion]
            for row in division.rows
        )
        return csv_download(f"{season} divisions", [["division", *_COLUMNS, "champion"], *rows])


class NextDivisions(APIView):
    @extend_schema(
        request=MovesInput, responses={200: schema_of(next_season.Preview), 201: SeasonOutput}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Preview the next season with everyone moved; or, with that preview's `key`, start it."""
        last, given = organised_season(request.user, pk), read(MovesInput, request)
        placed = {each["player"]: each["division"] for each in given["placed"]}
        if len(placed) < len(given["placed"]):
            raise Illegal("Someone is placed twice.", field="placed")
        names = [clean_name(name) for name in given["new_names"]]
        choices = next_season.Choices(given["leavers"], given["newcomers"], names, placed)
        if "key" not in given:
            return Response(next_season.preview(request.user, last, choices))
        season = next_season.start(request.user, last, choices, given["key"], given.get("name"))
        return Response(SeasonOutput(season).data, status=201)
