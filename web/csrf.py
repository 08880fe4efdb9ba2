"""The page for a form that fails Django's check of where it came from."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.csrf import csrf_failure


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Behind a TLS proxy that Flickroll was not told of, every form fails, and none has expired."""
    sent_over_tls = request.headers.get("Origin", "").startswith("https://")
    if settings.PUBLIC_URL or request.is_secure() or not sent_over_tls:
        return csrf_failure(request, reason)
    return csrf_failure(request, reason, "web/no_public_url.html")
