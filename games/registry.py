"""The games that this installation knows: each folder here, by the `GAME` in its `game.py`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from basics.refusal import Unreadable
from games.game import AnyGame
from games.team_match import TEAM_MATCH

_games: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    """Add a game that has no folder here."""
    all_games()[game.key] = game


def all_games() -> dict[str, AnyGame]:
    """Return every game by its key, importing them on first use."""
    if not _games:
        keys = sorted(path.parent.name for path in Path(__file__).parent.glob("*/game.py"))
        _games.update({key: import_module(f"games.{key}.game").GAME for key in keys})
    return _games


def get_game(key: Any) -> AnyGame:
    """Return the game with this key. Raises `Unreadable`."""
    games = all_games()
    if not isinstance(key, str) or key not in games:
        raise Unreadable(f"`game` must be one of: {', '.join(games)}.", seq=0)
    return games[key]


def rulebook_of(key: str) -> AnyGame:
    """Return the rules of a stored match: its game's, or those of a team match."""
    return TEAM_MATCH if key == TEAM_MATCH.key else get_game(key)
