"""Each app has `api_urls` for its routes under /api/v1/ and `urls` for its pages."""

from importlib.util import find_spec

from django.conf import settings
from django.urls import URLResolver, include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from flickroll.health import healthz
from web.errors import no_such_route

# Patterns are tried in order, so taps and streams come first.
_BUSIEST = ("matches.api_urls", "dashboard.urls")


def _of_other_apps(prefix: str, module: str) -> list[URLResolver]:
    """Includes `module` from every app that has it, lowest layer first."""
    names = [f"{app}.{module}" for app in reversed(settings.OWN_APPS)]
    others = [name for name in names if name not in (*_BUSIEST, __name__) and find_spec(name)]
    return [path(prefix, include(name)) for name in others]


urlpatterns = [
    path("api/v1/", include("matches.api_urls")),
    path("", include("dashboard.urls")),
    *_of_other_apps("api/v1/", "api_urls"),
    path("api/v1/schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path(r"^api/(?:v1/|docs)?$", RedirectView.as_view(pattern_name="api-docs")),
    re_path(r"^api/", no_such_route),
    path("healthz", healthz),
    path("", include("flickroll.owner.urls")),
    *_of_other_apps("", "urls"),
]
