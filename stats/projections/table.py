"""A season's table, and its forecast."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from competition.ranking import Result
from leagues.brackets.ties import finals_of
from leagues.models import Season
from leagues.standings import load_standings
from stats.careers import FORM_LENGTH, outcome
from stats.models import SeasonStats
from stats.projections import NOTHING, Projected


def project(season_id: int) -> Projected:
    return _column(season_id, "table", _table)


def project_forecast(season_id: int) -> Projected:
    return _column(season_id, "forecast", _forecast)


def save_column(season: Season, column: str, value: dict[str, Any]) -> bool:
    """False if the season has been deleted meanwhile."""
    if not Season.objects.filter(pk=season.pk).exists():
        return False
    if not SeasonStats.objects.filter(season=season).update(**{column: value}):
        SeasonStats.objects.create(season=season, **{column: value})
    return True


def _column(season_id: int, column: str, compute: Callable[[Season], dict[str, Any]]) -> Projected:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        return NOTHING
    value = compute(season)
    return Projected(lambda: save_column(season, column, value))


def _table(season: Season) -> dict[str, Any]:
    standings = load_standings(season)
    form = defaultdict(list)
    for result in standings.results:
        home, away = _outcomes(result)
        form[result.home].append(home)
        form[result.away].append(away)
    rows = [
        row.as_json()
        | {
            "team_name": standings.entries[row.player].team_name,
            "withdrawn": bool(standings.entries[row.player].withdrawn),
            "form": form[row.player][-FORM_LENGTH:],
        }
        for row in standings.table()
    ]
    return {"matches": len(standings.played), "rows": rows}


def _outcomes(result: Result) -> tuple[str, str]:
    if result.forfeit:
        return "W" if result.forfeit == "away" else "L", "W" if result.forfeit == "home" else "L"
    points = result.home_points, result.away_points
    return outcome(*points), outcome(*points[::-1])


def _forecast(season: Season) -> dict[str, Any]:
    # Imported here so that commands and web processes do not load NumPy.
    from stats.forecast import Outlook, forecast

    now = load_standings(season)
    return forecast(
        Outlook(
            now.entrants,
            now.results,
            now.remaining,
            now.rules,
            now.adjustments,
            now.deciders,
            now.withdrawn,
            finals_of(season),
        )
    )
