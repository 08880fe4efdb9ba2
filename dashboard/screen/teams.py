"""A team match on the big screen: its score, with a line for each of its games."""

from dash import html

from dashboard.page import Node
from dashboard.panels import teams
from dashboard.parts import element
from dashboard.screen.slides import Block, fitted
from stats.queries.teams import Scoreboard, TeamGame

# `.team-game` in screen.css.
_LINES_A_GAME = 0.8


def with_games(tile: Block, board: Scoreboard) -> Block:
    """The match's own tile, and its games beneath."""
    content = html.Div([tile.content, *map(_game, board.games)], className="team-tile")
    return Block(content, tile.lines + _LINES_A_GAME * len(board.games))


def _game(game: TeamGame) -> Node:
    score = element("B", teams.game_score(game), className="points")
    parts = [
        fitted(teams.name_of(game.home)),
        element("Span", [score, teams.clock_of(game)], className="team-game-score"),
        fitted(teams.name_of(game.away)),
    ]
    return element("Div", parts, className=f"team-game {game.status}")
