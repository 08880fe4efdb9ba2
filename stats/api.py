"""Statistics in the API. Each route has sheets that download as CSV."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from django.http import Http404, HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from msgspec import Struct, to_builtins
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.explain import suggest
from basics.sides import Pair
from clubs.access import get_visible, visible_club
from clubs.models import Player
from games.game import AnyGame
from games.registry import all_games, get_game
from leagues.access import visible_season
from matches.models import Match
from matches.replays import replay_of
from matches.services import full_rules
from stats import sheet_columns, sheets
from stats.openapi import schema_of
from stats.queries import clubs, matches, tables
from stats.queries.players import careers_of, rating_history
from stats.queries.totals import totals, totals_by_player
from stats.sheets import Sheets
from stats.values import match as match_values
from stats.values import season as season_values
from stats.values.answers import ClubAnswer, GameAnswer, Listing, PlayerAnswer, SeasonAnswer
from stats.values.career import Appearance
from stats.values.totals import PlayerTotals
from web.paging import Pages
from web.schemas import TEXT, list_of
from web.serializers import Id, read
from web.spreadsheets import csv_download


class GameQuery(serializers.Serializer[Any]):
    game = serializers.CharField(required=False, help_text="By default, the first that was played.")


class PlayerQuery(GameQuery):
    season = Id(required=False, help_text="Totals for this season alone.")


class Statistic(APIView):
    """Answers with JSON, or with one of its sheets when the route names one."""

    columns: ClassVar[sheet_columns.Columns]

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        """A title for a download, the answer, and the sheets."""
        raise NotImplementedError

    def get(self, request: Request, pk: int, sheet: str | None = None) -> HttpResponse:
        title, found, available = self.find(request, pk)
        if sheet is None:
            return Response(to_builtins(found))
        if sheet not in available:
            raise Http404(f"There is no such sheet. {suggest(sheet, available)}")
        return csv_download(
            f"{title} {sheet}", sheets.as_rows(available[sheet], self.columns[sheet])
        )


@extend_schema(responses={200: schema_of(season_values.Table)})
class Table(Statistic):
    """The season's table. `up_to_date` is false while a worker still owes it something."""

    columns = sheet_columns.TABLE

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        season = visible_season(request.user, pk)
        table = tables.season_table(season)
        return f"{season.name} table", table, {"rows": table.rows}


@extend_schema(responses={200: schema_of(season_values.Forecast)})
class Forecast(Statistic):
    """Each player's chances of the title, the finals and every position."""

    columns = sheet_columns.FORECAST

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        season = visible_season(request.user, pk)
        forecast = tables.season_forecast(season)
        return f"{season.name} forecast", forecast, {"rows": forecast.rows}


@extend_schema(responses={200: schema_of(SeasonAnswer)})
class SeasonStatistics(Statistic):
    """Position by round, leaders, the luck-adjusted table, and every player's totals."""

    columns = sheet_columns.SEASON

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        season = visible_season(request.user, pk)
        summary, game = tables.season_summary(season), get_game(season.league.game)
        everybody = totals(season.league.club_id, game, season.id)
        players = totals_by_player(season.league.club_id, game, season.id)
        found = SeasonAnswer(**asdict(summary), everybody=everybody, **_by_logs(players))
        return season.name, found, sheets.season_sheets(summary) | sheets.totals_sheets(players)


@extend_schema(responses={200: schema_of(match_values.MatchStatistics)})
class MatchStatistics(Statistic):
    """The box score by period and in total, the worm, heatmaps, star usage and analysis."""

    columns = sheet_columns.MATCH

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        match = _match(request, pk)
        stats = matches.match_statistics(match)
        names = Pair(match.home.name, match.away.name)
        of_the_game = sheets.analysis_sheets(match.rulebook, stats.analysis, names)
        return str(match), stats, sheets.match_sheets(stats, names) | of_the_game


@extend_schema(responses={200: schema_of(Listing[match_values.Moment])})
class Moments(Statistic):
    """Every event as it was played, with commentary and the position that it left."""

    columns = sheet_columns.MOMENTS

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        match = _match(request, pk)
        moments = matches.match_moments(match)
        names = Pair(match.home.name, match.away.name)
        rows = sheets.commentary_rows(moments, replay_of(match), names)
        return str(match), Listing(moments), {"commentary": rows}


@extend_schema(parameters=[PlayerQuery], responses={200: schema_of(PlayerAnswer)})
class PlayerStatistics(Statistic):
    """A player's career in one game, and their totals for all time or for one season."""

    columns = sheet_columns.PLAYER

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        player = _player(request, pk)
        query = read(PlayerQuery, request.query_params)
        season = visible_season(request.user, query["season"]) if "season" in query else None
        up_to_date = clubs.club_is_up_to_date(player.club_id)
        careers = careers_of(player)
        game = get_game(season.league.game) if season else _game(query.get("game"), careers)
        career = careers.get(game.key)
        own = totals(player.club_id, game, season.id if season else None, player.id)
        found = PlayerAnswer(up_to_date, player.id, player.name, game.key, career, own)
        named = PlayerTotals(**asdict(own), player=player.id, name=player.name)
        of_career = sheets.career_sheets(career, partial(rating_history, player, game.key))
        return player.name, found, of_career | sheets.totals_sheets([named])


class RatingHistory(GenericAPIView[Any]):
    pagination_class = Pages

    @extend_schema(
        parameters=[GameQuery, *(OpenApiParameter(name, int) for name in ("limit", "offset"))],
        responses={200: Pages().get_paginated_response_schema(list_of(schema_of(Appearance)))},
    )
    def get(self, request: Request, pk: int) -> Response:
        """A player's rating after every match in one game, oldest first."""
        player = _player(request, pk)
        game = _game(read(GameQuery, request.query_params).get("game"), careers_of(player))
        page = self.paginate_queryset(rating_history(player, game.key))
        return self.get_paginated_response(to_builtins(page))


@extend_schema(parameters=[GameQuery], responses={200: schema_of(ClubAnswer)})
class ClubStatistics(Statistic):
    """A club's ratings, records, leaders and all-time totals in one game."""

    columns = sheet_columns.CLUB

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        club = visible_club(request.user, pk)
        up_to_date = clubs.club_is_up_to_date(club.id)
        query = read(GameQuery, request.query_params)
        game = _game(query.get("game"), clubs.games_played(club.id))
        summary, players = clubs.club_summary(club.id, game.key), totals_by_player(club.id, game)
        found = ClubAnswer(
            **asdict(summary),
            up_to_date=up_to_date,
            game=game.key,
            everybody=totals(club.id, game),
            **_by_logs(players),
        )
        return club.name, found, sheets.club_sheets(summary) | sheets.totals_sheets(players)


@extend_schema(responses={200: schema_of(season_values.SeasonGuide)})
class Guide(Statistic):
    """Best play under the season's rules, for a game that can work it out."""

    columns = sheet_columns.GUIDE

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        season = visible_season(request.user, pk)
        found = tables.season_guide(season)
        rows = get_game(season.league.game).guide_rows(found.guide) if found.guide else []
        return f"{season.name} guide", found, {"rows": rows}


class Games(APIView):
    @extend_schema(responses={200: schema_of(Listing[GameAnswer])})
    def get(self, request: Request) -> Response:
        """The games, each with its default rules and what its box score's counters mean."""
        games = [
            GameAnswer(
                game=key,
                name=game.name,
                rules=full_rules(key, None),
                counters=list(game.counters),
            )
            for key, game in all_games().items()
        ]
        return Response(to_builtins(Listing(games)))


def as_csv(statistic: type[Statistic]) -> Any:
    """The same view, described to the OpenAPI as a download."""
    view: Any = type(f"{statistic.__name__}Sheet", (statistic,), {})
    download = extend_schema(
        operation_id=f"{statistic.__name__}_csv",
        description="One sheet of this statistic, as CSV. An empty cell was not recorded.",
        parameters=[
            OpenApiParameter("sheet", str, OpenApiParameter.PATH, enum=list(statistic.columns))
        ],
        responses={(200, "text/csv"): TEXT},
    )
    return extend_schema_view(get=download)(view).as_view()


def _player(request: Request, pk: int) -> Player:
    player = get_visible(Player.objects.all(), request.user, pk)
    return player.merged_into or player


def _by_logs(players: list[PlayerTotals]) -> dict[str, Any]:
    """A program may count on each of `players` having a logged match, and so a tally."""
    return {
        "players": [each for each in players if each.matches],
        "players_without_logs": [each for each in players if not each.matches],
    }


def _match(request: Request, pk: int) -> Match:
    return get_visible(Match.objects.select_related("home", "away"), request.user, pk)


def _game(asked: str | None, played: Iterable[str]) -> AnyGame:
    return get_game(asked or next(iter([*played, *all_games()])))
