"""`Authorization: Bearer TOKEN`."""

from typing import Any

from django.contrib.auth.models import User
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from clubs.tokens import digest_of
from web import rows

_HOLDER = (
    "is_active AND id = (SELECT user_id FROM clubs_token WHERE digest = %s AND revoked_at IS NULL)"
)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        user = rows.fetch(User, _HOLDER, digest_of(secret.strip()))
        if user is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
