"""The API of leagues and seasons themselves."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import get_visible, visible, visible_club
from leagues.access import organised_league, organised_season, visible_season
from leagues.models import League, Season
from leagues.seasons import setup
from leagues.seasons.api import inputs
from leagues.seasons.api.outputs import LeagueOutput, SeasonOrderOutput, SeasonOutput
from web.filters import IdFilter
from web.serializers import read


class LeagueFilter(filters.FilterSet):
    club = IdFilter()


class Leagues(generics.ListAPIView[League]):
    queryset = League.objects.all()
    serializer_class = LeagueOutput
    filterset_class = LeagueFilter

    def get_queryset(self) -> QuerySet[League]:
        return visible(super().get_queryset(), self.request.user)

    @extend_schema(request=inputs.LeagueInput, responses={201: LeagueOutput})
    def post(self, request: Request) -> Response:
        given = read(inputs.LeagueInput, request)
        club = visible_club(request.user, given.pop("club"))
        league = setup.create_league(request.user, club, **given)
        return Response(LeagueOutput(league).data, status=201)


class LeagueDetail(APIView):
    @extend_schema(responses=LeagueOutput)
    def get(self, request: Request, pk: int) -> Response:
        return Response(LeagueOutput(get_visible(League.objects.all(), request.user, pk)).data)

    @extend_schema(request=inputs.LeagueChange, responses=LeagueOutput)
    def patch(self, request: Request, pk: int) -> Response:
        league = organised_league(request.user, pk)
        setup.rename_league(request.user, league, **read(inputs.LeagueChange, request))
        return Response(LeagueOutput(league).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a league and its seasons, while they hold no play."""
        setup.delete_league(request.user, organised_league(request.user, pk))
        return Response(status=204)


class SeasonOrder(APIView):
    @extend_schema(request=inputs.SeasonOrderInput, responses=SeasonOrderOutput)
    def put(self, request: Request, pk: int) -> Response:
        """Put the league's seasons in an order of your own."""
        league = organised_league(request.user, pk)
        setup.order_seasons(request.user, league, **read(inputs.SeasonOrderInput, request))
        return Response({"seasons": list(league.seasons.values_list("id", flat=True))})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Order the league's seasons by when they were played again."""
        setup.order_seasons(request.user, organised_league(request.user, pk), None)
        return Response(status=204)


class SeasonFilter(filters.FilterSet):
    club = IdFilter(field_name="league__club")
    league = IdFilter()


class Seasons(generics.ListAPIView[Season]):
    queryset = Season.objects.select_related("league").order_by("league__club_id", "position", "id")
    serializer_class = SeasonOutput
    filterset_class = SeasonFilter

    def get_queryset(self) -> QuerySet[Season]:
        return visible(super().get_queryset(), self.request.user, "league__club")

    @extend_schema(request=inputs.SeasonInput, responses={201: SeasonOutput})
    def post(self, request: Request) -> Response:
        """Make a season. Whatever is left out is as usual for the league's game."""
        given = read(inputs.SeasonInput, request)
        league = organised_league(request.user, given.pop("league"))
        season = setup.create_season(request.user, league, **given)
        return Response(SeasonOutput(season).data, status=201)


class SeasonDetail(APIView):
    @extend_schema(responses=SeasonOutput)
    def get(self, request: Request, pk: int) -> Response:
        return Response(SeasonOutput(visible_season(request.user, pk)).data)

    @extend_schema(request=inputs.SeasonChange, responses=SeasonOutput)
    def patch(self, request: Request, pk: int) -> Response:
        """Change its settings. `rules` is replaced whole, and reaches matches not yet begun."""
        season = organised_season(request.user, pk)
        setup.update_season(request.user, season, **read(inputs.SeasonChange, request))
        return Response(SeasonOutput(season).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a season, while it holds no play."""
        setup.delete_season(request.user, organised_season(request.user, pk))
        return Response(status=204)


class NextSeason(APIView):
    @extend_schema(request=inputs.NextSeasonInput, responses={201: SeasonOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Start a season with this one's settings and players."""
        last = organised_season(request.user, pk)
        given = read(inputs.NextSeasonInput, request)
        season = setup.start_next_season(request.user, last, **given)
        return Response(SeasonOutput(season).data, status=201)
