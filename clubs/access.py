"""Who may read and write what. To someone without a role, a private club does not exist."""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest

from clubs.models import Club, Membership
from web import rows

Visitor = User | AnonymousUser
M = TypeVar("M", bound=Model)


def visible(found: QuerySet[M], user: Visitor, club: str = "club") -> QuerySet[M]:
    """Filter `found` to the rows that `user` may read.

    `club` is the lookup path from a row to its club, or "" if the rows are clubs.
    """
    if user.is_superuser:
        return found
    prefix = f"{club}__" if club else ""
    allowed = Q(**{f"{prefix}public": True})
    if user.is_authenticated:
        allowed |= Q(**{f"{prefix}id__in": Membership.objects.filter(user=user).values("club")})
    return found.filter(allowed)


def get_visible(found: QuerySet[M], user: Visitor, pk: int, club: str = "club") -> M:
    """Return row `pk` of `found`. Raises `Http404` if it is missing or hidden from `user`."""
    try:
        return visible(found, user, club).get(pk=pk)
    except found.model.DoesNotExist:  # type: ignore[attr-defined]
        raise Http404(f"There is no {found.model._meta.verbose_name} {pk}.") from None


def membership_of(user: Visitor, club_id: int) -> Membership | None:
    """Return the user's membership of the club, or `None`."""
    if not user.is_authenticated:
        return None
    return rows.fetch(Membership, "user_id = %s AND club_id = %s", user.pk, club_id)


def is_organiser(user: Visitor, club_id: int) -> bool:
    """Whether `user` organises the club. An administrator organises every club."""
    if user.is_superuser:
        return True
    membership = membership_of(user, club_id)
    return membership is not None and membership.role == Membership.Role.ORGANISER


def require_organiser(user: Visitor, club_id: int) -> None:
    """Raise `PermissionDenied` unless `user` organises the club."""
    if not is_organiser(user, club_id):
        raise PermissionDenied("Only an organiser of this club can do that.")


def visible_club(user: Visitor, pk: int) -> Club:
    """Return the club. Raises `Http404` if it is missing or hidden from `user`."""
    return get_visible(Club.objects.all(), user, pk, "")


def organised_club(user: Visitor, pk: int) -> Club:
    """Return a club that `user` organises. Raises `Http404` or `PermissionDenied`."""
    club = visible_club(user, pk)
    require_organiser(user, club.id)
    return club


def get_organised(found: QuerySet[M], user: Visitor, pk: int) -> M:
    """Return row `pk` if `user` organises its club. Raises `Http404` or `PermissionDenied`."""
    row = get_visible(found, user, pk)
    require_organiser(user, row.club_id)  # type: ignore[attr-defined]
    return row


def account_of(request: HttpRequest) -> User:
    """Return the signed-in account. Raises `PermissionDenied` if there is none."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def address_of(request: HttpRequest) -> str:
    """Return the sender's IP address, or ""."""
    return request.META.get("REMOTE_ADDR") or ""
