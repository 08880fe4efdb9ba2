"""The plays of a season, a match, a player and a club, as files."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from clubs.access import get_visible, visible_club
from clubs.models import Player
from games.registry import all_games, get_game
from leagues.access import visible_season
from matches.models import Match
from stats.plays.files import FORMATS, Batch, Header, batches, header_of
from stats.queries.names import names_in
from stats.queries.plays import Scope, play_tables, plays_are_up_to_date
from web.schemas import TEXT
from web.serializers import GameKey, Id, read
from web.spreadsheets import attachment

UP_TO_DATE = "Flickroll-Up-To-Date"


class PlaysQuery(serializers.Serializer[Any]):
    game = GameKey(required=False)
    season = Id(required=False)


class Plays(APIView):
    extension: ClassVar[str]
    query: ClassVar[list[Any]] = []

    def find(self, request: Request, pk: int) -> tuple[str, Scope]:
        """A title for the file, and whose plays it holds."""
        raise NotImplementedError

    def get(self, request: Request, pk: int) -> StreamingHttpResponse:
        title, scope = self.find(request, pk)
        up_to_date, names = plays_are_up_to_date(scope), names_in(scope.club)
        header = header_of([get_game(scope.game)] if scope.game else list(all_games().values()))
        own = {"player": [scope.player]} if scope.player else {}
        content = (
            batch
            for table in play_tables(scope)
            for batch in batches(header, table, table.meeting(own), names)
        )
        return plays_download(title, self.extension, header, content, up_to_date=up_to_date)


class SeasonPlays(Plays):
    """One row for each play in the season's matches that count."""

    def find(self, request: Request, pk: int) -> tuple[str, Scope]:
        season = visible_season(request.user, pk)
        return season.name, Scope(club=season.league.club_id, game=season.league.game, season=pk)


class MatchPlays(Plays):
    """One row for each play that stands in the match, whether or not its result counts."""

    def find(self, request: Request, pk: int) -> tuple[str, Scope]:
        match = get_visible(Match.objects.select_related("home", "away"), request.user, pk)
        return str(match), Scope(club=match.club_id, game=match.game, match=pk)


class PlayerPlays(Plays):
    """One row for each of the player's own plays, in matches that count."""

    query = [PlaysQuery]

    def find(self, request: Request, pk: int) -> tuple[str, Scope]:
        player = get_visible(Player.objects.all(), request.user, pk)
        player = player.merged_into or player
        return player.name, _narrowed(request, player.club_id, player.id)


class ClubPlays(Plays):
    """One row for each play in the club's matches that count."""

    query = [PlaysQuery]

    def find(self, request: Request, pk: int) -> tuple[str, Scope]:
        return visible_club(request.user, pk).name, _narrowed(request, pk)


def plays_download(
    title: str, extension: str, header: Header, content: Iterable[Batch], *, up_to_date: bool
) -> StreamingHttpResponse:
    """A response that reads `content` as it is sent."""
    content_type, write = FORMATS[extension]
    headers = attachment(f"{title} plays", extension) | {UP_TO_DATE: str(up_to_date).lower()}
    return StreamingHttpResponse(write(header, content), content_type, headers=headers)


def as_file(plays: type[Plays], extension: str) -> Any:
    """The view of one format, described to the OpenAPI as a download."""
    view: Any = type(plays.__name__, (plays,), {"extension": extension, "__doc__": plays.__doc__})
    owed = "`false` while a worker still owes one of these matches something."
    media_type = FORMATS[extension].content_type.partition(";")[0]
    download = extend_schema(
        operation_id=f"{plays.__name__}_{extension}",
        parameters=[
            *plays.query,
            OpenApiParameter(UP_TO_DATE, str, "header", description=owed, response=[200]),
        ],
        responses={(200, media_type): OpenApiTypes.BINARY if extension == "parquet" else TEXT},
    )
    return extend_schema_view(get=download)(view).as_view()


def _narrowed(request: Request, club: int, player: int | None = None) -> Scope:
    query = read(PlaysQuery, request.query_params)
    game = get_game(query["game"]).key if "game" in query else None
    if "season" in query:
        of_season = visible_season(request.user, query["season"]).league.game
        game = game or of_season
    return Scope(club=club, game=game, season=query.get("season"), player=player)
