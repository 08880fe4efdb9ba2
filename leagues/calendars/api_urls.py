"""Routes under /api/v1/."""

from django.urls import path

from leagues.calendars import api

urlpatterns = [
    *(
        path(f"{kind}/<int:pk>/{route}", view.as_view(), {"kind": kind})
        for kind in ("seasons", "players")
        for route, view in (("calendar.ics", api.CalendarFeed), ("calendar/", api.CalendarAddress))
    ),
]
