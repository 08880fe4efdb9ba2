"""The API of results: reporting, confirming, correcting, voiding, and the list of disputes."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics import limits
from basics.sides import SIDES
from clubs.access import get_visible
from leagues.access import visible_season
from leagues.models import REASON_LENGTH
from leagues.results import services
from leagues.results.agreement import STATUSES, fixture_of
from leagues.results.outcome import FORFEITS, Outcome
from leagues.results.queries import MatchResult, result_of, unsettled
from matches.models import Match
from matches.serializers import component
from matches.when_fields import ClockOutput, ClubTime, DayOutput, InstantOutput
from web.schemas import or_null
from web.serializers import Input, Words, described_as, read

_SCORES_OR_NULL = or_null(component("Scores"))


class VoidFinalsInput(Input):
    void_finals = serializers.BooleanField(
        default=False, help_text="An organiser's agreement to void any finals that this undoes."
    )


class Shootout(Input):
    home = serializers.IntegerField(min_value=0, max_value=limits.SCORE)
    away = serializers.IntegerField(min_value=0, max_value=limits.SCORE)


class ConfirmInput(Input):
    expected_version = serializers.IntegerField(
        min_value=0,
        max_value=limits.EVENTS_PER_MATCH,
        required=False,
        help_text="Refuse with 409 if the match has moved on from this version.",
    )


class ResultInput(ConfirmInput, VoidFinalsInput):
    score = described_as(component("Scores"), required=False)
    forfeit = serializers.ChoiceField(FORFEITS, required=False, help_text="In place of `score`.")
    shootout = Shootout(required=False, help_text="For a drawn tie in the finals.")
    played_at = ClubTime(
        "By default the fixture's date if that has passed, else now. Alone, it corrects the date.",
        required=False,
    )
    reason = Words(max_length=limits.TEXT_LENGTH, required=False, help_text="Kept as a note.")


class VoidInput(VoidFinalsInput):
    replay = serializers.BooleanField(default=False, help_text="Add the same fixture afresh.")
    reason = serializers.CharField(
        max_length=REASON_LENGTH, default="", allow_blank=True, help_text="Fans can read it."
    )


class ReportOutput(serializers.Serializer[Any]):
    side = serializers.SerializerMethodField(
        help_text="`home`, `away`, or null: a scoring link, or a player replaced in a line-up."
    )
    score = described_as(_SCORES_OR_NULL)
    forfeit = serializers.ChoiceField(FORFEITS, allow_null=True)
    shootout = Shootout(allow_null=True)
    reported_at = serializers.DateTimeField()

    def get_side(self, report: Any) -> str | None:
        return report.side or None


class ResultOutput(serializers.Serializer[MatchResult]):
    match = serializers.IntegerField(source="match.id")
    home = serializers.IntegerField(source="match.home_id")
    away = serializers.IntegerField(source="match.away_id")
    version = serializers.IntegerField(source="match.version")
    status = serializers.ChoiceField(STATUSES)
    score = described_as(_SCORES_OR_NULL, source="outcome.score")
    forfeit = serializers.ChoiceField(FORFEITS, source="outcome.forfeit", allow_null=True)
    shootout = Shootout(source="outcome.shootout", allow_null=True)
    played_at = InstantOutput("match.played", "match.club")
    played_on = DayOutput("match.played", "match.club")
    played_time = ClockOutput("match.played", "match.club")
    waiting_for = serializers.ListField(child=serializers.ChoiceField(SIDES))
    reports = ReportOutput(many=True)


def _match(request: Request, pk: int) -> Match:
    return get_visible(Match.objects.all(), request.user, pk)


def _answer(match: Match, status: int = 200) -> Response:
    return Response(ResultOutput(result_of(match, fixture_of(match))).data, status=status)


class ResultOfMatch(APIView):
    @extend_schema(responses=ResultOutput)
    def get(self, request: Request, pk: int) -> Response:
        """The result, whether it counts, and what each player has reported."""
        return _answer(_match(request, pk))

    @extend_schema(request=ResultInput, responses={201: ResultOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Report a score or a forfeit. An organiser's entry settles or corrects the result.

        From a player, the same result as the opponent's confirms it, and another disputes it.
        """
        match, given = _match(request, pk), read(ResultInput, request)
        outcome = Outcome(*(given.pop(name, None) for name in ("score", "forfeit", "shootout")))
        services.report_result(request.user, match, outcome, **given)
        if match.is_team_match:  # it follows its games only as the write ends
            match.refresh_from_db()
        return _answer(match, 201)


class Confirm(APIView):
    @extend_schema(request=ConfirmInput, responses=ResultOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Agree with the result as it stands."""
        match = _match(request, pk)
        services.confirm_result(request.user, match, **read(ConfirmInput, request))
        return _answer(match)


class Void(APIView):
    @extend_schema(request=VoidInput, responses=ResultOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Make a match count for nothing. A tie in the finals gets a new match."""
        match = _match(request, pk)
        services.void_result(request.user, match, **read(VoidInput, request))
        return _answer(match)

    @extend_schema(responses={200: ResultOutput})
    def delete(self, request: Request, pk: int) -> Response:
        """Let a voided match count again."""
        match = _match(request, pk)
        services.restore_result(request.user, match)
        return _answer(match)


class _Unsettled(generics.ListAPIView[Any]):
    serializer_class = ResultOutput
    filter_backends = ()
    status: str

    def get_queryset(self) -> Any:
        season = visible_season(self.request.user, self.kwargs["pk"])
        return [result for result in unsettled(season) if result.status == self.status]


class Disputes(_Unsettled):
    """Results whose reports differ. They stay out of the table until settled."""

    status = "disputed"


class Unconfirmed(_Unsettled):
    """Results that wait for the opponent's confirmation."""

    status = "unconfirmed"
