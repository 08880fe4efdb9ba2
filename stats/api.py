"""Statistics in the API. Each route has sheets that download as CSV."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import to_builtins
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.explain import suggest
from clubs.access import get_visible, visible_club
from clubs.models import Player
from games.registry import all_games, get_game
from leagues.access import visible_season
from leagues.models import Season
from matches.models import Match
from matches.services import full_rules
from stats import reading, schemas, sheets
from stats.reading import Json
from web.serializers import read
from web.spreadsheets import csv_download

Sheets = dict[str, Iterable[Json]]


class Statistic(APIView):
    """Answers with JSON, or with one of its sheets when the route names one."""

    sheet_names: ClassVar[tuple[str, ...]]

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        """A title for a download, the JSON, and the sheets."""
        raise NotImplementedError

    def get(self, request: Request, pk: int, sheet: str | None = None) -> HttpResponse:
        title, found, available = self.find(request, pk)
        if sheet is None:
            return Response(found)
        if sheet not in available:
            raise Http404(f"There is no such sheet. {suggest(sheet, available)}")
        return csv_download(f"{title} {sheet}", sheets.as_rows(available[sheet]))


@extend_schema(responses={200: schemas.TABLE})
class Table(Statistic):
    """The season's table. `up_to_date` is false while a worker still owes it something."""

    sheet_names = ("rows",)

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        season = visible_season(request.user, pk)
        table = reading.season_table(season)
        return f"{season.name} table", table, {"rows": table["rows"]}


@extend_schema(responses={200: schemas.FORECAST})
class Forecast(Statistic):
    """Each player's chances of the title, the finals and every position."""

    sheet_names = ("rows",)

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        season = visible_season(request.user, pk)
        forecast = reading.season_forecast(season)
        return f"{season.name} forecast", forecast, {"rows": forecast["rows"]}


@extend_schema(responses={200: schemas.SEASON})
class SeasonStatistics(Statistic):
    """Position by round, leaders, the luck-adjusted table, and every player's totals."""

    sheet_names = ("positions", "leaders", "luck-table", "box", "cells", "insights")

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        season = visible_season(request.user, pk)
        review = reading.season_review(season)
        added = _added_up(season.league.club_id, season.league.game, season)
        available = sheets.review_sheets(review) | sheets.totals_sheets(added["players"])
        return season.name, review | added, available


@extend_schema(responses={200: schemas.MATCH})
class MatchStatistics(Statistic):
    """The box score by period and in total, the worm, heatmaps, star usage and analysis."""

    sheet_names = ("box", "worm", "cells", "analysis", "insights")

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        match = _match(request, pk)
        stats = reading.match_stats(match)
        names = {"home": match.home.name, "away": match.away.name}
        return str(match), stats, sheets.match_sheets(stats, names)


@extend_schema(responses={200: schemas.MOMENTS})
class Moments(Statistic):
    """Every event as it was played, with commentary and the position that it left."""

    sheet_names = ("commentary",)

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        match = _match(request, pk)
        moments = reading.match_moments(match)
        columns = ("step", "seq", "period", "t", "type", "text", "score")
        lines = ({column: moment[column] for column in columns} for moment in moments)
        return str(match), {"results": moments, "next": None}, {"commentary": lines}


@extend_schema(parameters=[schemas.PlayerQuery], responses={200: schemas.PLAYER})
class PlayerStatistics(Statistic):
    """A player's career in one game, and their totals for all time or for one season."""

    sheet_names = ("career", "history", "head-to-head", "honours", "box", "cells", "insights")

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        player = get_visible(Player.objects.all(), request.user, pk)
        player = player.merged_into or player
        query = read(schemas.PlayerQuery, request.query_params)
        season = visible_season(request.user, query["season"]) if "season" in query else None
        up_to_date = reading.club_is_up_to_date(player.club_id)
        careers = reading.careers(player)
        game = season.league.game if season else _game(query, careers)
        who = {"player": player.id, "name": player.name}
        totals = reading.totals(player.club_id, game, season, player)
        found = {"up_to_date": up_to_date, **who, "game": game, "career": careers.get(game)}
        available = sheets.career_sheets(careers.get(game, {})) | sheets.totals_sheets(
            [who | totals]
        )
        return player.name, found | {"totals": totals}, available


@extend_schema(parameters=[schemas.GameQuery], responses={200: schemas.CLUB})
class ClubStatistics(Statistic):
    """A club's ratings, records, leaders and all-time totals in one game."""

    sheet_names = ("ratings", "records", "leaders", "box", "cells", "insights")

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        club = visible_club(request.user, pk)
        up_to_date = reading.club_is_up_to_date(club.id)
        stories = reading.club_stories(club)
        game = _game(read(schemas.GameQuery, request.query_params), stories)
        empty = {"matches": 0, "ratings": [], "records": {}, "bests": {}, "leaders": {}}
        story, added = stories.get(game, empty), _added_up(club.id, game, None)
        available = sheets.club_sheets(story) | sheets.totals_sheets(added["players"])
        return club.name, {"up_to_date": up_to_date, "game": game} | story | added, available


@extend_schema(responses={200: schemas.GUIDE})
class Guide(Statistic):
    """Best play under the season's rules, for a game that can work it out."""

    sheet_names = ("rows",)

    def find(self, request: Request, pk: int) -> tuple[str, Json, Sheets]:
        season = visible_season(request.user, pk)
        found = reading.season_guide(season)
        rows = get_game(season.league.game).guide_rows(found["guide"]) if found["guide"] else []
        return f"{season.name} guide", found, {"rows": rows}


class Games(APIView):
    @extend_schema(responses={200: schemas.GAMES})
    def get(self, request: Request) -> Response:
        """The games, each with its default rules and what its box score's counters mean."""
        games = [
            {
                "game": key,
                "name": game.name,
                "rules": full_rules(key, None),
                "counters": to_builtins(game.counters),
            }
            for key, game in all_games().items()
        ]
        return Response({"results": games, "next": None})


def as_csv(statistic: type[Statistic]) -> Any:
    """The same view, described to the OpenAPI as a download."""
    view: Any = type(f"{statistic.__name__}Sheet", (statistic,), {})
    download = schemas.sheet_of(statistic.__name__, statistic.sheet_names)
    return extend_schema_view(get=download)(view).as_view()


def _match(request: Request, pk: int) -> Match:
    return get_visible(Match.objects.select_related("home", "away"), request.user, pk)


def _game(query: Json, played: Iterable[str]) -> str:
    return get_game(query.get("game") or next(iter([*played, *all_games()]))).key


def _added_up(club_id: int, game: str, season: Season | None) -> Json:
    return {
        "everybody": reading.totals(club_id, game, season),
        "players": reading.totals_by_player(club_id, game, season),
    }
