"""The API of a season's stages, their draws and rounds, and its placings."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.refusal import Illegal
from leagues.access import organised_season, visible_season
from leagues.models import Season
from leagues.stages.loading import Stages
from leagues.stages.outcome import has_ended, season_placings
from leagues.stages.views import StageView, stage_view
from leagues.tournaments import inputs, rounds, services
from web.serializers import read
from web.struct_schemas import schema_of

# Kept with a stage, but set by its own routes.
_NOT_SETTINGS = ("swaps", "open_ended", "zones", "play_off_for")


class StageList(Struct):
    """`stages` can be sent back as it is. `results` has each of them as it stands."""

    stages: list[dict[str, Any]]
    results: list[StageView]
    next: str | None = None


class Placing(Struct):
    place: int
    player: int
    name: str


class Placings(Struct):
    """`results` is empty until the season has `ended`."""

    ended: bool
    results: list[Placing]
    next: str | None = None
    up_to_date: bool = True


class Seeding(Struct):
    players: list[int]


class PairedMatch(Struct):
    id: int
    home: int
    away: int


class PairedRound(Struct):
    round: int
    matches: list[PairedMatch]
    bye: int | None


def _listed(season: Season) -> Response:
    stages = Stages(season)
    settings = [
        {k: v for k, v in s.settings.items() if k not in _NOT_SETTINGS} for s in stages.rows
    ]
    return Response(StageList(settings, [stage_view(stages, stage) for stage in stages.rows]))


def _one(season: Season, number: int, status: int = 200, *, preview: bool = False) -> Response:
    stages = Stages(season)
    return Response(stage_view(stages, services.stage_in(stages, number), preview=preview), status)


class SeasonStages(APIView):
    @extend_schema(operation_id="seasons_stages_list", responses={200: schema_of(StageList)})
    def get(self, request: Request, pk: int) -> Response:
        """The season's stages, in order."""
        return _listed(visible_season(request.user, pk))

    @extend_schema(request=inputs.StagesInput, responses={200: schema_of(StageList)})
    def put(self, request: Request, pk: int) -> Response:
        """Set the list of stages. One that has begun can no longer change its shape."""
        season = organised_season(request.user, pk)
        given = read(inputs.StagesInput, request)["stages"]
        services.set_stages(request.user, season, [inputs.rules_of(each) for each in given])
        return _listed(season)


class StageDetail(APIView):
    @extend_schema(responses={200: schema_of(StageView)})
    def get(self, request: Request, pk: int, stage: int) -> Response:
        """One stage: its entrants, tables and ties, or what it is waiting for."""
        return _one(visible_season(request.user, pk), stage)


class Draw(APIView):
    @extend_schema(responses={200: schema_of(StageView)})
    def get(self, request: Request, pk: int, stage: int) -> Response:
        """For organisers: the draw as it would be made now. Nothing is changed."""
        stages = Stages(organised_season(request.user, pk))
        found = services.stage_in(stages, stage)
        return Response(stage_view(stages, found, preview=True, again=True))

    @extend_schema(request=None, responses={201: schema_of(StageView)})
    def post(self, request: Request, pk: int, stage: int) -> Response:
        """Draw the first stage and make its matches. Later stages draw themselves."""
        season = organised_season(request.user, pk)
        services.draw_stage(request.user, season, stage)
        return _one(season, stage, 201)


class Swap(APIView):
    @extend_schema(request=inputs.SwapInput, responses={200: schema_of(StageView)})
    def post(self, request: Request, pk: int, stage: int) -> Response:
        """Have two players change places in a stage that has not begun."""
        season = organised_season(request.user, pk)
        services.swap_players(
            request.user, season, stage, *read(inputs.SwapInput, request)["players"]
        )
        return _one(season, stage, preview=True)


class Rounds(APIView):
    @extend_schema(request=inputs.RoundInput, responses={201: schema_of(PairedRound)})
    def post(self, request: Request, pk: int, stage: int) -> Response:
        """Pair the next round of a Swiss, or store one that was paired by hand."""
        season, given = organised_season(request.user, pk), read(inputs.RoundInput, request)
        if "pairs" in given or "byes" in given:
            pairs = given.get("pairs", [])
            byes = [(bye["player"], bye["worth"]) for bye in given.get("byes", [])]
            if both := set(given["absent"]) & {*dict(byes), *(p for pair in pairs for p in pair)}:
                raise Illegal(f"Player {min(both)} cannot be both absent and in this round.")
            paired = rounds.pair_by_hand(request.user, season, stage, pairs, byes)
        else:
            paired = rounds.pair_round(request.user, season, stage, given["absent"])
        made = [PairedMatch(f.match.id, f.match.home_id, f.match.away_id) for f in paired.fixtures]
        bye = next((player for player, worth in paired.byes.items() if worth == "win"), None)
        return Response(PairedRound(paired.round, made, bye), 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, stage: int) -> Response:
        """Take back the last round, before it begins, to pair it again."""
        rounds.unpair_round(request.user, organised_season(request.user, pk), stage)
        return Response(status=204)


class SeasonSeeding(APIView):
    @extend_schema(responses={200: schema_of(Seeding)})
    def get(self, request: Request, pk: int) -> Response:
        """Every entry's player, best seed first."""
        return Response(Seeding(list(Stages(visible_season(request.user, pk)).entries)))

    @extend_schema(request=inputs.SeedingInput, responses={200: schema_of(Seeding)})
    def put(self, request: Request, pk: int) -> Response:
        """Set the order in which entries are seeded. Groups that are drawn stay as they are."""
        season = organised_season(request.user, pk)
        services.set_seeding(request.user, season, **read(inputs.SeedingInput, request))
        return self.get(request, pk)


class SeasonPlacings(APIView):
    @extend_schema(responses={200: schema_of(Placings)})
    def get(self, request: Request, pk: int) -> Response:
        """Everyone's final place, once the season has ended."""
        stages = Stages(visible_season(request.user, pk))
        found = [Placing(n, each, stages.entries[each].name) for n, each in season_placings(stages)]
        return Response(Placings(bool(found) or has_ended(stages), found))
