"""The dashboard's addresses, and those that Dash needs under /_dash/."""

from django.urls import path, re_path

from dashboard import bundles, views

urlpatterns = [
    path("_dash/changes/", views.changes),
    path("_dash/_dash-update-component", views.callback),
    re_path(r"^_dash/(?P<path>_dash-layout|_dash-dependencies)\Z", views.wiring),
    path("_dash/_dash-component-suites/<slug:package>/<path:path>", bundles.bundle),
]
