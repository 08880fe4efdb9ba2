"""Routes under /api/v1/."""

from django.urls import path

from leagues.tournaments import api

urlpatterns = [
    path("seasons/<int:pk>/stages/", api.SeasonStages.as_view()),
    path("seasons/<int:pk>/stages/<int:stage>/", api.StageDetail.as_view()),
    path("seasons/<int:pk>/stages/<int:stage>/draw/", api.Draw.as_view()),
    path("seasons/<int:pk>/stages/<int:stage>/swap/", api.Swap.as_view()),
    path("seasons/<int:pk>/stages/<int:stage>/rounds/", api.Rounds.as_view()),
    path("seasons/<int:pk>/seeding/", api.SeasonSeeding.as_view()),
    path("seasons/<int:pk>/placings/", api.SeasonPlacings.as_view()),
]
