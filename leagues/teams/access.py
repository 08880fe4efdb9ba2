"""Finding a team match, and who may name its line-ups."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from basics.sides import SIDES, Side
from clubs.access import Visitor, get_visible, is_organiser, membership_of
from leagues.models import SquadMember
from matches.models import Match
from matches.running import players_run_by


def visible_team_match(user: Visitor, pk: int) -> Match:
    match = get_visible(Match.objects.select_related("club", "fixture__season__league"), user, pk)
    if not match.is_team_match:
        raise Http404(f"Match {pk} is not a team match.")
    return match


def sides_led_by(user: Visitor, match: Match) -> list[Side]:
    """The sides whose line-up `user` may name: an organiser's both, and a captain's own."""
    if is_organiser(user, match.club_id):
        return list(SIDES)
    membership = membership_of(user, match.club_id)
    own = {membership.player_id, *players_run_by(membership)} - {None} if membership else set()
    captains = SquadMember.objects.filter(
        entry__season=match.fixture.season_id, captain=True, player__in=own
    )
    teams = set(captains.values_list("entry__player", flat=True))
    return [side for side in SIDES if getattr(match, f"{side}_id") in teams]


def require_leader(user: Visitor, match: Match, side: Side | None = None) -> None:
    """Raise `PermissionDenied` unless `user` leads `side`, or with `None` either side."""
    led = sides_led_by(user, match)
    if not (side in led if side else led):
        raise PermissionDenied("Only a team's captain and the club's organisers name its players.")
