"""Pages."""

from django.urls import path

from matches.scorer import views as scorer

urlpatterns = [
    path("organise/matches/<int:pk>/link/", scorer.link_page),
]
