"""Each statistic's sheets, with the columns that head one when it has no rows."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import fields

from games.registry import all_games
from stats.values import career, match, season, totals

Columns = Mapping[str, Sequence[str]]


def _of(row: type[Struct], *without: str) -> list[str]:
    always = (each for each in fields(row) if each.default is not UNSET)
    return [each.encode_name for each in always if each.name not in without]


def _of_tallies(*who: str) -> dict[str, Sequence[str]]:
    cells, figures = ("section", "cell", "value"), ("figure", "value")
    return {"box": who, "cells": (*who, *cells), "insights": (*who, *figures)}


_TOTALS = _of_tallies("player", "name", "matches")
_LEADERS = ("counter", *_of(totals.Leader))

TABLE: Columns = {"rows": _of(season.TableRow)}
FORECAST: Columns = {"rows": _of(season.ForecastRow, "positions")}
GUIDE: Columns = {"rows": ("figure",)}
SEASON: Columns = {
    "positions": ("player", "name"),
    "leaders": _LEADERS,
    "luck-table": _of(season.LuckRow),
    **_TOTALS,
}
MATCH: Columns = {
    **_of_tallies("side", "name"),
    "worm": _of(match.WormPoint),
    "analysis": ("figure", "value"),
    **{name: row for game in all_games().values() for name, row in game.analysis_sheets.items()},
}
MOMENTS: Columns = {"commentary": ("step", "seq", "period", "t", "type", "text")}
PLAYER: Columns = {
    "career": [f"record.{name}" for name in _of(career.Results)],
    "history": _of(career.Appearance),
    "head-to-head": _of(career.HeadToHead),
    "honours": _of(career.Honour),
    **_TOTALS,
}
CLUB: Columns = {
    "ratings": _of(career.RatedPlayer),
    "records": ("record", *_of(career.MatchRecord)),
    "leaders": _LEADERS,
    **_TOTALS,
}
