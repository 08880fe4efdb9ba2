"""Roles in a club, and the invitations that give them."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from basics.refusal import Conflict, Illegal
from clubs.access import Visitor, require_organiser
from clubs.accounts import new_account, save_account
from clubs.models import Club, Invite, Membership, Player
from clubs.services import require_current
from clubs.tokens import digest_of
from clubs.writing import writing

INVITE_DAYS = 14
LONGEST_INVITE_DAYS = 90
ORGANISER = Membership.Role.ORGANISER


def members_of(club: Club) -> QuerySet[Membership]:
    return Membership.objects.filter(club=club).select_related("user", "player")


def change_member(user: Visitor, member: Membership, role: str, player: Player | None) -> None:
    """Set a member's role and player, as an organiser.

    Raises `Illegal` if no organiser would be left, and `Conflict` if the player has an account.
    """
    with writing(member.club_id):
        require_organiser(user, member.club_id)
        if not Membership.objects.filter(pk=member.pk).exists():
            raise Conflict("This member has just been removed.")
        if player:
            _require_claimable(player, member.club_id, by=member.user)
        if role != ORGANISER:
            _give_up_organising(member)
        member.role, member.player = role, player
        member.save()


def remove_member(user: Visitor, member: Membership) -> None:
    """Remove a membership and keep its player.

    Anyone may leave; only an organiser may remove someone else. Raises `Illegal` for the last
    organiser.
    """
    with writing(member.club_id):
        if user.pk != member.user_id:
            require_organiser(user, member.club_id)
        _give_up_organising(member)
        member.delete()


def _give_up_organising(member: Membership) -> None:
    """Delete the member's invitations. Raises `Illegal` if they are the only organiser."""
    organisers = Membership.objects.filter(club=member.club_id, role=ORGANISER)
    if list(organisers) == [member]:
        raise Illegal(
            f"{member.user.username} is this club's only organiser. Make someone else one first, "
            "or, if nothing has been played, delete the club under its Settings."
        )
    # Or they could let themselves back in.
    Invite.objects.filter(club=member.club_id, made_by=member.user).delete()


def _require_claimable(player: Player, club_id: int, by: User | None = None) -> None:
    if player.club_id != club_id:
        raise Illegal(f"Player {player.id} is not in this club.", field="player")
    require_current(player)
    if Membership.objects.filter(player=player).exclude(user=by).exists():
        raise Conflict(f"{player.name} already has an account.", field="player")


def open_invites() -> QuerySet[Invite]:
    """Return the invitations that have not expired, of every club."""
    return Invite.objects.filter(expires_at__gt=timezone.now()).select_related("club", "player")


def create_invite(
    user: User,
    club: Club,
    role: str,
    player: Player | None = None,
    single_use: bool = True,
    days: int = INVITE_DAYS,
) -> tuple[Invite, str]:
    """Create an invitation. Returns it with its secret, which is not stored."""
    secret = secrets.token_urlsafe(24)
    with writing(club.id):
        require_organiser(user, club.id)
        if not single_use and (player or role == ORGANISER):
            raise Illegal(
                "A link for an organiser, or for one named player, can be used only once.",
                field="single_use",
            )
        if player:
            _require_claimable(player, club.id)
        club.invites.filter(expires_at__lte=timezone.now()).delete()
        invite = club.invites.create(
            role=role,
            player=player,
            single_use=single_use,
            digest=digest_of(secret),
            made_by=user,
            expires_at=timezone.now() + timedelta(days=days),
        )
    return invite, secret


def revoke_invite(user: Visitor, invite: Invite) -> None:
    require_organiser(user, invite.club_id)
    with writing(invite.club_id):
        invite.delete()


def find_invite(secret: str) -> Invite:
    """Return the open invitation with this secret. Raises `Http404`."""
    if invite := open_invites().filter(digest=digest_of(secret)).first():
        return invite
    raise Http404("This invitation has expired, or has been used or revoked. Ask for a new one.")


def accept_invite(user: User, secret: str) -> Membership:
    """Give `user` the invitation's role and player. An organiser is never demoted.

    Raises `Http404` for a dead link, and `Conflict` if it would give nothing new.
    """
    with writing(find_invite(secret).club_id):
        # Again, now that nobody else can be using it.
        invite = find_invite(secret)
        member, new = Membership.objects.get_or_create(
            user=user, club=invite.club, defaults={"role": invite.role}
        )
        promoted = invite.role == ORGANISER and member.role != ORGANISER
        if not (new or promoted or (invite.player and not member.player)):
            # An organiser who tries out a link must not use it up.
            raise Conflict(f"You are already a member of {invite.club.name}.")
        if promoted:
            member.role = ORGANISER
        if invite.player and not member.player:
            _require_claimable(invite.player, invite.club_id)
            member.player = invite.player
        member.save()
        if invite.single_use:
            invite.delete()
    return member


def accept_as_newcomer(secret: str, username: str, password: str) -> Membership:
    """Create an account and accept the invitation with it, both or neither."""
    club_id = find_invite(secret).club_id
    account = new_account(username, password)
    with writing(club_id):
        save_account(account)
        return accept_invite(account, secret)
