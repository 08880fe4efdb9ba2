"""Players with no account whom a member runs, so that one person can play for several."""

from basics.refusal import Illegal
from clubs.access import Visitor, require_organiser
from clubs.models import Membership, Player
from clubs.services import require_current
from clubs.writing import writing
from matches.models import RunPlayer


def players_run_by(membership: Membership) -> set[int]:
    """Return their ids. A player who has since got an account of their own is not among them."""
    return set(membership.runs.filter(player__membership=None).values_list("player", flat=True))


def set_run_by(user: Visitor, player: Player, membership: Membership | None) -> None:
    """Let `membership`, or else nobody, start and record the matches of `player`."""
    require_organiser(user, player.club_id)
    with writing(player.club_id):
        require_current(player)
        RunPlayer.objects.filter(player=player).delete()
        if membership is None:
            return
        if not Membership.objects.filter(pk=membership.pk, club=player.club_id).exists():
            raise Illegal("Only a member of the club can run one of its players.")
        RunPlayer.objects.create(membership=membership, player=player)
