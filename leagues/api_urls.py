"""Routes under /api/v1/."""

from django.urls import include, path

urlpatterns = [
    path("", include("leagues.seasons.api.urls")),
    path("", include("leagues.results.api_urls")),
    path("", include("leagues.nights.api_urls")),
    path("", include("leagues.teams.api_urls")),
    path("", include("leagues.finals.api_urls")),
    path("", include("leagues.tournaments.api_urls")),
    path("", include("leagues.divisions.api_urls")),
    path("", include("leagues.circuits.api_urls")),
    path("", include("leagues.calendars.api_urls")),
]
