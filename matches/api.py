"""The API of a match: its events, its state and its log."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from basics import limits
from basics.explain import suggest
from basics.refusal import Unreadable
from clubs.access import visible, visible_club
from clubs.services import player_in
from games.codec import codec_for
from matches.filters import MatchFilter
from matches.history import history
from matches.models import Match
from matches.recording import record
from matches.replays import replay_afresh, replay_of
from matches.scorer.access import ScorerView, match_and_recorder, requested_match
from matches.serializers import (
    BatchInput,
    FriendlyInput,
    MatchOutput,
    StateQuery,
    StreamQuery,
)
from matches.services import create_friendly
from web.schemas import component
from web.serializers import read

_EVENTS_PER_PAGE = 5000


class Matches(generics.ListAPIView[Match]):
    queryset = Match.objects.select_related("club", "home", "away", "fixture")
    serializer_class = MatchOutput
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return visible(super().get_queryset(), self.request.user)

    @extend_schema(request=FriendlyInput, responses={201: MatchOutput})
    def post(self, request: Request) -> Response:
        """Make a friendly: a match outside any season."""
        given = read(FriendlyInput, request)
        club = visible_club(request.user, given["club"])
        home, away = (player_in(club, given[side]) for side in ("home", "away"))
        match = create_friendly(request.user, club, given["game"], home, away, given.get("rules"))
        return Response(MatchOutput(match).data, status=201)


class MatchDetail(ScorerView):
    @extend_schema(responses=MatchOutput)
    def get(self, request: Request, pk: int) -> Response:
        return Response(MatchOutput(requested_match(request, pk)).data)


class Events(ScorerView):
    @extend_schema(parameters=[StreamQuery], responses={200: component("Stream")})
    def get(self, request: Request, pk: int) -> Response:
        """The stream, with cancelled and amended events marked."""
        match = requested_match(request, pk)
        after = read(StreamQuery, request.query_params)["after"]
        up_to = min(match.version, after + _EVENTS_PER_PAGE)
        more = replace_query_param(request.build_absolute_uri(), "after", up_to)
        return Response(
            {
                "results": history(match, after=after, up_to=up_to),
                "next": more if up_to < match.version else None,
                "version": match.version,
            }
        )

    @extend_schema(
        request=BatchInput,
        responses={
            201: OpenApiResponse(component("State"), "Stored. This is the new state."),
            200: OpenApiResponse(component("State"), "A retry: it was all stored before."),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Append a batch of events, whole or not at all."""
        match, recorder = match_and_recorder(request, pk)
        version, given = _read_batch(request.data)
        events = codec_for(match.rulebook).read_events(given, after=version)
        replay, stored = record(match, recorder, events, expected_version=version)
        return Response(replay.state(), status=201 if stored else 200)


class State(ScorerView):
    @extend_schema(parameters=[StateQuery], responses={200: component("State"), 304: None})
    def get(self, request: Request, pk: int) -> Any:
        """The replayed state, now or as it was. Send its ETag back in `If-None-Match`."""
        match = requested_match(request, pk)
        at = read(StateQuery, request.query_params).get("at", match.version)
        if at > match.version:
            raise Http404(f"This match has only {match.version} events.")
        tag = f'"{match.id}-{at}-{match.head[:12]}"'
        response = get_conditional_response(request, etag=tag) or Response(
            (replay_of(match) if at == match.version else replay_afresh(match, at)).state()
        )
        response["ETag"] = tag
        response["Cache-Control"] = "private, no-cache"
        return response


def _read_batch(body: Any) -> tuple[int, list[Any]]:
    """`BatchInput` by hand: building a serializer would cost more than the append does."""
    fields = ("expected_version", "events")
    for name in body:
        if name not in fields:
            raise Unreadable(f"There is no field `{name[:40]}`. {suggest(name, fields)}")
    version, events = body.get("expected_version"), body.get("events")
    if type(version) is not int or not 0 <= version < 2**31:
        raise Unreadable(
            "`expected_version` must be the match's `version`: "
            f"a whole number from 0 to {limits.EVENTS_PER_MATCH:,}."
        )
    if not isinstance(events, list) or not events:
        raise Unreadable("`events` must be a list of at least one event.")
    return version, events
