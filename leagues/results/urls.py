"""Pages."""

from django.urls import path

from leagues.results import pages

urlpatterns = [
    path("organise/seasons/<int:pk>/results/", pages.season_results),
    path("organise/matches/<int:pk>/result/", pages.match_result),
    path("account/matches/", pages.my_matches),
]
