"""The organiser's pages for circuits."""

from django.urls import path

from leagues.circuits import pages

urlpatterns = [
    path("organise/clubs/<int:pk>/circuit/", pages.new_circuit, name="new-circuit"),
    path("organise/circuits/<int:pk>/", pages.edit_circuit, name="organise-circuit"),
    path("organise/circuits/<int:pk>/seed/", pages.seed_season, name="seed-by-circuit"),
]
