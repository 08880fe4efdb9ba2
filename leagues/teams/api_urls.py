"""Routes under /api/v1/."""

from django.urls import path

from leagues.teams import api

urlpatterns = [
    path("seasons/<int:pk>/squads/", api.Squads.as_view()),
    path("squads/<int:pk>/", api.SquadDetail.as_view()),
    path("team-matches/<int:pk>/", api.TeamMatch.as_view()),
    path("team-matches/<int:pk>/line-up/", api.LineUp.as_view()),
    path("team-matches/<int:pk>/substitution/", api.Substitution.as_view()),
    path("team-matches/<int:pk>/ruling/", api.Ruling.as_view()),
]
