"""`Authorization: Bearer TOKEN`."""

from typing import Any

from django.contrib.auth.models import User
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from clubs.tokens import digest_of
from web import rows

_TOKEN = "SELECT user_id FROM clubs_token WHERE digest = %s AND revoked_at IS NULL"
_HOLDER = f"is_active AND id = ({_TOKEN})"
_WRITER = f"is_active AND id = ({_TOKEN} AND NOT read_only)"


class BearerAuthentication(BaseAuthentication):
    """Refuses a read-only token any write, and any view that sets `gives_write_access`."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        digest, view = digest_of(secret.strip()), (request.parser_context or {}).get("view")
        writes = request.method not in SAFE_METHODS or getattr(view, "gives_write_access", False)
        if user := rows.fetch(User, _WRITER if writes else _HOLDER, digest):
            return user, None
        if rows.fetch(User, _HOLDER, digest):
            raise PermissionDenied("This token is read-only. Use one that can write.")
        raise AuthenticationFailed("This token is unknown or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
