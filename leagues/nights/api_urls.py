"""Routes under /api/v1/."""

from django.urls import path

from leagues.nights import api

urlpatterns = [path("seasons/<int:pk>/night/", api.ClubNight.as_view())]
