"""Routes under /api/v1/."""

from django.urls import path

from leagues.results import api

urlpatterns = [
    path("matches/<int:pk>/result/", api.ResultOfMatch.as_view()),
    path("matches/<int:pk>/confirm/", api.Confirm.as_view()),
    path("matches/<int:pk>/void/", api.Void.as_view()),
    path("seasons/<int:pk>/disputes/", api.Disputes.as_view()),
    path("seasons/<int:pk>/unconfirmed/", api.Unconfirmed.as_view()),
]
