"""Routes under /api/v1/."""

from django.urls import path

from leagues.files import api

urlpatterns = [
    path("seasons/<int:pk>/import/", api.Import.as_view()),
    path("seasons/<int:pk>/export.csv", api.ExportCsv.as_view()),
    path("seasons/<int:pk>/export.xlsx", api.ExportXlsx.as_view()),
    *(
        path(f"{kind}/<int:pk>/{route}", view.as_view(), {"kind": kind})
        for kind in ("seasons", "players")
        for route, view in (("calendar.ics", api.CalendarFeed), ("calendar/", api.CalendarAddress))
    ),
]
