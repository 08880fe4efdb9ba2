"""The way into Explore from the other pages."""

from urllib.parse import urlencode

from dashboard.page import Node
from dashboard.panels.headings import button
from stats.queries.plays import Scope, has_plays


def explore_button(
    club_id: int, game: str, *, season: int | None = None, player: int | None = None
) -> Node:
    """Opens Explore on a game, a season or a player. `None` where there are no plays to explore."""
    if not has_plays(Scope(club=club_id, game=game, season=season, player=player)):
        return None
    given = {"season": season, "player": player, "split": "state" if player else None}
    query = urlencode({name: value for name, value in given.items() if value})
    return button("Explore", f"/clubs/{club_id}/games/{game}/explore/{query and '?'}{query}")
