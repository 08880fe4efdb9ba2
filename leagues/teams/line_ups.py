"""Naming a team match's line-ups, which makes its games, and bringing on substitutes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied

from basics.refusal import Conflict, Illegal
from basics.sides import OPPONENT, SIDES, Side
from clubs.access import Visitor, is_organiser
from clubs.models import Player
from clubs.writing import current_write, writing
from leagues.changing import reread
from leagues.fixtures import revise, save_fixtures
from leagues.models import Fixture, Pick, SquadMember
from leagues.results import agreement
from leagues.settling import settle_result
from leagues.stages.team_matches import Board, boards_of, picks_and_games
from leagues.teams.access import require_leader
from matches.models import Match
from matches.services import new_match


def name_line_up(user: Visitor, match: Match, side: Side, players: Sequence[int | None]) -> None:
    """Say who plays each game for one side. `None` is a missing player, who forfeits that game.

    Once both are named the games are made. From then on a captain may only bring someone in from
    outside the line-up, for a game that has not begun. An organiser may put anything right.
    """
    with _leading(user, match, side) as fixture:
        held = list(match.picks.filter(side=side))
        _check_line_up(fixture, side, players, held)
        if not is_organiser(user, match.club_id):
            _check_captains_changes(side, players, _boards(match))
        for board, player in enumerate(players, start=1):
            pick = held[board - 1] if held else Pick(match=match, side=side, board=board)
            if not pick.pk or pick.player_id != player:
                pick.player_id, pick.substitute = player, None
                pick.save()
        for each in _boards(match):
            _make_game(fixture, each)


def substitute(user: Visitor, match: Match, side: Side, game: int, player: int | None) -> None:
    """Note that `player` took over a game that had begun. `None` takes that back."""
    with _leading(user, match, side) as fixture:
        board = next((each for each in _boards(match) if each.number == game), None)
        if not (board and board.game and board.game.match.status != "scheduled"):
            raise Conflict(f"Game {game} has not begun. Change the line-up instead.", field="game")
        pick = board.picks[side]
        if player and player != pick.substitute_id:
            _require_in_squad(fixture, side, {player}, "player")
            if player in _taking_part(match.picks.all()):
                name = Player.objects.get(pk=player)
                raise Illegal(f"{name} is in this match already.", field="player")
        pick.substitute_id = player
        pick.save(update_fields=["substitute"])


@contextmanager
def _leading(user: Visitor, match: Match, side: Side) -> Iterator[Fixture]:
    require_leader(user, match, side)
    with writing(match.club_id):
        reread(match)
        fixture = agreement.fixture_of(match)
        assert fixture
        if not fixture.is_active:
            raise Conflict(f"This match is {fixture.state}. An organiser has to restore it first.")
        if match.forfeit:
            raise Conflict("This match was forfeited. An organiser has to take that back first.")
        is_over = fixture.season.closed or match.status == "finished"
        if is_over and not is_organiser(user, match.club_id):
            raise PermissionDenied("This match is over. Ask an organiser to correct its line-ups.")
        yield fixture
        settle_result(fixture)


def _boards(match: Match) -> list[Board]:
    return boards_of(*picks_and_games(Fixture.objects.filter(match=match))[match.id])


def _taking_part(picks: Iterable[Pick]) -> set[int]:
    return {player for pick in picks for player in (pick.player_id, pick.substitute_id) if player}


def _check_line_up(
    fixture: Fixture, side: Side, players: Sequence[int | None], held: Sequence[Pick]
) -> None:
    games, named = fixture.season.team_games, [player for player in players if player]
    if len(players) != games:
        raise Illegal(f"A line-up has a place for each of the {games} games.", field="players")
    if not named:
        raise Illegal("A line-up needs a player. With none, the team forfeits.", field="players")
    # Whoever has played stays eligible here, though they may have left the squad since.
    _require_in_squad(fixture, side, set(named) - _taking_part(held), "players")
    elsewhere = _taking_part(fixture.match.picks.filter(side=OPPONENT[side]))
    kept = (pick for pick, player in zip(held, players, strict=False) if pick.player_id == player)
    elsewhere |= {pick.substitute_id for pick in kept if pick.substitute_id}
    for index, player in enumerate(named):
        if player in elsewhere or player in named[:index]:
            name = Player.objects.get(pk=player)
            raise Illegal(f"{name} cannot play two games of one match.", field="players")


def _require_in_squad(fixture: Fixture, side: Side, players: set[int], field: str) -> None:
    team = getattr(fixture.match, side)
    squad = SquadMember.objects.filter(entry__season=fixture.season_id, entry__player=team)
    if strangers := players - set(squad.values_list("player", flat=True)):
        raise Illegal(f"Player {min(strangers)} is not in the squad of {team}.", field=field)


def _check_captains_changes(
    side: Side, players: Sequence[int | None], boards: Sequence[Board]
) -> None:
    playing = _taking_part([board.picks[side] for board in boards])
    for board, player in zip(boards, players, strict=False):
        if player == board.picks[side].player_id:
            continue
        if board.game and board.game.match.status != "scheduled":
            raise Conflict(f"Game {board.number} has begun, so only an organiser can change it.")
        if player in playing:
            raise Conflict(
                "Both line-ups are named, so the order stands. A substitute can still come in."
            )


def _make_game(whole: Fixture, board: Board) -> None:
    """Make, change or delete a board's game, to suit its two picks."""
    home, away, game = board.picks.home.player, board.picks.away.player, board.game
    season, team_match = whole.season, whole.match
    if not (home and away):
        if game and game.match.version:
            raise Conflict(
                f"Game {board.number} holds recorded play, which is never deleted. "
                "Record a forfeit in that game instead."
            )
        if game:
            game.match.delete()
    elif game is None:
        # A level tie goes by goals and a shoot-out, so none of its games has extra time.
        rules = team_match.rules | ({"extra_time": False} if whole.tie else {})
        match = new_match(team_match.club, season.league.game, home, away, rules)
        match.part_of, match.board = team_match, board.number
        place = {"stage_number": whole.stage_number, "label": f"Team match, game {board.number}"}
        save_fixtures(
            season, [Fixture(season=season, match=match, stage=Fixture.Stage.GAME, **place)]
        )
    elif (game.match.home_id, game.match.away_id) != (home.id, away.id):
        current_write(team_match.club_id).outdated.results.add(game.match_id)
        for side in SIDES:
            if getattr(game.match, f"{side}_id") != board.picks[side].player_id:
                agreement.disown_report(game, side)
        Match.objects.filter(pk=game.match_id).update(home=home, away=away)
        revise(game, sequence=game.sequence + 1)
