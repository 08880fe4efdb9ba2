"""Making and closing accounts, and the first one of an empty install."""

import secrets
from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from basics.refusal import Conflict, Unreadable
from clubs.models import Club, Membership, ResetLink
from clubs.names import name_key
from clubs.services import create_club
from clubs.writing import NO_CLUB, writing

USERNAME_LENGTH = 60
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200


def find_account(username: str) -> User | None:
    """Return the account with this username, or `None`. Ignores case, as phones capitalise."""
    exact = User.objects.filter(username=name_key(username)).first()
    return exact or User.objects.filter(username__iexact=username.strip()).first()


def create_account(username: str, password: str) -> User:
    """Save a new account. Raises `Unreadable`, or `Conflict` if the username is taken."""
    account = User(username=name_key(username))
    try:
        UnicodeUsernameValidator()(account.username)
    except ValidationError:
        problem = "A username is letters, digits and @ . + - _, with no spaces."
        raise Unreadable(problem, field="username") from None
    if len(account.username) > USERNAME_LENGTH:
        raise Unreadable(f"A username has at most {USERNAME_LENGTH} characters.", field="username")
    taken = Conflict("Someone already has this username.", field="username")
    if find_account(username):
        raise taken
    choose_password(account, password)
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        raise taken from None
    return account


def choose_password(account: User, password: str) -> None:
    """Set the password without saving it. Raises `Unreadable` if it is easy to guess."""
    checks: list[Any] = [
        password_validation.MinimumLengthValidator(SHORTEST_PASSWORD),
        password_validation.CommonPasswordValidator(),
        password_validation.UserAttributeSimilarityValidator(),
    ]
    try:
        password_validation.validate_password(password, account, checks)
    except ValidationError as error:
        raise Unreadable(error.messages[0], field="password") from None
    account.set_password(password)


def close_account(account: User) -> None:
    """Erase an account's name and ways to sign in. Its id stays, as stored events refer to it."""
    account.username = f"former-member-{secrets.token_hex(4)}"
    account.is_active = False
    account.set_unusable_password()
    account.save()
    account.tokens.all().delete()
    ResetLink.objects.filter(user=account).delete()


def _first_account() -> User | None:
    """Return the oldest account with a password. One made by `flickroll token` has none."""
    return (
        User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("id").first()
    )


def awaits_first_account() -> bool:
    return _first_account() is None


def may_back_up(account: User) -> bool:
    """Whether `account` may download a backup of the whole server.

    An administrator may, and so may the first account while it organises every club. Being first is
    not enough: a fellow organiser can reset that account's password, and must not reach another
    club that way.
    """
    if account.is_superuser:
        return True
    organised = account.memberships.filter(role=Membership.Role.ORGANISER).values("club")
    return account == _first_account() and not Club.objects.exclude(id__in=organised).exists()


def _first_run_secret() -> str:
    # From the secret key, so that every process agrees and a restart prints the same link.
    return salted_hmac("clubs.first-run", "", algorithm="sha256").hexdigest()[:32]


def first_run_path() -> str | None:
    """Return the path of the set-up page, or `None` once the first account exists."""
    return reverse("first-run", args=[_first_run_secret()]) if awaits_first_account() else None


def require_first_run(secret: str) -> None:
    """Raise `Http404` unless `secret` is the set-up link's, and that link is unused."""
    if not constant_time_compare(secret, _first_run_secret()) or not awaits_first_account():
        raise Http404("This set-up link is wrong, or has been used already.")


def first_run(secret: str, username: str, password: str, club: dict[str, Any]) -> tuple[User, Club]:
    """Create the first account and its club, given the set-up link's secret."""
    with writing(NO_CLUB):
        require_first_run(secret)
        account = create_account(username, password)
        return account, create_club(account, **club)
