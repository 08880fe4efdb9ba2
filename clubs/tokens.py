"""API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from clubs.models import Token
from clubs.names import clean_name
from clubs.writing import NO_CLUB, writing


def digest_of(secret: str) -> str:
    """Return the hash under which a secret is stored."""
    # The secrets are long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create_token(user: User, name: str = "", *, read_only: bool = False) -> tuple[Token, str]:
    """Create an API token. Returns it with its secret, which is not stored."""
    name = clean_name(name, "A token's name") if name else ""
    secret = f"flick_{secrets.token_urlsafe(32)}"
    with writing(NO_CLUB):
        token = Token(user=user, name=name, digest=digest_of(secret), read_only=read_only)
        token.save()
    return token, secret


def live_tokens(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user, revoked_at=None)


def revoke_token(user: User, pk: int) -> None:
    """Revoke one of the user's tokens. Raises `Http404` if they have no such token."""
    with writing(NO_CLUB):
        if not live_tokens(user).filter(pk=pk).update(revoked_at=timezone.now()):
            raise Http404(f"You have no token {pk}.")
