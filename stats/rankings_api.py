"""A circuit's ranking, and a player's path through the divisions, in the API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct, to_builtins
from rest_framework import serializers
from rest_framework.request import Request

from clubs.access import get_visible
from clubs.models import Player
from leagues.circuits.ranking import Ranking
from stats.api import Statistic
from stats.queries.circuits import find_ranking
from stats.queries.clubs import club_is_up_to_date
from stats.queries.divisions import path_of
from stats.sheets import Sheets
from stats.values.divisions import Step
from web.serializers import read
from web.struct_schemas import schema_of


class RankingQuery(serializers.Serializer[Any]):
    on = serializers.DateField(required=False, help_text="As it stood on this day.")


class Path(Struct):
    """Each season in a division, earliest first."""

    seasons: list[Step]
    up_to_date: bool


@extend_schema(parameters=[RankingQuery], responses={200: schema_of(Ranking)})
class CircuitRanking(Statistic):
    """The ranking, with what each event gave each player."""

    columns = dict.fromkeys(("rows", "parts"), ("player", "name"))

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        on = read(RankingQuery, request.query_params).get("on")
        ranking, _ = find_ranking(request.user, pk, on)
        events = {
            each.season: {"event": each.name, "weight": each.weight, "percent": each.percent}
            for each in ranking.events
        }
        rows = ({k: v for k, v in to_builtins(r).items() if k != "parts"} for r in ranking.rows)
        parts = (
            {"player": row.player, "name": row.name} | events[part.season] | to_builtins(part)
            for row in ranking.rows
            for part in row.parts
        )
        return ranking.name, ranking, {"rows": rows, "parts": parts}


@extend_schema(responses={200: schema_of(Path)})
class PlayerDivisions(Statistic):
    """The player's path through the divisions."""

    columns = dict.fromkeys(["seasons"], Step.__struct_encode_fields__)

    def find(self, request: Request, pk: int) -> tuple[str, Struct, Sheets]:
        player = get_visible(Player.objects.all(), request.user, pk)
        up_to_date = club_is_up_to_date(player.club_id)
        path = Path(path_of(player.merged_into_id or pk), up_to_date)
        return f"{player.name} divisions", path, {"seasons": path.seasons}
