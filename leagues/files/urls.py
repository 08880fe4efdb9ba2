"""Pages."""

from django.urls import path

from leagues.files import pages

urlpatterns = [
    path("organise/seasons/<int:pk>/files/", pages.files_page),
    path("seasons/<int:pk>/calendar/", pages.calendar_page, {"kind": "seasons"}),
    path("players/<int:pk>/calendar/", pages.calendar_page, {"kind": "players"}),
]
