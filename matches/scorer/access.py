"""A scoring link's key in the API: `Authorization: Bearer score_...`."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.views import APIView

from clubs.access import get_visible
from matches.models import Match
from matches.recorders import Recorder, link_recorder, recorder_for
from matches.scorer.links import KEY_PREFIX, REVOKED, key_is_valid
from web import rows


class LinkAuthentication(BaseAuthentication):
    """Leaves the match that the key opens in `request.auth`."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Match] | None:
        scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not key.strip().startswith(KEY_PREFIX):
            return None
        match = rows.fetch(Match, "id = %s", (request.parser_context or {})["kwargs"]["pk"])
        if match is None or not key_is_valid(key.strip(), match):
            raise AuthenticationFailed(REVOKED)
        return AnonymousUser(), match

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class LinkScheme(OpenApiAuthenticationExtension):
    target_class = LinkAuthentication
    name = "scoringLink"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "The `key` of a scoring link."}


class _HasLinkOrAccount(IsAuthenticatedOrReadOnly):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.auth, Match) or super().has_permission(request, view)


class ScorerView(APIView):
    """A route of one match, which that match's link opens too."""

    authentication_classes = (LinkAuthentication, *APIView.authentication_classes)
    permission_classes = (_HasLinkOrAccount,)


def requested_match(request: Request, pk: int) -> Match:
    """Return the match that the request's link opens or its user may read. Raises `Http404`."""
    if isinstance(request.auth, Match):
        return request.auth
    return get_visible(Match.objects.all(), request.user, pk)


def match_and_recorder(request: Request, pk: int) -> tuple[Match, Recorder]:
    """Return the match and its recorder. Raises `Http404` or `PermissionDenied`.

    Whoever may record a match may see it, so visibility is checked only on a refusal.
    """
    if isinstance(request.auth, Match):
        return request.auth, link_recorder(request.auth)
    match = rows.fetch(Match, "id = %s", pk) or requested_match(request, pk)
    try:
        return match, recorder_for(request.user, match)
    except PermissionDenied:
        requested_match(request, pk)
        raise
