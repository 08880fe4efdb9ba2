"""Pages."""

from django.urls import path

from leagues.calendars import pages

urlpatterns = [
    path("seasons/<int:pk>/calendar/", pages.calendar_page, {"kind": "seasons"}),
    path("players/<int:pk>/calendar/", pages.calendar_page, {"kind": "players"}),
]
