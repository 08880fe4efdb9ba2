"""A season to test in."""

from leagues.seasons.entries import enter_many
from leagues.seasons.setup import create_league, create_season
from leagues.standings import load_standings
from tests.support.club import play, result


def season_of(organiser, club, players, game="hockey", **settings):
    league = create_league(organiser, club, "Tuesday League", game)
    season = create_season(organiser, league, "2027", **settings)
    enter_many(organiser, season, players)
    return season


def fixture_between(season, one, other):
    return season.fixtures.involving(one.id).involving(other.id).first()


def beat(season, one, goals, against, other):
    """Record a hockey result in the pair's fixture, whichever of them is at home."""
    match = fixture_between(season, one, other).match
    play(match, result(goals, against) if match.home == one else result(against, goals))
    return match


def points_by_name(season):
    standings = load_standings(season)
    return {standings.entries[r.player].player.name: r.record.points for r in standings.table()}
