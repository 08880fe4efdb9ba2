"""What lets the scorer be added to a home screen and opened with no network."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

_FELT = "#0e4634"


@require_safe
def start_page(request: HttpRequest) -> HttpResponse:
    """The installed app's first page. The phone itself lists the matches that it has opened."""
    return render(request, "scorer/start.html")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from /score/, as a worker can look after only the pages below its own address."""
    return render(request, "scorer/worker.js", content_type="text/javascript")


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"scorer/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": "Flickroll scorer",
        "short_name": "Flickroll",
        "start_url": "/score/",
        # The whole site, so that signing in stays inside the app.
        "scope": "/",
        "display": "standalone",
        "theme_color": _FELT,
        "background_color": _FELT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
