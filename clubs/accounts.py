"""Making and closing accounts, and the first one of an empty install."""

import secrets
from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from basics.refusal import Conflict, Unreadable
from clubs.models import Club, Owner, ResetLink
from clubs.names import name_key
from clubs.owners import HAS_PASSWORD
from clubs.services import create_club
from clubs.writing import NO_CLUB, writing

USERNAME_LENGTH = 60
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200


def find_account(username: str) -> User | None:
    """Return the account with this username, or `None`. Ignores case, as phones capitalise."""
    exact = User.objects.filter(username=name_key(username)).first()
    return exact or User.objects.filter(username__iexact=username.strip()).first()


def new_account(username: str, password: str) -> User:
    """Return an unsaved account. Raises `Unreadable`, or `Conflict` if the username is taken.

    Hashing the password is slow on purpose, so call this before taking any lock.
    """
    account = User(username=name_key(username))
    try:
        UnicodeUsernameValidator()(account.username)
    except ValidationError:
        problem = "A username is letters, digits and @ . + - _, with no spaces."
        raise Unreadable(problem, field="username") from None
    if len(account.username) > USERNAME_LENGTH:
        raise Unreadable(f"A username has at most {USERNAME_LENGTH} characters.", field="username")
    if find_account(username):
        raise _taken()
    choose_password(account, password)
    return account


def save_account(account: User) -> None:
    """Save what `new_account` gave. Raises `Conflict` if the username has been taken since."""
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        raise _taken() from None


def _taken() -> Conflict:
    return Conflict("Someone already has this username.", field="username")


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


def awaits_first_account() -> bool:
    """Whether nobody can sign in yet."""
    return not User.objects.filter(HAS_PASSWORD).exists()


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
    """Create the first account, as an owner, and its club, given the set-up link's secret."""
    require_first_run(secret)
    account = new_account(username, password)
    with writing(NO_CLUB):
        require_first_run(secret)
        save_account(account)
        Owner.objects.create(user=account)
        return account, create_club(account, **club)
