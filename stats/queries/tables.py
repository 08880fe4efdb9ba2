"""A season's stored table, forecast, summary and guide. Each is empty until it is computed."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from msgspec import convert

from games.registry import get_game
from leagues.models import Fixture, Season
from stats import jobs
from stats.models import Job, SeasonStats
from stats.queries.names import Named, add_names
from stats.values.info import SeasonInfo
from stats.values.season import (
    Forecast,
    PositionsByRound,
    SeasonGuide,
    SeasonSummary,
    Table,
)
from stats.values.tournament import TableAndTournament


def season_table(season: Season | SeasonInfo) -> Table:
    found = table_and_tournament(season)
    return Table(found.matches, found.rows, up_to_date=found.up_to_date)


def table_and_tournament(season: Season | SeasonInfo) -> TableAndTournament:
    stored, up_to_date = _stored(season.id, "table", Job.Kind.SEASON)
    found = convert(stored, TableAndTournament) if stored else TableAndTournament(0, [])
    found.up_to_date = up_to_date
    add_names(_named_in(found), season.league.club_id)
    return found


def tables_of(seasons: Iterable[SeasonInfo], club_id: int) -> dict[int, TableAndTournament]:
    """Many seasons' tables, by the season's id, in two queries."""
    found = {season.id: TableAndTournament(0, []) for season in seasons}
    stored = SeasonStats.current("table").filter(season__in=found).values_list("season", "table")
    found |= {season: convert(table, TableAndTournament) for season, table in stored if table}
    add_names((row for table in found.values() for row in _named_in(table)), club_id)
    return found


def season_forecast(season: Season | SeasonInfo) -> Forecast:
    stored, up_to_date = _stored(season.id, "forecast", Job.Kind.FORECAST)
    found = convert(stored, Forecast) if stored else Forecast(0, 0, 0, [])
    found.up_to_date = up_to_date
    add_names(found.rows, season.league.club_id)
    return found


def season_summary(season: Season | SeasonInfo) -> SeasonSummary:
    stored, up_to_date = _stored(season.id, "summary", Job.Kind.SEASON)
    # The season's job queues the club's, which measures its insights against the club's play.
    revising = jobs.pending().filter(kind=Job.Kind.CLUB, key=season.league.club_id)
    up_to_date = up_to_date and not revising.exists()
    empty = SeasonSummary(0, PositionsByRound([], []), {}, None)
    found = convert(stored, SeasonSummary) if stored else empty
    found.up_to_date = up_to_date
    named: list[Named] = [*found.positions.rows]
    named += (leader for leaders in found.leaders.values() for leader in leaders)
    named += found.luck_table.rows if found.luck_table else ()
    add_names(named, season.league.club_id)
    return found


def season_guide(season: Season | SeasonInfo) -> SeasonGuide:
    stored, up_to_date = _stored(season.id, "summary__guide", Job.Kind.SEASON)
    found = convert(stored or {}, SeasonGuide)
    found.up_to_date = up_to_date
    if found.guide:
        # Only the game knows its guide's fields.
        found.guide = convert(stored["guide"], get_game(season.league.game).guide_type)
    return found


def _stored(season_id: int, path: str, last_job: Job.Kind) -> tuple[Any, bool]:
    """The JSON in a column, or at a path into one, and whether it is up to date."""
    own = Q(kind__in=(Job.Kind.TABLE, last_job), key=season_id)
    matches = Fixture.objects.filter(season=season_id).exclude(match__status="live").values("match")
    # Asked before the rows are read: the other way round, old rows could pass for new.
    owed = jobs.pending().filter(own | Q(kind=Job.Kind.MATCH, key__in=matches)).exists()
    current = SeasonStats.current(path.partition("__")[0]).filter(season=season_id)
    stored = current.values_list(path, flat=True).first()
    return stored, stored is not None and not owed


def _named_in(table: TableAndTournament) -> Iterator[Named]:
    yield from table.rows
    if tournament := table.tournament:
        yield from tournament.runs
        yield from tournament.winners
        for stage in tournament.stages:
            yield from (row for group in stage.groups for row in group.rows)
            yield from (side for tie in stage.ties for side in (tie.home, tie.away))
