"""API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User

from clubs.models import Token


def digest_of(secret: str) -> str:
    # The secrets are long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create_token(user: User, name: str = "") -> tuple[Token, str]:
    """A new token and its secret, which cannot be had again."""
    secret = f"flick_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=name, digest=digest_of(secret)), secret
