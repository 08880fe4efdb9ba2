"""The organiser's pages for a tournament."""

from django.urls import include, path

from leagues.tournaments.pages import draw, setup, stages, swiss

_of_a_season = [
    path("format/", setup.choose_format, name="choose-format"),
    path("stages/", stages.season_stages, name="season-stages"),
    path("stages/new/", stages.edit_stage, name="new-stage"),
    path("stages/<int:stage>/", stages.edit_stage, name="edit-stage"),
    path("stages/<int:stage>/draw/", draw.stage_draw, name="stage-draw"),
    path("stages/<int:stage>/round/", swiss.next_round, name="swiss-round"),
]

urlpatterns = [
    path("organise/clubs/<int:pk>/tournament/", setup.new_tournament, name="new-tournament"),
    path("organise/seasons/<int:pk>/", include(_of_a_season)),
]
