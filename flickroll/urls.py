"""Each app has `api_urls` for its routes under /api/v1/ and `urls` for its pages."""

from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from flickroll.backups.download import download_backup
from flickroll.health import healthz
from web.errors import no_such_route

# Patterns are tried in order, so taps and fans' polls come first.
urlpatterns = [
    path("api/v1/", include("matches.api_urls")),
    path("", include("dashboard.urls")),
    *(
        path("api/v1/", include(f"{app}.api_urls"))
        for app in ("clubs", "leagues", "imports", "stats")
    ),
    path("api/v1/schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path(r"^api/(?:v1/|docs)?$", RedirectView.as_view(pattern_name="api-docs")),
    re_path(r"^api/", no_such_route),
    path("healthz", healthz),
    path("organise/backup/", download_backup),
    *(path("", include(f"{app}.urls")) for app in ("clubs", "matches", "leagues", "imports")),
]
