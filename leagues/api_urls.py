"""Routes under /api/v1/."""

from django.urls import include, path

urlpatterns = [
    path("", include("leagues.seasons.api.urls")),
]
