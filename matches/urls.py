"""Pages."""

from django.urls import path

from matches.logs import views as logs
from matches.play import views as play
from matches.scorer import installing
from matches.scorer import views as scorer

urlpatterns = [
    path("score/<int:pk>/", scorer.score_page),
    path("score/", installing.start_page),
    path("score/worker.js", installing.service_worker),
    path("score/manifest.json", installing.manifest),
    path("play/", play.choose_club),
    path("play/clubs/<int:pk>/", play.play_now),
    path("organise/clubs/<int:pk>/run-by/", play.who_runs_whom),
    path("organise/matches/<int:pk>/log/", logs.match_upload),
    path("organise/clubs/<int:pk>/log/", logs.friendly_upload),
    path("organise/matches/<int:pk>/link/", scorer.link_page),
]
