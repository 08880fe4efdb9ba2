"""Routes under /api/v1/."""

from django.urls import path

from leagues.divisions import api

urlpatterns = [
    path("seasons/<int:pk>/divisions/", api.Divisions.as_view()),
    path("seasons/<int:pk>/divisions/rows.csv", api.DivisionsSheet.as_view()),
    path("seasons/<int:pk>/divisions/next/", api.NextDivisions.as_view()),
]
