"""Checking, changing and resetting passwords, with no e-mail."""

import math
import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from basics.refusal import Refusal, Unreadable
from basics.words import plural
from clubs.access import require_organiser
from clubs.accounts import choose_password, find_account
from clubs.models import Membership, PasswordGuess, ResetLink
from clubs.names import name_key
from clubs.owners import is_owner
from clubs.tokens import digest_of, live_tokens
from clubs.writing import NO_CLUB, writing

RESET_HOURS = 24
GUESS_WINDOW = timedelta(minutes=15)
# Only wrong passwords count. A whole club shares one address, so that limit is the loosest; and
# an account's is tightest at one address, so that a stranger cannot easily lock its owner out.
GUESSES_AT_ACCOUNT_FROM_ADDRESS = 10
GUESSES_AT_ACCOUNT = 50
GUESSES_FROM_ADDRESS = 300


class WrongPassword(Refusal):
    code = "unauthenticated"


class TooManyGuesses(Refusal):
    code = "throttled"

    def __init__(self, wait: timedelta) -> None:
        self.wait = math.ceil(wait.total_seconds())
        minutes = math.ceil(self.wait / 60)
        super().__init__(
            f"Too many wrong passwords. Try again in {plural(minutes, 'minute')}, "
            "or ask an organiser for a reset link."
        )


def check_password(username: str, password: str, address: str) -> User:
    """Return the account for a username and password sent from `address`.

    Raises `WrongPassword` or `TooManyGuesses`.
    """
    guess = _count_guess(_account_key(username), address[:64])
    account = find_account(username)
    if account is None:
        # Take as long as for a real account, so that timing does not tell which names exist.
        make_password(password)
    elif account.check_password(password) and account.is_active:
        with writing(NO_CLUB):
            PasswordGuess.objects.filter(account=guess.account, address=guess.address).delete()
        return account
    raise WrongPassword("That username and password do not match.")


def _account_key(username: str) -> str:
    return salted_hmac("clubs.guess", name_key(username), algorithm="sha256").hexdigest()


def _count_guess(account: str, address: str) -> PasswordGuess:
    """Store a guess, or raise `TooManyGuesses`.

    It counts as wrong until it is checked, or many guesses sent at once would all be let in.
    """
    now = timezone.now()
    with writing(NO_CLUB):
        guesses = PasswordGuess.objects.order_by("-at")
        guesses.filter(at__lte=now - GUESS_WINDOW).delete()
        for recent, limit in (
            (guesses.filter(account=account, address=address), GUESSES_AT_ACCOUNT_FROM_ADDRESS),
            (guesses.filter(account=account), GUESSES_AT_ACCOUNT),
            (guesses.filter(address=address), GUESSES_FROM_ADDRESS),
        ):
            for oldest in recent[limit - 1 : limit]:
                raise TooManyGuesses(oldest.at + GUESS_WINDOW - now)
        return PasswordGuess.objects.create(account=account, address=address, at=now)


def change_password(user: User, old_password: str, password: str, address: str) -> None:
    """Save a new password. Raises `Unreadable` if the old is wrong or the new is weak."""
    try:
        check_password(user.username, old_password, address)
    except WrongPassword:
        raise Unreadable("That is not your present password.", field="old_password") from None
    choose_password(user, password)
    with writing(NO_CLUB):
        user.save(update_fields=["password"])
        ResetLink.objects.filter(user=user).delete()


def why_not_reset(organiser: User, account: User) -> str | None:
    """Return why `organiser` may not reset this account's password, or `None` if they may.

    Whoever makes a reset link can use it, so it must give them no right that they lack.
    """
    if organiser.pk == account.pk:
        return "Change your own password on your account's page."
    if is_owner(organiser):
        return None
    run = organiser.memberships.filter(role=Membership.Role.ORGANISER).values("club")
    roles = account.memberships.all()
    if is_owner(account) or not roles.exists() or roles.exclude(club__in=run).exists():
        return (
            "This account has rights outside the clubs that you organise. The server’s owner can "
            "reset it, on the Server page."
        )
    return None


def reset_link_for_member(user: User, member: Membership) -> tuple[ResetLink, str]:
    """Return a new reset link and its secret. Raises `PermissionDenied`."""
    require_organiser(user, member.club_id)
    if reason := why_not_reset(user, member.user):
        raise PermissionDenied(reason)
    return create_reset_link(member.user, made_by=user)


def create_reset_link(account: User, made_by: User | None) -> tuple[ResetLink, str]:
    """Replace the account's reset link, and return it with its secret. Checks no permission."""
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(hours=RESET_HOURS)
    with writing(NO_CLUB):
        ResetLink.objects.filter(user=account).delete()
        link = ResetLink.objects.create(
            user=account, digest=digest_of(secret), made_by=made_by, expires_at=expires_at
        )
    return link, secret


def find_reset_link(secret: str) -> ResetLink:
    """Return the usable reset link with this secret. Raises `Http404`."""
    link = ResetLink.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).first()
    # Asked again: since the link was made, either account's roles may have changed.
    if link is None or (link.made_by and why_not_reset(link.made_by, link.user)):
        raise Http404("This reset link has expired or has been used. Ask for a new one.")
    return link


def reset_password(secret: str, password: str) -> User:
    """Use up a reset link to set a password. Tokens made under an old one are revoked."""
    account = find_reset_link(secret).user
    choose_password(account, password)  # slow, so not under the lock
    with writing(NO_CLUB):
        link = find_reset_link(secret)
        if link.user.has_usable_password():
            # Whoever else knew the old password may have made one.
            live_tokens(account).update(revoked_at=timezone.now())
        account.save(update_fields=["password"])
        link.delete()
        PasswordGuess.objects.filter(account=_account_key(account.username)).delete()
    return account
