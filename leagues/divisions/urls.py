"""The organiser's pages for divisions."""

from django.urls import path

from leagues.divisions.pages import moves, overview, setting

urlpatterns = [
    path("organise/seasons/<int:pk>/divisions/", overview.divisions, name="season-divisions"),
    path("organise/seasons/<int:pk>/divisions/set/", setting.set_divisions, name="set-divisions"),
    path("organise/seasons/<int:pk>/divisions/next/", moves.next_divisions, name="next-divisions"),
]
