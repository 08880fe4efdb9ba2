"""Routes under /api/v1/."""

from django.urls import path

from leagues.nights import api, day_api

urlpatterns = [
    path("seasons/<int:pk>/night/", api.ClubNight.as_view()),
    path("seasons/<int:pk>/day/", day_api.SeasonDay.as_view()),
]
