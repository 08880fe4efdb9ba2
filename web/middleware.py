"""Checks that hold for every request, whether page or API."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from rest_framework.permissions import SAFE_METHODS

from basics.refusal import Refusal, Unreadable
from basics.strict_json import check_size
from web.dry_runs import check_dry_run
from web.errors import STATUS, describe, error_body
from web.rate_limit import RateLimit

# No inline script runs, and nothing is fetched from elsewhere. Plotly needs the `eval`.
CONTENT_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'"
)


class GuardMiddleware:
    """Applies the limits, guards dry runs, and turns expected errors into responses."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.rate_limit = RateLimit()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if wait := self.rate_limit.wait(request):
            message = f"Too many requests from your address. Try again in {wait} seconds."
            response = error_response(request, error_body("throttled", message))
            response["Retry-After"] = wait
            return response
        try:
            _check(request)
        except Refusal as refusal:
            return error_response(request, refusal.as_json())
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if is_api(request) and request.method not in SAFE_METHODS:
            try:
                check_dry_run(request, view)
            except Refusal as refusal:
                return error_response(request, refusal.as_json())
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404 | PermissionDenied) and not is_api(request):
            return None
        body = describe(error)
        return error_response(request, body) if body else None


def _check(request: HttpRequest) -> None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if str(length).isdigit():
        check_size(int(length))
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise Unreadable("The address holds a NUL character.")
    try:
        # Django takes any codec's name for a charset, even `hex`, and then fails to read with it.
        b"a".decode(request.encoding or "utf-8", "replace")
    except (LookupError, UnicodeError):
        raise Unreadable("The `charset` in `Content-Type` is no text encoding.") from None


def is_api(request: HttpRequest) -> bool:
    """Whether `request` is answered in JSON."""
    return request.path.startswith(("/api/", "/healthz"))


def error_response(request: HttpRequest, body: dict[str, Any]) -> HttpResponse:
    """An error's `body` as JSON for the API, and as a page for the rest."""
    status = STATUS[body["error"]["code"]]
    if is_api(request):
        return JsonResponse(body, status=status)
    # Without the request: the page must not need the database, which may be what failed.
    page = render_to_string("web/refused.html", body)
    return HttpResponse(page, status=status)
