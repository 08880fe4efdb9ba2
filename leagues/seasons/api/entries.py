"""The API of a season's entries, withdrawals, adjustments and deciders."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.services import player_in
from leagues.access import organised_part, organised_season
from leagues.models import Adjustment, Decider, Entry
from leagues.seasons import entries, rulings, withdrawal
from leagues.seasons.api import inputs
from leagues.seasons.api.lists import SeasonList
from leagues.seasons.api.outputs import AdjustmentOutput, DeciderOutput, EntryOutput, PreviewOutput
from web.serializers import read


class Entries(SeasonList[Entry]):
    queryset = Entry.objects.select_related("player")
    serializer_class = EntryOutput

    @extend_schema(request=inputs.EntryInput, responses={201: EntryOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Enter a player. If the season has a schedule, they get their fixtures too."""
        season = organised_season(request.user, pk)
        given = read(inputs.EntryInput, request)
        player = player_in(season.league.club, given.pop("player"))
        entry = entries.enter(request.user, season, player, **given)
        return Response(EntryOutput(entry).data, status=201)


class EntryDetail(APIView):
    @extend_schema(request=inputs.EntryChange, responses=EntryOutput)
    def patch(self, request: Request, pk: int, entry: int) -> Response:
        found = organised_part(request.user, pk, Entry, pk=entry)
        entries.name_team(request.user, found, **read(inputs.EntryChange, request))
        return Response(EntryOutput(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, entry: int) -> Response:
        """Take out someone who has not played. Anyone else must be withdrawn."""
        entries.remove_entry(request.user, organised_part(request.user, pk, Entry, pk=entry))
        return Response(status=204)


class Withdrawal(APIView):
    @extend_schema(responses=PreviewOutput)
    def get(self, request: Request, pk: int, entry: int) -> Response:
        """For organisers: what each of the three policies would do. Nothing is changed."""
        found = organised_part(request.user, pk, Entry, pk=entry)
        return Response(PreviewOutput({"results": withdrawal.preview(request.user, found)}).data)

    @extend_schema(request=inputs.WithdrawalInput, responses={201: EntryOutput})
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Withdraw a player from the season."""
        found = organised_part(request.user, pk, Entry, pk=entry)
        withdrawal.withdraw(request.user, found, **read(inputs.WithdrawalInput, request))
        return Response(EntryOutput(found).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, entry: int) -> Response:
        """Reinstate a player, and put their matches back as they were."""
        withdrawal.reinstate(request.user, organised_part(request.user, pk, Entry, pk=entry))
        return Response(status=204)


class Adjustments(SeasonList[Adjustment]):
    queryset = Adjustment.objects.all()
    serializer_class = AdjustmentOutput

    @extend_schema(request=inputs.AdjustmentInput, responses={201: AdjustmentOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Add points to a player's total, or with a negative number take them off."""
        season = organised_season(request.user, pk)
        adjustment = rulings.adjust(request.user, season, **read(inputs.AdjustmentInput, request))
        return Response(AdjustmentOutput(adjustment).data, status=201)


class AdjustmentDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, adjustment: int) -> Response:
        found = organised_part(request.user, pk, Adjustment, pk=adjustment)
        rulings.remove_ruling(request.user, found)
        return Response(status=204)


class Deciders(SeasonList[Decider]):
    queryset = Decider.objects.all()
    serializer_class = DeciderOutput

    @extend_schema(request=inputs.DeciderInput, responses={201: DeciderOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Put in order the players who are level on everything."""
        season = organised_season(request.user, pk)
        decider = rulings.record_decider(request.user, season, **read(inputs.DeciderInput, request))
        return Response(DeciderOutput(decider).data, status=201)


class DeciderDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, decider: int) -> Response:
        rulings.remove_ruling(request.user, organised_part(request.user, pk, Decider, pk=decider))
        return Response(status=204)
