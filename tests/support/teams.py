"""A team season to test in."""

from clubs.services import create_player
from leagues.seasons.setup import create_league, create_season
from leagues.standings import load_standings
from leagues.teams.line_ups import name_line_up
from leagues.teams.squads import enter_team
from tests.support.club import play, result
from tests.support.seasons import fixture_between


def team_season(organiser, club, names, size=5, games=4, game="hockey", **settings):
    """The season, and its teams. Each has players such as “Ash 1”, who is the captain."""
    league = create_league(organiser, club, "Team League", game)
    season = create_season(organiser, league, "2027", team_games=games, **settings)
    teams = []
    for name in names:
        ids = [create_player(organiser, club, f"{name} {n}").id for n in range(1, size + 1)]
        teams.append(enter_team(organiser, season, name, ids, ids[0]).player)
    return season, teams


def squad(season, team):
    return list(season.entries.get(player=team).squad.values_list("player", flat=True))


def line_up(organiser, match):
    """Name each squad's first players, and give the games."""
    season = match.fixture.season
    for side in ("home", "away"):
        name_line_up(
            organiser, match, side, squad(season, getattr(match, side))[: season.team_games]
        )
    return list(match.games.order_by("board"))


def play_games(organiser, match, *scores):
    for game, score in zip(line_up(organiser, match), scores, strict=False):
        play(game, result(*score))
    match.refresh_from_db()
    return match


def team_result(organiser, season, one, other, *scores):
    """`scores` have the goals of `one` first, whichever of them is at home."""
    match = fixture_between(season, one, other).match
    return play_games(organiser, match, *(s if match.home == one else s[::-1] for s in scores))


def table_of(season):
    standings = load_standings(season)
    return {standings.entries[row.player].player.name: row.line() for row in standings.table()}
