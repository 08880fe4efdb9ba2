"""The routes that download and upload a match's log."""

from collections.abc import Mapping
from datetime import date
from typing import IO, Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from msgspec import structs
from rest_framework import serializers
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics import limits
from basics.decoding import Decoded
from basics.refusal import Unreadable
from clubs.access import visible_club
from clubs.services import player_in
from games.notation.writer import write_notation
from matches.logs.reviewing import send_as_friendly, send_to_match
from matches.logs.text import log_text
from matches.logs.uploads import without_ids
from matches.replays import log_of
from matches.scorer.access import ScorerView, match_and_recorder, requested_match
from matches.serializers import MatchOutput, component
from web.schemas import TEXT, fields
from web.serializers import DryRun, Id, read
from web.spreadsheets import download

FIRST_DAY, LAST_DAY = date(limits.FIRST_YEAR, 1, 1), date(limits.LAST_YEAR, 12, 31)

_NOTATION = TEXT | {"description": "A log in notation."}
_BODIES = {
    "application/json": component("Log"),
    "text/plain": _NOTATION,
    "multipart/form-data": fields(file=TEXT | {"format": "binary"}),
}


class WholeBody(BaseParser):
    """Whatever its content type says, as the log's reader tells JSON from notation itself."""

    media_type = "*/*"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, bytes]:
        return {"file": stream.read(limits.LOG_BYTES + 1)}


class FormQuery(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {"as": serializers.ChoiceField(["json", "notation"], default="json")}


class UploadQuery(serializers.Serializer[Any]):
    played_on = serializers.DateField(
        required=False,
        help_text="The day. By default its date in the schedule if that has passed, else now.",
    )
    encoding = serializers.CharField(
        required=False, help_text="Such as `cp1253`, for a file that is not Unicode."
    )
    preview = DryRun(
        default=False, help_text="Save nothing, and answer 200 with what would come of it."
    )

    def validate_played_on(self, day: date) -> date:
        if not FIRST_DAY <= day <= LAST_DAY:
            raise serializers.ValidationError(f"Give a day from {FIRST_DAY} to {LAST_DAY}.")
        return day


class MatchUploadQuery(UploadQuery):
    replace = serializers.BooleanField(
        default=False, help_text="Cancel the match's events if the log tells it differently."
    )
    swap = serializers.BooleanField(
        default=False, help_text="The log's home player is the match's away player."
    )


class DoubtOutput(serializers.Serializer[Any]):
    message = serializers.CharField()
    seq = serializers.IntegerField(allow_null=True)
    line = serializers.IntegerField(allow_null=True)


class WaitingOutput(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="match.id")
    home = serializers.IntegerField(source="match.home_id")
    away = serializers.IntegerField(source="match.away_id")
    place = serializers.CharField(help_text="Its league, season and round, in words.")


class FriendlyOutput(MatchOutput):
    doubts = DoubtOutput(many=True, read_only=True)
    waiting_fixtures = WaitingOutput(many=True, read_only=True)

    class Meta(MatchOutput.Meta):
        fields = (*MatchOutput.Meta.fields, "doubts", "waiting_fixtures")  # type: ignore[assignment]


class FriendlyUploadQuery(UploadQuery):
    home = Id(required=False, help_text="The home player, in place of the log's name.")
    away = Id(required=False, help_text="The away player, in place of the log's name.")


class LogFile(ScorerView):
    parser_classes = (MultiPartParser, WholeBody)
    dry_run_in = ("query",)

    @extend_schema(
        parameters=[FormQuery],
        responses={(200, "application/json"): component("Log"), (200, "text/plain"): _NOTATION},
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The match as a log file, which `flickroll replay` reads."""
        match = requested_match(request, pk)
        form, log = read(FormQuery, request.query_params)["as"], log_of(match)
        if form == "json":
            return Response(log.as_json())
        text = write_notation(structs.replace(log, events=without_ids(log.events)))
        return download(text, "text/plain; charset=utf-8", f"{match} {match.id}", "txt")

    @extend_schema(
        parameters=[MatchUploadQuery],
        request=_BODIES,
        responses={
            201: OpenApiResponse(component("State"), "Stored. The new state, with `doubts`."),
            200: OpenApiResponse(
                component("State"), "The match held this log already, or a preview."
            ),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Record a whole log, in JSON or notation, all or nothing."""
        match, recorder = match_and_recorder(request, pk)
        options = read(MatchUploadQuery, request.query_params)
        sent, encoding = _sent_log(request), options.pop("encoding", None)
        saving = not options["preview"]
        with log_text(request.user, match.club, sent, encoding, remember=saving) as log:
            review = send_to_match(match, recorder, log.text, **options)
        answer = review.state | {"doubts": DoubtOutput(review.doubts, many=True).data}
        return Response(answer, 201 if review.stored and saving else 200, headers=_guess(log))


class FriendlyLogs(APIView):
    parser_classes = (MultiPartParser, WholeBody)
    dry_run_in = ("query",)

    @extend_schema(
        parameters=[FriendlyUploadQuery],
        request=_BODIES,
        responses={
            201: FriendlyOutput,
            200: OpenApiResponse(
                FriendlyOutput, "The two have this match already, or a preview, whose `id` is 0."
            ),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """Make a friendly from a whole log, in JSON or notation."""
        club = visible_club(request.user, pk)
        options = read(FriendlyUploadQuery, request.query_params)
        options |= {
            side: player_in(club, options[side]) for side in ("home", "away") if side in options
        }
        sent, encoding = _sent_log(request), options.pop("encoding", None)
        saving = not options["preview"]
        with log_text(request.user, club, sent, encoding, remember=saving) as log:
            review = send_as_friendly(request.user, club, log.text, **options)
        answer = {
            **MatchOutput(review.match).data,
            "doubts": DoubtOutput(review.doubts, many=True).data,
            "waiting_fixtures": WaitingOutput(review.waiting, many=True).data,
        }
        if review.stored and not saving:
            answer["id"] = 0
        return Response(answer, 201 if review.stored and saving else 200, headers=_guess(log))


def _guess(log: Decoded) -> dict[str, str]:
    return {"Guessed-Encoding": log.guessed} if log.guessed else {}


def _sent_log(request: Request) -> bytes | str:
    sent = request.data.get("file") if isinstance(request.data, Mapping) else None
    if not sent:
        raise Unreadable("Send the log as the request's body, or as the multipart field `file`.")
    return sent if isinstance(sent, bytes | str) else bytes(sent.read())
