"""Pages."""

from django.urls import path

from leagues.teams import match_page, squad_pages

urlpatterns = [
    path("organise/seasons/<int:pk>/teams/", squad_pages.teams, name="season-teams"),
    path("organise/squads/<int:pk>/", squad_pages.squad, name="organise-squad"),
    path("organise/team-matches/<int:pk>/", match_page.team_match, name="organise-team-match"),
]
