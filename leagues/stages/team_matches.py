"""Keeps team matches in step with their games, and games with their team match.

A team match is a match between two teams, so every format draws and ranks it like any other. Its
score is only ever written here. For use inside a write.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from basics.sides import SIDES, Pair
from competition.teams import GameResult, TeamTotals, add_up_games, missing_side
from games.events import Event, Note, PeriodStart, Result, ShootoutTaken, Undo
from games.team_match import GamesSoFar, TeamScore
from leagues.fixtures import State, revise_all
from leagues.models import Entry, Fixture, FixtureQuerySet, Pick, Season
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import record

GAMES = Recorder("games", organiser=True)


class Board(NamedTuple):
    """One game's place in a team match. It has no `game` if either side has no player."""

    number: int
    picks: Pair[Pick]
    game: Fixture | None

    @property
    def result(self) -> GameResult | None:
        """`None` until it is over, and confirmed where that is needed."""
        if self.game is None:
            home, away = self.picks.home.player_id, self.picks.away.player_id
            return GameResult(forfeit=missing_side(home, away))
        match = self.game.match
        if match.status != "finished" or not self.game.confirmed:
            return None
        if match.forfeit or match.score is None:
            return GameResult(forfeit=match.forfeit)
        return GameResult(match.score["home"]["points"], match.score["away"]["points"])


def boards_of(picks: Sequence[Pick], games: Sequence[Fixture]) -> list[Board]:
    """One team match's, in order. There are none until both line-ups are named."""
    home, away = ({p.board: p for p in picks if p.side == side} for side in SIDES)
    by_board = {game.match.board: game for game in games}
    both = sorted(home.keys() & away.keys())
    return [Board(n, Pair(home[n], away[n]), by_board.get(n)) for n in both]


def picks_and_games(wholes: FixtureQuerySet) -> dict[int, tuple[list[Pick], list[Fixture]]]:
    """Those of each of these team matches, by its id. Both are empty for any other id."""
    found: dict[int, tuple[list[Pick], list[Fixture]]] = defaultdict(lambda: ([], []))
    ids = wholes.order_by().values("match")
    for pick in Pick.objects.filter(match__in=ids).select_related("player", "substitute"):
        found[pick.match_id][0].append(pick)
    for game in Fixture.objects.filter(match__part_of__in=ids).select_related("match"):
        found[game.match.part_of_id or 0][1].append(game)
    return found


def follow_games(season: Season, only: Collection[int] | None) -> None:
    """Give team matches the score that their games add up to, unless a team has forfeited.

    `only` has their ids, or is `None` for all of the season's.
    """
    wholes = _team_matches(season, only).filter(match__forfeit=None)
    parts = picks_and_games(wholes)
    for whole in wholes.select_related("match"):
        if whole.match_id in parts:
            _follow(whole, boards_of(*parts[whole.match_id]), season.forfeit_score)


def carry_to_games(season: Season, only: Collection[int] | None) -> None:
    """Give the games of team matches their round, date and state."""
    games = Fixture.objects.filter(match__part_of__in=_team_matches(season, only).values("match"))
    revisions = []
    for game in games.select_related("match__part_of__fixture__settled_by"):
        assert game.match.part_of
        whole = game.match.part_of.fixture
        state = _state_of(game.match, whole)
        revisions.append((game, {"round": whole.round, "starts": whole.starts, "state": state}))
    revise_all(revisions, reason="With its team match.")


def _team_matches(season: Season, only: Collection[int] | None) -> FixtureQuerySet:
    wholes = Fixture.objects.filter(season=season).whole()
    return wholes if only is None else wholes.filter(match__in=list(only))


def _state_of(game: Match, whole: Fixture) -> str:
    """A game that has been played goes on counting for its two players, unless it is all void.

    So is one of an unfinished match, if a team has left and had its results wiped.
    """
    if whole.state == State.VOID:
        return State.VOID
    if game.status == "finished":
        is_wiped = whole.settled_by and whole.settled_by.withdrawn == Entry.Withdrawal.WIPE
        return State.VOID if is_wiped and not whole.is_active else State.PLANNED
    return State.CANCELLED if whole.match.forfeit else whole.state


def _follow(fixture: Fixture, boards: Sequence[Board], forfeit_score: int) -> None:
    match, games = fixture.match, [board.game.match for board in boards if board.game]
    results = [board.result for board in boards]
    totals = add_up_games(filter(None, results), forfeit_score)
    played = min((game.played for game in games if game.played), key=lambda w: w.at, default=None)
    events: list[Event]
    if not fixture.is_active:
        events, played = [], None
    elif boards and all(results):
        events = _to_finish(fixture, totals)
    elif any(game.status != "scheduled" for game in games):
        events = _to_be_live(match, totals)
    else:
        events = [Undo(back_to=0)] if match.status != "scheduled" else []
    if not events and played and played != match.played:
        events = [Note(text="It has the date of its first game.")]
    # A match with no events may be deleted, and that would take its games with it.
    if not (events or match.version) and any(game.version for game in games):
        events = [Note(text="One of its games has its first event.")]
    if events:
        record(match, GAMES, events, played=played)


def _to_finish(fixture: Fixture, totals: TeamTotals) -> list[Event]:
    match = fixture.match
    if match.status == "finished" and _totals_held(match) == totals:
        return []
    home, away = (TeamScore(points=totals.won[s], goals=totals.goals[s]) for s in SIDES)
    events: list[Event] = [Result(score=Pair(home, away))]
    if match.shootout and _margins(_totals_held(match)) == _margins(totals):
        events.append(ShootoutTaken(score=Pair(**match.shootout), aggregate=bool(fixture.leg)))
    return events


def _to_be_live(match: Match, totals: TeamTotals) -> list[Event]:
    so_far = GamesSoFar(won=totals.won, goals=totals.goals)
    if match.status == "live":
        return [so_far] * (_totals_held(match) != totals)
    return [*[Undo(back_to=0)] * (match.status != "scheduled"), PeriodStart(), so_far]


def _totals_held(match: Match) -> TeamTotals:
    assert match.score
    home, away = match.score["home"], match.score["away"]
    return TeamTotals(Pair(home["points"], away["points"]), Pair(home["goals"], away["goals"]))


def _margins(totals: TeamTotals) -> list[int]:
    return [each.home - each.away for each in totals]
