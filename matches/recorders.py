"""Who may record a match."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from basics.sides import Side
from clubs.access import Visitor, membership_of
from clubs.models import Membership
from matches.models import Match
from matches.running import players_run_by


@dataclass(frozen=True)
class Recorder:
    """Someone whose right to record one match has been checked."""

    # Stored with each event: an id, never a name.
    label: str
    organiser: bool = False
    side: Side | None = None
    by_link: bool = False


def link_recorder(match: Match) -> Recorder:
    """Return the recorder for a holder of the match's scoring link. The caller checks the key."""
    return Recorder(f"link:{match.link_number}", by_link=True)


def recorder_for(user: Visitor, match: Match) -> Recorder:
    """Return `user` as a recorder of `match`. Raises `PermissionDenied` if they may not be."""
    label = f"user:{user.pk}"
    if user.is_superuser:
        return Recorder(label, organiser=True)
    if membership := membership_of(user, match.club_id):
        if membership.role == Membership.Role.ORGANISER:
            return Recorder(label, organiser=True)
        if membership.player_id in (match.home_id, match.away_id):
            return Recorder(label, side="home" if membership.player_id == match.home_id else "away")
        # Whoever runs both players still speaks for one side, and cannot confirm their own report.
        run = players_run_by(membership)
        if match.home_id in run or match.away_id in run:
            return Recorder(label, side="home" if match.home_id in run else "away")
    raise PermissionDenied("Only its two players and the club's organisers can record this match.")
