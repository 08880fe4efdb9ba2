"""Pages."""

from django.urls import path

from matches.logs import views as logs
from matches.scorer import views as scorer

urlpatterns = [
    path("score/<int:pk>/", scorer.score_page),
    path("organise/matches/<int:pk>/log/", logs.match_upload),
    path("organise/clubs/<int:pk>/log/", logs.friendly_upload),
    path("organise/matches/<int:pk>/link/", scorer.link_page),
]
