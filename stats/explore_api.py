"""A view in Explore, as JSON, as a sheet, and as the plays behind it."""

from django.http import Http404, HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import to_builtins
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.explain import suggest
from clubs.access import visible_club
from games.registry import all_games
from stats.openapi import schema_of
from stats.plays.explorer import Explorer
from stats.plays.files import batches, header_of
from stats.plays.view import dimensions, read_view
from stats.plays_api import plays_download
from stats.queries.explore import explore
from stats.values.explore import Exploration
from web.schemas import TEXT
from web.spreadsheets import csv_download

_MEASURES = {key: [each.key for each in game.measures] for key, game in all_games().items()}
_FILTERS = dict.fromkeys(key for game in all_games().values() for key in dimensions(game))
_QUERY = [
    OpenApiParameter(
        "measure", description=" ".join(f"In {k}: {', '.join(m)}." for k, m in _MEASURES.items())
    ),
    OpenApiParameter("split", description="The name of any filter. By default, `player`."),
    *(OpenApiParameter(key, description="Values, with commas between.") for key in _FILTERS),
]
_CSV = {(200, "text/csv"): TEXT}


class Answer(APIView):
    @extend_schema(parameters=_QUERY, responses={200: schema_of(Exploration)})
    def get(self, request: Request, pk: int, key: str) -> Response:
        """A measure over the club's plays in one game, split and filtered, with 95% intervals."""
        return Response(to_builtins(_explorer(request, pk, key).exploration()))


class AnswerSheet(APIView):
    @extend_schema(operation_id="Explore_csv", parameters=_QUERY, responses=_CSV)
    def get(self, request: Request, pk: int, key: str) -> HttpResponse:
        """The groups of a view in Explore, as CSV."""
        explorer = _explorer(request, pk, key)
        measure, split = explorer.view.measure.key, explorer.view.split
        rows = [
            (each.label, each.key, each.value, each.low, each.high, each.n, each.chosen)
            for each in explorer.groups(split)
        ]
        header = "label", split, measure, "low", "high", "n", "chosen"
        return csv_download(f"{measure} by {split}", [header, *rows])


class AnswerPlays(APIView):
    @extend_schema(operation_id="ExplorePlays_csv", parameters=_QUERY, responses=_CSV)
    def get(self, request: Request, pk: int, key: str) -> StreamingHttpResponse:
        """The plays that a view in Explore rests on, as CSV."""
        found = _explorer(request, pk, key)
        header, title = header_of([found.table.game]), found.view.measure.key
        content = batches(header, found.table, found.chosen(), found.names)
        return plays_download(title, "csv", header, content, up_to_date=found.up_to_date)


def _explorer(request: Request, pk: int, key: str) -> Explorer:
    club, games = visible_club(request.user, pk), all_games()
    if key not in games:
        raise Http404(f"There is no such game. {suggest(key, games)}")
    # An HTTP library writes a list as `player=3&player=7`.
    names = "measure", "split", *dimensions(games[key])
    query = {name: ",".join(filter(None, request.query_params.getlist(name))) for name in names}
    return explore(club.id, games[key], read_view(games[key], query))
