"""Routes under /api/v1/."""

from django.urls import path

from leagues.finals import api

urlpatterns = [
    path("seasons/<int:pk>/finals/", api.SeasonFinals.as_view()),
    path("seasons/<int:pk>/finals/start/", api.StartFinals.as_view()),
    path("seasons/<int:pk>/close/", api.CloseSeason.as_view()),
    path("seasons/<int:pk>/reopen/", api.ReopenSeason.as_view()),
]
