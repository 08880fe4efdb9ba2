"""The OpenAPI's schemas for statistics, generated from their structs."""

from typing import Any

from games.registry import all_games
from games.stat_types import Analysis, Guide, Insights
from web import struct_schemas
from web.schemas import Schema


def schema_of(answer: Any) -> Schema:
    """The JSON Schema of a struct that may hold the games' own structs."""
    games = all_games().values()
    of_games: dict[type, list[type]] = {
        Analysis: [game.analysis_type for game in games],
        Insights: [game.insights_type for game in games],
        Guide: [game.guide_type for game in games],
    }
    return struct_schemas.schema_of(answer, of_games)
