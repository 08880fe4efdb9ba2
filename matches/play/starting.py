"""Finds or adds the two players, and gives them a match."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone

from basics.refusal import TooLarge
from clubs.access import Visitor, is_organiser, membership_of
from clubs.models import Club, Player
from clubs.names import clean_name, look_alike, name_key
from clubs.services import players_by_name, players_of
from clubs.writing import writing
from matches.models import Match, RunPlayer
from matches.policy import WaitingFixture, policy
from matches.running import players_run_by
from matches.services import create_friendly, full_rules, require_may_start

MOST_PLAYERS_RUN = 64
_MOST_OFFERED = 5
# A friendly that began longer ago and never finished is no reason to ask before the next.
_ONE_SITTING = timedelta(hours=6)


def require_member(user: Visitor, club: Club) -> None:
    if not (user.is_superuser or membership_of(user, club.id)):
        raise PermissionDenied("Only this club's members can start a match.")


def matches_open_to(user: Visitor, club: Club) -> QuerySet[Match]:
    """Return the club's matches that `user` may record."""
    if is_organiser(user, club.id):
        return club.matches.all()
    membership = membership_of(user, club.id)
    own = {membership.player_id, *players_run_by(membership)} if membership else set()
    return club.matches.filter(Q(home__in=own) | Q(away__in=own))


def fixtures_between(
    matches: QuerySet[Match], game: str, one: Player, other: Player
) -> list[WaitingFixture]:
    """Return those of `matches` that a season wants these two to play, either way round."""
    theirs = matches.filter(game=game, home__in=(one, other), away__in=(one, other))
    return policy().waiting_fixtures(theirs, _MOST_OFFERED)


def friendlies_between(
    matches: QuerySet[Match], game: str, home: Player, away: Player
) -> list[WaitingFixture]:
    """Return those of `matches` that another phone may have just opened for these two."""
    under_way = Q(status="live", played_at__gte=timezone.now() - _ONE_SITTING)
    turned_round = Q(version=0, game=game, home=away)
    theirs = matches.filter(under_way | turned_round, home__in=(home, away), away__in=(home, away))
    return [
        WaitingFixture(match, "A friendly, under way" if match.version else "A friendly, not begun")
        for match in theirs.select_related("home", "away").order_by("-id")
        if not policy().fate_of(match).in_season
    ][:_MOST_OFFERED]


def look_alikes(club: Club, name: str) -> list[Player]:
    """Return the players whom `name` may have been meant for, if it is nobody's own."""
    if name_key(name) in players_by_name(club):
        return []
    return [player for player in players_of(club) if look_alike(name, player.name)][:_MOST_OFFERED]


def start_friendly(
    user: Visitor, club: Club, game: str, names: tuple[str, str], detail: str
) -> Match:
    """Return a friendly between two names, adding a player for each that is new.

    The member who adds a player runs them. A friendly that the two have not begun is used again.
    """
    require_member(user, club)
    with writing(club.id):
        home, away = (_found_or_added(user, club, name) for name in names)
        require_may_start(user, club, home, away)
        rules = full_rules(game, {"detail": detail})
        for match in club.matches.filter(game=game, home=home, away=away, version=0):
            if match.rules == rules and not policy().fate_of(match).in_season:
                return match
        return create_friendly(user, club, game, home, away, rules)


def _found_or_added(user: Visitor, club: Club, name: str) -> Player:
    if player := players_by_name(club).get(name_key(name)):
        return player
    player = Player.objects.create(club=club, name=clean_name(name))
    membership = membership_of(user, club.id)
    if membership and not is_organiser(user, club.id):
        if membership.runs.count() >= MOST_PLAYERS_RUN:
            raise TooLarge(
                f"You run {MOST_PLAYERS_RUN} players already. An organiser can add more."
            )
        RunPlayer.objects.create(membership=membership, player=player)
    return player
