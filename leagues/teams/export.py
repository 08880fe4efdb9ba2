"""A team season's matches as a table. It is for reading: no import takes it."""

from typing import Any

from basics.sides import SIDES
from leagues.fixture_status import status_of
from leagues.models import Season
from leagues.stages.wording import match_title
from leagues.teams.scoreboard import TeamGame, scoreboards

HEADER = (
    *("date", "time", "part of season", "home team", "away team"),
    *("home games", "away games", "home goals", "away goals", "status", "shoot-out"),
    *("game", "home player", "away player", "home player's score", "away player's score"),
    *("game status", "home substitute", "away substitute"),
)


def team_results_sheet(season: Season) -> list[list[Any]]:
    """A row for each game, after its team match's figures. A match with no games has one row."""
    zone = season.league.club.zone
    fixtures = season.fixtures.whole().in_order().prefetch_related("season__stages")
    boards = {each.match: each for each in scoreboards([f.match_id for f in fixtures])}
    rows: list[list[Any]] = [list(HEADER)]
    for fixture in fixtures:
        match, board, status = fixture.match, boards[fixture.match_id], status_of(fixture)
        when = match.played if match.status == "finished" else fixture.starts
        home, away = board.home, board.away
        counts = match.status == "finished" and fixture.is_active
        whole = [
            when and when.day(zone),
            f"{when.clock(zone):%H:%M}" if when and when.timed else None,
            *(match_title(fixture), home.name, away.name),
            *(each if counts else None for each in (home.won, away.won, home.goals, away.goals)),
            status,
            # With a dash, a spreadsheet would take 4-3 for a date.
            f"{home.shootout} to {away.shootout}" if counts and match.shootout else None,
        ]
        blank = [None] * (len(HEADER) - len(whole))
        rows += [whole + _cells(game) for game in board.games] or [whole + blank]
    return rows


def _cells(game: TeamGame) -> list[Any]:
    sides = [getattr(game, side) for side in SIDES]
    status = {"live": "unfinished", "abandoned": "unfinished"}.get(game.status, game.status)
    if status == "finished":
        forfeit = f"{'double' if game.forfeit == 'both' else game.forfeit} forfeit"
        status = "unconfirmed" if not game.counts else forfeit if game.forfeit else "played"
    return [
        game.number,
        *(side.player and side.player.name for side in sides),
        *(side.points if status == "played" else None for side in sides),
        status,
        *(side.substitute and side.substitute.name for side in sides),
    ]
