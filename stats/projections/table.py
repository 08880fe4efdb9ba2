"""A season's table, and its forecast."""

import time
from collections import defaultdict
from collections.abc import Callable

from msgspec import to_builtins
from msgspec.structs import asdict

from competition.records import Result
from competition.season import is_league
from leagues.circuits.finishes import finish_of
from leagues.models import Season
from leagues.stages.loading import Stages
from leagues.standings import standings_of
from stats.careers import FORM_LENGTH, outcome
from stats.divisions import summaries_of
from stats.models import SeasonStats
from stats.projections import NOTHING, Projected
from stats.tournament import tournament_of
from stats.values.career import Outcome
from stats.values.season import Forecast, SeasonProjection, TableRow
from stats.values.tournament import TableAndTournament

# A forecast that takes longer than this many seconds rests afterwards. An open's results come every
# few seconds, and would otherwise keep the worker from everything else.
_QUICK, _REST_PER_COST, _LONGEST_REST = 0.5, 10, 25


def project(season_id: int) -> Projected:
    return _column(season_id, "table", _table)


def project_forecast(season_id: int) -> Projected:
    began = time.thread_time()
    projected = _column(season_id, "forecast", _forecast)
    cost = time.thread_time() - began
    return projected._replace(rest=min(cost * _REST_PER_COST, _LONGEST_REST) * (cost > _QUICK))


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


def _table(season: Season) -> TableAndTournament:
    stages = Stages(season)
    standings = standings_of(stages)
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
    league = is_league([stage.rules for stage in stages.rows])
    tournament = None if league else tournament_of(stages)
    return TableAndTournament(
        len(standings.played), rows, tournament, summaries_of(stages), finish_of(stages)
    )


def _outcomes(result: Result) -> tuple[Outcome, Outcome]:
    if result.forfeit:
        return "W" if result.forfeit == "away" else "L", "W" if result.forfeit == "home" else "L"
    points = result.home_points, result.away_points
    return outcome(*points), outcome(*points[::-1])


def _forecast(season: Season) -> Forecast:
    # Imported here so that commands and web processes do not load NumPy.
    from stats.projections.forecast import forecast_of

    return forecast_of(season)
