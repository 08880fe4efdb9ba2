"""A season's table, and its forecast."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import to_builtins
from msgspec.structs import asdict

from competition.records import Result
from leagues.models import Season
from leagues.stages.outcome import finals_of
from leagues.standings import load_standings
from stats.careers import FORM_LENGTH, outcome
from stats.models import SeasonStats
from stats.projections import NOTHING, Projected
from stats.values.career import Outcome
from stats.values.season import Forecast, SeasonProjection, Table, TableRow


def project(season_id: int) -> Projected:
    return _column(season_id, "table", _table)


def project_forecast(season_id: int) -> Projected:
    return _column(season_id, "forecast", _forecast)


def save_column(season: Season, column: str, value: SeasonProjection) -> bool:
    """Store `value` in a column of `SeasonStats`. False if the season is gone."""
    if not Season.objects.filter(pk=season.pk).exists():
        return False
    columns = {column: to_builtins(value), f"{column}_version": SeasonStats.VERSIONS[column]}
    if not SeasonStats.objects.filter(season=season).update(**columns):
        SeasonStats.objects.create(season=season, **columns)
    return True


def _column(
    season_id: int, column: str, compute: Callable[[Season], SeasonProjection]
) -> Projected:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        return NOTHING
    value = compute(season)
    return Projected(lambda: save_column(season, column, value))


def _table(season: Season) -> Table:
    standings = load_standings(season)
    form = defaultdict(list)
    for result in standings.results:
        home, away = _outcomes(result)
        form[result.home].append(home)
        form[result.away].append(away)
    rows = [
        TableRow(
            **asdict(row.line()),
            team_name=standings.entries[row.player].team_name,
            withdrawn=bool(standings.entries[row.player].withdrawn),
            form=form[row.player][-FORM_LENGTH:],
            group=row.group,
            buchholz=row.record.buchholz,
            buchholz_cut_1=row.record.buchholz_cut_1,
        )
        for row in standings.table()
    ]
    return Table(matches=len(standings.played), rows=rows)


def _outcomes(result: Result) -> tuple[Outcome, Outcome]:
    if result.forfeit:
        return "W" if result.forfeit == "away" else "L", "W" if result.forfeit == "home" else "L"
    points = result.home_points, result.away_points
    return outcome(*points), outcome(*points[::-1])


def _forecast(season: Season) -> Forecast:
    # Imported here so that commands and web processes do not load NumPy.
    from stats.forecast import SeasonSoFar, forecast

    now = load_standings(season)
    return forecast(
        SeasonSoFar(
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
