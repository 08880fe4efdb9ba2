"""Pages."""

from django.urls import path

from matches.logs import views as logs
from matches.scorer import views as scorer

urlpatterns = [
    path("organise/matches/<int:pk>/log/", logs.match_upload),
    path("organise/clubs/<int:pk>/log/", logs.friendly_upload),
    path("organise/matches/<int:pk>/link/", scorer.link_page),
]
