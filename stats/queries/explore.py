"""Putting a view in Explore to a club's plays."""

from msgspec.structs import replace

from clubs.models import Player
from games.game import AnyGame
from leagues.models import Season
from stats.plays.explorer import Explorer
from stats.plays.view import View
from stats.queries.names import names_in
from stats.queries.plays import Scope, play_table, plays_are_up_to_date


def explore(club_id: int, game: AnyGame, view: View) -> Explorer:
    """The view, over the same plays as the club's export. A merged player's id follows them."""
    scope = Scope(club=club_id, game=game.key)
    up_to_date = plays_are_up_to_date(scope)
    merged = Player.objects.filter(club=club_id).exclude(merged_into=None)
    kept: dict[object, int] = dict(merged.values_list("id", "merged_into"))
    people = {
        key: tuple(dict.fromkeys(kept.get(pk, pk) for pk in view.filters[key]))
        for key in ("player", "opponent")
        if key in view.filters
    }
    view = replace(view, filters={**view.filters, **people})
    table, seasons = play_table(scope, game), season_labels(club_id, game)
    return Explorer(table, view, names_in(club_id), seasons, up_to_date=up_to_date)


def season_labels(club_id: int, game: AnyGame) -> dict[int, str]:
    """The club's seasons of a game, the newest first, with their league if there are several."""
    seasons = Season.objects.filter(league__club=club_id, league__game=game.key).order_by("-id")
    rows = seasons.values_list("id", "league__name", "name")
    several = len({league for _, league, _ in rows}) > 1
    return {pk: f"{league}, {name}" if several else name for pk, league, name in rows}
