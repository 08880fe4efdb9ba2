"""Routes under /api/v1/."""

from django.urls import path

from leagues.circuits import api

urlpatterns = [
    path("circuits/", api.Circuits.as_view()),
    path("circuits/<int:pk>/", api.CircuitDetail.as_view()),
    path("circuits/<int:pk>/seeding/", api.CircuitSeeding.as_view()),
]
