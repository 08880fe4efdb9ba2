"""A season's matches as a table that imports again."""

from typing import Any

from django.db.models import QuerySet
from msgspec import to_builtins

from games.registry import get_game
from imports.scores import units_of
from leagues.fixture_status import status_of, written_score
from leagues.models import Fixture, Season
from leagues.ordering import order_of_play
from leagues.standings import load_standings

_HEADER = (
    *("date", "time", "round", "stage", "home", "away"),
    *("home_score", "away_score", "status", "shootout"),
)
_TABLE = ("position", "name", "played", "won", "drawn", "lost", "for", "against", "points")


def results_sheet(season: Season) -> list[list[Any]]:
    """Only a result that counts has its score, so the rows give the table before any rulings."""
    zone = season.league.club.zone
    fixtures = season.fixtures.select_related("match__home", "match__away")
    # A footy score stays text, where 82 points cannot be taken for 82.0.
    whole_numbers = not units_of(get_game(season.league.game))
    rows: list[list[Any]] = [list(_HEADER)]
    for fixture in _in_order(season, fixtures):
        match, status = fixture.match, status_of(fixture)
        when = match.played if match.status == "finished" else fixture.starts
        scores = written_score(fixture) or (None, None)
        shootout = status == "played" and match.shootout
        finals = fixture.stage == Fixture.Stage.FINALS
        rows.append(
            [
                when and when.day(zone),
                f"{when.clock(zone):%H:%M}" if when and when.timed else None,
                fixture.label if finals else fixture.round,
                "finals" if finals else "league",
                match.home.name,
                match.away.name,
                *(int(score) if score and whole_numbers else score for score in scores),
                status,
                # With a dash, a spreadsheet would take 4-3 for a date.
                f"{shootout['home']} to {shootout['away']}" if shootout else None,
            ]
        )
    return rows


def _in_order(season: Season, fixtures: QuerySet[Fixture]) -> list[Fixture]:
    """Results that no draw put in their place go by when they were played; the rest as drawn."""
    undrawn = fixtures.filter(match__status="finished", state__in=Fixture.ACTIVE, tie="")
    if season.legs:
        undrawn = undrawn.filter(round=None)
    played = list(undrawn.order_by(*order_of_play("match__")))
    others = list(fixtures.exclude(pk__in=undrawn.values("pk")))
    listed = others + played if season.legs else played + others
    return sorted(listed, key=lambda fixture: fixture.stage == Fixture.Stage.FINALS)


def table_sheet(season: Season) -> list[list[Any]]:
    standings = load_standings(season)
    named = (
        to_builtins(row.line()) | {"name": standings.entries[row.player].player.name}
        for row in standings.table()
    )
    return [list(_TABLE), *([row[column] for column in _TABLE] for row in named)]


def adjustments_sheet(season: Season) -> list[list[Any]]:
    rows = season.adjustments.values_list("player__name", "points", "reason")
    return [["name", "adjustment", "reason"], *map(list, rows)]
