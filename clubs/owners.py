"""The server's owners, and their say in who may start clubs.

An owner looks after the server: its backups, its accounts' passwords and its empty clubs. That
gives no role in any club.
"""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q

from basics.refusal import Illegal
from basics.words import plural
from clubs.access import Visitor
from clubs.models import Club, ClubPolicy, Membership, Owner
from clubs.writing import NO_CLUB, writing

_ORGANISER = Membership.Role.ORGANISER
# One made by `flickroll token` has none, and nor has one that was closed.
HAS_PASSWORD = ~Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def owners() -> list[User]:
    """Return the owners. Until one is on record, that is whoever set the server up, if anyone."""
    if recorded := list(User.objects.filter(ownership__isnull=False).order_by("id")):
        return recorded
    return [founder] if (founder := _founder()) else []


def is_owner(user: Visitor) -> bool:
    """Whether `user` has an owner's rights. An administrator always has."""
    return user.is_authenticated and (user.is_superuser or user in owners())


def require_owner(user: Visitor) -> None:
    if not is_owner(user):
        raise PermissionDenied("Only an owner of this server can do that.")


def record_founder() -> None:
    """Put the founder on record if nobody is, so that no later change of role moves ownership."""
    if not Owner.objects.exists() and (founder := _founder()):
        with writing(NO_CLUB):
            Owner.objects.get_or_create(user=founder)


def _founder() -> User | None:
    """Work out who set up a server from before there were owners.

    That is the account that the set-up link made. If it has been closed, or the link was never
    used, the oldest password may be an invited player's, so an administrator comes next, and then
    an organiser of the oldest club.
    """
    accounts = User.objects.order_by("id")
    first = accounts.filter(HAS_PASSWORD | Q(is_active=False)).first()
    if first is None:
        return None
    role = first.memberships.first()
    if role and _came_with_its_account(role):
        return first
    organisers = Membership.objects.filter(role=_ORGANISER).order_by("club", "id")
    administrator = accounts.filter(is_superuser=True, is_active=True).first()
    return administrator or next((member.user for member in organisers[:1]), None)


def _came_with_its_account(role: Membership) -> bool:
    """Whether the set-up link can have made `role`, as against someone who was invited first."""
    if role.role != _ORGANISER or role != role.club.memberships.first():
        return False
    # Someone who has left the club that invited them leaves no trace but a gap in the ids.
    nobody_left = Membership.objects.filter(id__lte=role.id).count() == role.id
    return nobody_left or role.club == Club.objects.first()


def add_owner(account: User) -> None:
    """Make `account` an owner, beside those that there are. Checks no permission."""
    with writing(NO_CLUB):
        record_founder()
        Owner.objects.get_or_create(user=account)


def remove_owner(user: Visitor, account: User) -> None:
    """End an account's ownership, as an owner. Raises `Illegal` for the last one."""
    with writing(NO_CLUB):
        require_owner(user)
        if owners() == [account]:
            raise Illegal(f"{account.username} is the only owner. Make someone else one first.")
        Owner.objects.filter(user=account).delete()


def club_policy() -> ClubPolicy:
    return ClubPolicy.objects.first() or ClubPolicy(pk=1)


def set_club_policy(user: Visitor, who: str, most_each: int) -> None:
    with writing(NO_CLUB):
        require_owner(user)
        ClubPolicy(pk=1, who=who, most_each=most_each).save()


def why_not_start_club(user: User) -> str | None:
    """Return why `user` may not start another club, or `None` if they may."""
    if is_owner(user):
        return None
    policy = club_policy()
    if policy.who == ClubPolicy.Who.OWNERS:
        return "Only this server’s owner can start a club."
    organised = user.memberships.filter(role=_ORGANISER).count()
    # An account with no password was made at the server's own terminal, for a script.
    if organised >= policy.most_each and user.has_usable_password():
        return (
            f"You organise {plural(organised, 'club')}, and this server’s limit is "
            f"{policy.most_each:,}. Delete an empty one, or ask the server’s owner to raise it."
        )
    return None
