"""The API of a match's scoring link, its level of detail, its dice and its clock."""

from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics import limits
from clubs.access import require_organiser
from matches import clock
from matches.scorer.access import ScorerView, match_and_recorder, requested_match
from matches.scorer.catching_up import catch_up
from matches.scorer.detail import set_detail
from matches.scorer.dice import throw
from matches.scorer.links import key_of, link_of, qr_code, revoke_link
from matches.scorer.setting_the_clock import set_clock
from matches.serializers import MatchOutput, StreamQuery
from web.network import origin_for_phones
from web.schemas import component
from web.serializers import Input, Uuid, Words, read


class ScoringLinkOutput(serializers.Serializer[Any]):
    url = serializers.CharField()
    key = serializers.CharField(help_text="A bearer token for this match alone.")
    qr_svg = serializers.CharField(help_text="`url` as a QR code: an `<svg>` element.")


class DetailInput(Input):
    detail = serializers.ChoiceField(["full", "key"])


class ThrowInput(Input):
    expected_version = serializers.IntegerField(min_value=0, max_value=limits.EVENTS_PER_MATCH)
    id = Uuid(help_text="The event's id. Sent again, it rolls nothing new.")
    type = Words(default="roll", max_length=40, help_text="In footy, `roll` or `reroll`.")
    t = serializers.FloatField(min_value=0, max_value=limits.SECONDS, required=False)


class ClockInput(Input):
    period = serializers.IntegerField(min_value=1, max_value=limits.EVENTS_PER_MATCH)
    elapsed = serializers.FloatField(min_value=0, max_value=limits.SECONDS)
    running = serializers.BooleanField()
    at = serializers.FloatField(
        min_value=0,
        max_value=2**40,
        required=False,
        help_text="When it showed `elapsed`, in the server's seconds since 1970. By default, now.",
    )


class ScoringLink(APIView):
    permission_classes = (IsAuthenticated,)
    gives_write_access = True

    @extend_schema(responses=ScoringLinkOutput)
    def get(self, request: Request, pk: int) -> Response:
        """The link that lets its holder score this match. For organisers."""
        match = requested_match(request, pk)
        require_organiser(request.user, match.club_id)
        url = link_of(match, origin_for_phones(request))
        link = {"url": url, "key": key_of(match), "qr_svg": qr_code(url)}
        return Response(ScoringLinkOutput(link).data, headers={"Cache-Control": "no-store"})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke the link. The next GET gives a new one."""
        revoke_link(request.user, requested_match(request, pk))
        return Response(status=204)


class Detail(ScorerView):
    @extend_schema(request=DetailInput, responses=MatchOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Record this match in full or at key detail. Only before its first event."""
        match, recorder = match_and_recorder(request, pk)
        set_detail(match, recorder, read(DetailInput, request)["detail"])
        return Response(MatchOutput(match).data)


class Throws(ScorerView):
    @extend_schema(
        request=ThrowInput,
        responses={
            201: OpenApiResponse(component("State"), "Rolled and stored. This is the new state."),
            200: OpenApiResponse(component("State"), "A retry: it was rolled before."),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Have the server roll the die that is due. The event is stored with `rolled: true`."""
        match, recorder = match_and_recorder(request, pk)
        given = read(ThrowInput, request)
        replay, stored = throw(
            match,
            recorder,
            given["type"],
            id=given["id"],
            expected_version=given["expected_version"],
            t=given.get("t"),
        )
        return Response(replay.state(), status=201 if stored else 200)


class MatchClock(ScorerView):
    @extend_schema(responses={200: component("ClockNow")})
    def get(self, request: Request, pk: int) -> Response:
        """The match's clock, and the server's time to read it by."""
        return Response({"clock": requested_match(request, pk).clock, "now": clock.now()})

    @extend_schema(request=ClockInput, responses={200: component("ClockNow")})
    def post(self, request: Request, pk: int) -> Response:
        """Start, pause or set the running period's clock. Of two settings the later `at` wins."""
        match, _ = match_and_recorder(request, pk)
        set_clock(match, **read(ClockInput, request))
        return Response({"clock": match.clock, "now": clock.now()})


class Scoring(ScorerView):
    @extend_schema(parameters=[StreamQuery], responses={200: component("Scoring")})
    def get(self, request: Request, pk: int) -> Response:
        """All that a scorer needs to catch up. Only for those who may record the match."""
        match, recorder = match_and_recorder(request, pk)
        after = read(StreamQuery, request.query_params)["after"]
        return Response(catch_up(match, recorder, after), headers={"Cache-Control": "no-store"})
