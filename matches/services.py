"""Making matches."""

from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec import json

from basics.refusal import Illegal
from clubs.access import Visitor, is_organiser, membership_of
from clubs.models import Club, Player
from clubs.services import require_current
from clubs.writing import writing
from games.codec import codec_for
from games.registry import get_game
from games.team_match import TEAM_MATCH
from matches.models import Match
from matches.running import players_run_by
from web.bulk import new_row, relate


def full_rules(game: str, given: Any) -> dict[str, Any]:
    """Return the rules in `given` with every default filled in. Raises `Unreadable`."""
    rules = codec_for(get_game(game)).read_rules(given)
    return json.decode(json.encode(rules), type=dict[str, Any])


def new_match(club: Club, game: str, home: Player, away: Player, rules: Any = None) -> Match:
    """Return an unsaved match, which between teams is a team match.

    Raises `Illegal` or `Unreadable`; checks no permission.
    """
    match = blank_match(club, game, rules)
    give_players(match, home, away)
    return match


def blank_match(club: Club, game: str, rules: Any = None) -> Match:
    """Return an unsaved match that waits for `give_players`. Raises `Unreadable`."""
    rules = full_rules(game, rules)
    return new_row(Match, club=club, game=game, rules=rules, simulated=club.simulated)


def give_players(match: Match, home: Player, away: Player) -> None:
    """Say who plays an unsaved match. Raises `Illegal`."""
    for player in (home, away):
        if player.club_id != match.club_id:
            raise Illegal(f"Player {player.id} is not in this club.")
        if player.merged_into_id:
            raise Illegal(f"Player {player.id} was merged into player {player.merged_into_id}.")
    if home.id == away.id:
        raise Illegal("A match needs two different players.")
    relate(match, home=home, away=away)
    if home.is_team:
        match.game = TEAM_MATCH.key


def refuse_team_match(match: Match) -> None:
    """Raise `Illegal` for a team match, which has no play of its own."""
    if match.is_team_match:
        raise Illegal("A team match has no log or clock. Each of its games is scored by itself.")


def require_may_start(user: Visitor, club: Club, home: Player, away: Player) -> None:
    """Raise `PermissionDenied` unless `user` is an organiser or one of the two players."""
    if not is_organiser(user, club.id):
        membership = membership_of(user, club.id)
        own = {membership.player_id, *players_run_by(membership)} if membership else set()
        if own.isdisjoint((home.id, away.id)):
            raise PermissionDenied("Only an organiser or one of its players can start a match.")


def create_friendly(
    user: Visitor, club: Club, game: str, home: Player, away: Player, rules: Any = None
) -> Match:
    """Save a match outside any season, as an organiser or one of its two players."""
    require_may_start(user, club, home, away)
    with writing(club.id):
        for player in (home, away):
            require_current(player)
        match = new_match(club, game, home, away, rules)
        match.save()
    return match
