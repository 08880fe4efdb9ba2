"""A team match as people read it: its score, its line-ups and each of its games."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from basics.sides import OPPONENT, SIDES, Side
from basics.words import plural
from competition.teams import GameResult, TeamTotals, add_up_games
from leagues.models import Fixture, Pick
from leagues.results.shootouts import first_leg, needs_shootout
from leagues.stages.team_matches import Board, boards_of, picks_and_games
from matches.models import Match


class Named(Struct, frozen=True):
    id: int
    name: str


class TeamSide(Struct, frozen=True):
    """`won` and `goals` count the games that are over, and `as_it_stands` those in play too.

    `line_up` is null until both are `named`, except to that side's captain and to organisers.
    """

    team: int
    name: str
    won: int
    goals: int
    as_it_stands: int
    shootout: int | None
    named: bool
    line_up: list[int | None] | None


class GameSide(Struct, frozen=True):
    """No `player` is a missing one. `score` is written as the game's players write it."""

    player: Named | None
    substitute: Named | None
    points: int | None
    score: str | None


class TeamGame(Struct, frozen=True):
    """`match` is null where a side has no player. It `counts` once it is over and confirmed."""

    number: int
    match: int | None
    status: str
    counts: bool
    forfeit: str | None
    winner: str | None
    home: GameSide
    away: GameSide


class Scoreboard(Struct, frozen=True):
    """`summary` says in words how it stands. `games` is empty until both line-ups are named."""

    match: int
    season: int
    state: str
    status: str
    forfeit: str | None
    needs_shootout: bool
    summary: str
    home: TeamSide
    away: TeamSide
    games: list[TeamGame]


def scoreboard_of(match_id: int, shown: Collection[Side] = ()) -> Scoreboard:
    """`shown` are the sides whose line-up the reader may see before the other is named."""
    return scoreboards([match_id], shown)[0]


def scoreboards(match_ids: Sequence[int], shown: Collection[Side] = ()) -> list[Scoreboard]:
    wholes = Fixture.objects.filter(match__in=match_ids).order_by("match")
    parts = picks_and_games(wholes)
    return [
        _scoreboard(whole, *parts[whole.match_id], shown)
        for whole in wholes.select_related("season", "match__home", "match__away")
    ]


def _scoreboard(
    whole: Fixture, picks: Sequence[Pick], games: Sequence[Fixture], shown: Collection[Side]
) -> Scoreboard:
    match, season, boards = whole.match, whole.season, boards_of(picks, games)
    over = [board.result for board in boards]
    so_far = [result or _in_play(board) for board, result in zip(boards, over, strict=True)]
    if match.forfeit:
        over = so_far = [GameResult(forfeit=match.forfeit)] * (season.team_games or 0)
    totals, standing = (add_up_games(filter(None, r), season.forfeit_score) for r in (over, so_far))

    def side(which: Side) -> TeamSide:
        team, own = getattr(match, which), [pick.player_id for pick in picks if pick.side == which]
        return TeamSide(
            team=team.id,
            name=team.name,
            won=totals.won[which],
            goals=totals.goals[which],
            as_it_stands=standing.won[which],
            shootout=match.shootout[which] if match.shootout else None,
            named=bool(own),
            line_up=own if own and (boards or which in shown) else None,
        )

    home, away = side("home"), side("away")
    summary = _summary(whole, home, away, totals, over.count(None))
    return Scoreboard(
        match=match.id,
        season=season.id,
        state=whole.state,
        status=match.status,
        forfeit=match.forfeit,
        needs_shootout=needs_shootout(whole),
        summary="Postponed. " * (whole.state == Fixture.State.POSTPONED) + summary,
        home=home,
        away=away,
        games=list(map(_game, boards)),
    )


def _in_play(board: Board) -> GameResult | None:
    match = board.game.match if board.game else None
    if match and match.forfeit:
        return GameResult(forfeit=match.forfeit)
    if match and match.score and match.status != "abandoned":
        return GameResult(match.score["home"]["points"], match.score["away"]["points"])
    return None


def _game(board: Board) -> TeamGame:
    game, result = board.game, board.result
    match = game.match if game else None
    forfeit = match.forfeit if match else result and result.forfeit

    def side(which: Side) -> GameSide:
        pick = board.picks[which]
        player, substitute = (
            Named(p.id, p.name) if p else None for p in (pick.player, pick.substitute)
        )
        if match is None or match.score is None or forfeit:
            return GameSide(player, substitute, None, None)
        score = match.score[which]
        written = match.rulebook.write_score(score)
        return GameSide(player, substitute, score["points"], written)

    status = match.status if match else "finished"
    winners = [s for s in SIDES if result and add_up_games([result], 1).won[s]]
    return TeamGame(
        number=board.number,
        match=match.id if match else None,
        status=status if game is None or game.is_active else game.state,
        counts=result is not None,
        forfeit=forfeit or None,
        winner=winners[0] if winners else None,
        home=side("home"),
        away=side("away"),
    )


def _summary(whole: Fixture, home: TeamSide, away: TeamSide, totals: TeamTotals, left: int) -> str:
    match: Match = whole.match
    names = {"home": home.name, "away": away.name}
    if not whole.is_active:
        return f"This match is {whole.state}, and counts in no table."
    if match.forfeit:
        return f"{names.get(match.forfeit, 'Both teams')} forfeited."
    if waiting := [each.name for each in (home, away) if not each.named]:
        return f"Waiting for the line-up of {' and of '.join(waiting)}."
    if match.status == "scheduled":
        return "Both line-ups are named."
    if left:
        standing = f"{home.as_it_stands}–{away.as_it_stands}"
        return f"{plural(left, 'game')} still to count. As they stand, it would end {standing}."
    return f"{totals.goals.home}–{totals.goals.away} in goals. {_verdict(whole, totals)}".strip()


def _verdict(whole: Fixture, totals: TeamTotals) -> str:
    """Who has won a finished match or its tie, where the team score alone does not say."""
    match, said = whole.match, ""
    names = {"home": match.home.name, "away": match.away.name}
    won, goals = ({side: each[side] for side in SIDES} for each in totals)
    if whole.leg == 2:
        first = first_leg(whole)
        if first and first.forfeit:
            who = "Both teams" if first.forfeit == "both" else getattr(first, first.forfeit).name
            return f"{who} forfeited the first leg, and with it the tie."
        if not (first and first.score):
            return ""
        for side in SIDES:  # they have changed ends
            won[side] += first.score[OPPONENT[side]]["points"]
            goals[side] += first.score[OPPONENT[side]]["goals"]
        said = "Over both legs, {home}–{away} in games".format(**won)
        said += " and {home}–{away} in goals. ".format(**goals)
    if whole.tie and whole.leg != 1:
        if won["home"] != won["away"]:
            return said and f"{said}{names[max(SIDES, key=won.__getitem__)]} won the tie."
        if goals["home"] != goals["away"]:
            return f"{said}{names[max(SIDES, key=goals.__getitem__)]} won on goals."
        if not match.shootout:
            return f"{said}The tie is level, and needs a shoot-out."
    if not match.shootout:
        return ""
    winner = max(SIDES, key=match.shootout.__getitem__)
    score = f"{match.shootout[winner]}–{match.shootout[OPPONENT[winner]]}"
    return f"{said}{names[winner]} won the shoot-out, {score}."
