"""Routes under /api/v1/."""

from django.urls import path

from matches import api

urlpatterns = [
    path("matches/<int:pk>/events/", api.Events.as_view()),
    path("matches/<int:pk>/state/", api.State.as_view()),
    path("matches/<int:pk>/log/", api.LogFile.as_view()),
    path("matches/<int:pk>/", api.MatchDetail.as_view()),
    path("matches/", api.Matches.as_view()),
]
