"""Clubs and their players."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponsePermanentRedirect
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import generics
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs import people, services
from clubs.access import (
    account_of,
    get_organised,
    get_visible,
    organised_club,
    visible,
    visible_club,
)
from clubs.api.serializers import (
    ClubInput,
    ClubOutput,
    DuplicatesOutput,
    MergeInput,
    PlayerInput,
    PlayerOutput,
    RenameInput,
)
from clubs.models import Club, Player
from web.filters import IdFilter
from web.serializers import read


class Clubs(generics.ListAPIView[Club]):
    queryset = Club.objects.all()
    serializer_class = ClubOutput

    def get_queryset(self) -> QuerySet[Club]:
        return visible(super().get_queryset(), self.request.user, "")

    @extend_schema(request=ClubInput, responses={201: ClubOutput})
    def post(self, request: Request) -> Response:
        """Start a club, with you as its organiser."""
        club = services.create_club(account_of(request), **read(ClubInput, request))
        return Response(ClubOutput(club).data, status=201)


class ClubDetail(APIView):
    @extend_schema(responses=ClubOutput)
    def get(self, request: Request, pk: int) -> Response:
        return Response(ClubOutput(visible_club(request.user, pk)).data)

    @extend_schema(request=ClubInput, responses=ClubOutput)
    def patch(self, request: Request, pk: int) -> Response:
        club = organised_club(request.user, pk)
        services.change_club(request.user, club, **read(ClubInput, request, partial=True))
        return Response(ClubOutput(club).data)


class Duplicates(generics.GenericAPIView[Any]):
    permission_classes = [IsAuthenticated]
    filter_backends = []

    @extend_schema(responses=DuplicatesOutput(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Pairs of players whose names look alike."""
        pairs = people.possible_duplicates(organised_club(request.user, pk))
        page = self.paginate_queryset([{"players": pair} for pair in pairs])
        return self.get_paginated_response(DuplicatesOutput(page, many=True).data)


class PlayerFilter(filters.FilterSet):
    club = IdFilter()
    name = filters.CharFilter(lookup_expr="icontains", help_text="Part of a name.")


class Players(generics.ListAPIView[Player]):
    queryset = Player.objects.filter(merged_into=None, is_team=False)
    serializer_class = PlayerOutput
    filterset_class = PlayerFilter

    def get_queryset(self) -> QuerySet[Player]:
        return visible(super().get_queryset(), self.request.user)

    @extend_schema(request=PlayerInput, responses={201: PlayerOutput})
    def post(self, request: Request) -> Response:
        given = read(PlayerInput, request)
        club = organised_club(request.user, given["club"])
        player = services.create_player(request.user, club, given["name"])
        return Response(PlayerOutput(player).data, status=201)


def _organised_player(request: Request, pk: int) -> Player:
    return get_organised(Player.objects.all(), request.user, pk)


class PlayerDetail(APIView):
    @extend_schema(
        responses={200: PlayerOutput, 301: OpenApiResponse(None, "Merged into another player.")}
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        player = get_visible(Player.objects.all(), request.user, pk)
        if player.merged_into_id:
            return HttpResponsePermanentRedirect(f"/api/v1/players/{player.merged_into_id}/")
        return Response(PlayerOutput(player).data)

    @extend_schema(request=RenameInput, responses=PlayerOutput)
    def patch(self, request: Request, pk: int) -> Response:
        player = _organised_player(request, pk)
        if given := read(RenameInput, request, partial=True):
            services.rename_player(request.user, player, given["name"])
        return Response(PlayerOutput(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a player who has no match and is in no season."""
        services.delete_player(request.user, _organised_player(request, pk))
        return Response(status=204)


class Merge(APIView):
    @extend_schema(request=MergeInput, responses=PlayerOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Merge this player into another, and answer with that one. It cannot be undone."""
        duplicate = _organised_player(request, pk)
        into = read(MergeInput, request)["into"]
        kept = services.player_in(duplicate.club, into, teams=duplicate.is_team)
        people.merge_players(request.user, duplicate, kept)
        return Response(PlayerOutput(kept).data)


class Anonymise(APIView):
    @extend_schema(request=None, responses=PlayerOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Remove a player's name and keep their results. It cannot be undone."""
        player = _organised_player(request, pk)
        people.anonymise_player(request.user, player)
        return Response(PlayerOutput(player).data)
