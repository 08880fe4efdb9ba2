"""Pages."""

from django.urls import include, path

urlpatterns = [
    path("", include("leagues.seasons.pages.urls")),
    path("", include("leagues.calendars.urls")),
    path("", include("leagues.results.urls")),
    path("", include("leagues.nights.urls")),
    path("", include("leagues.finals.urls")),
    path("", include("leagues.tournaments.urls")),
    path("", include("leagues.divisions.urls")),
    path("", include("leagues.circuits.urls")),
    path("", include("leagues.teams.urls")),
]
