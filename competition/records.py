"""Results, and how they add up to each player's record under a table's rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from competition.criteria import PRESETS, Criterion, Points, Record, tiebreaks_for


@dataclass(frozen=True, slots=True)
class TableRules:
    """Each score is the winner's and then the loser's."""

    points: Points = field(default_factory=Points)
    tiebreaks: tuple[str, ...] = ()
    margin_cap: int | None = None
    points_per_game: bool = False
    forfeit_score: tuple[int, int] = (3, 0)
    # A win by the cap or more counts as the cap to nil.
    cap_to_nil: bool = False
    # Whoever a head-to-head mini-table leaves level gets a fresh one.
    head_to_head_again: bool = False
    bye_score: tuple[int, int] | None = None
    # For teams: how many games make a match, and the goals awarded with a forfeited match.
    team_games: int | None = None
    forfeit_goals: int = 0

    @classmethod
    def from_preset(cls, key: str, **options: Any) -> "TableRules":
        return cls(PRESETS[key].points, PRESETS[key].tiebreaks, **options)

    @property
    def tiebreak_criteria(self) -> list[Criterion]:
        return [tiebreaks_for(self.team_games)[key] for key in self.tiebreaks]

    def capped(self, high: int, low: int) -> tuple[int, int]:
        if self.margin_cap is None or high - low < self.margin_cap:
            return high, low
        return (self.margin_cap, 0) if self.cap_to_nil else (low + self.margin_cap, low)


class Result(NamedTuple):
    """A finished match. `forfeit` is who gave it up ("home", "away" or "both"), if anyone.

    `shootout` is the side that won one. In a team match the points are games won, with `goals`.
    """

    home: int
    away: int
    home_points: int = 0
    away_points: int = 0
    forfeit: str | None = None
    shootout: str | None = None
    goals: tuple[int, int] = (0, 0)


class Bye(NamedTuple):
    """A round without an opponent, worth a "win", a "draw" or a "loss"."""

    player: int
    round: int
    worth: str = "win"


def add_up(
    players: Sequence[int], results: Iterable[Result], rules: TableRules, byes: Iterable[Bye] = ()
) -> dict[int, Record]:
    """Each player's record. A result that involves anyone else is passed over."""
    records, worth = {player: Record() for player in players}, rules.points
    for home, away, home_points, away_points, forfeit, shootout, goals in results:
        if home not in records or away not in records:
            continue
        if forfeit == "both":
            _lose(records[home], worth)
            _lose(records[away], worth)
            continue
        if forfeit == "home" or (forfeit is None and away_points > home_points):
            ahead, behind, high, low = records[away], records[home], away_points, home_points
        else:
            ahead, behind, high, low = records[home], records[away], home_points, away_points
        if forfeit or high > low:
            _win(ahead, worth)
            _lose(behind, worth)
        else:
            _draw(ahead, worth, shootout == "home" if shootout else None)
            _draw(behind, worth, shootout == "away" if shootout else None)
        high, low = rules.capped(*(rules.forfeit_score if forfeit else (high, low)))
        ahead.scored += high
        ahead.conceded += low
        behind.scored += low
        behind.conceded += high
        if rules.team_games:
            own = goals if ahead is records[home] else goals[::-1]
            _add_goals(ahead, behind, (rules.forfeit_goals, 0) if forfeit else own)
    for bye in byes:
        if record := records.get(bye.player):
            {"win": _win, "draw": _draw, "loss": _lose}[bye.worth](record, worth)
            if bye.worth == "win" and rules.bye_score:
                record.scored += rules.bye_score[0]
                record.conceded += rules.bye_score[1]
    return records


def _add_goals(one: Record, other: Record, goals: tuple[int, int]) -> None:
    one.goals_for += goals[0]
    one.goals_against += goals[1]
    other.goals_for += goals[1]
    other.goals_against += goals[0]


def _win(record: Record, worth: Points) -> None:
    record.won += 1
    record.points += worth.win


def _draw(record: Record, worth: Points, won_shootout: bool | None = None) -> None:
    record.drawn += 1
    record.points += worth.for_draw(won_shootout)


def _lose(record: Record, worth: Points) -> None:
    record.lost += 1
    record.points += worth.loss
