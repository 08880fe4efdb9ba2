"""What the games of a team match add up to."""

from collections.abc import Iterable
from typing import NamedTuple

from basics.sides import Pair

SMALLEST_SQUAD, LARGEST_SQUAD = 3, 8
USUAL_GAMES = 4


class GameResult(NamedTuple):
    """A game that is over. `forfeit` is who gave it up or had no player: a side, or "both"."""

    home: int = 0
    away: int = 0
    forfeit: str | None = None


class TeamTotals(NamedTuple):
    won: Pair[int]
    goals: Pair[int]


def add_up_games(games: Iterable[GameResult], forfeit_score: int) -> TeamTotals:
    """A drawn game is won by nobody. A forfeited one is won by `forfeit_score` to nil."""
    home_won = away_won = home_goals = away_goals = 0
    for home, away, forfeit in games:
        if forfeit:
            home, away = int(forfeit == "away"), int(forfeit == "home")
        worth = forfeit_score if forfeit else 1
        home_won, away_won = home_won + (home > away), away_won + (away > home)
        home_goals, away_goals = home_goals + home * worth, away_goals + away * worth
    return TeamTotals(Pair(home_won, away_won), Pair(home_goals, away_goals))


def missing_side(home: int | None, away: int | None) -> str | None:
    """Who forfeits a game for want of a player, given each side's."""
    if home and away:
        return None
    return "away" if home else "home" if away else "both"
