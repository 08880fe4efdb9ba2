"""Routes under /api/v1/."""

from django.urls import path

from imports import api

urlpatterns = [
    path("seasons/<int:pk>/import/", api.Import.as_view()),
    path("seasons/<int:pk>/export.csv", api.ExportCsv.as_view()),
    path("seasons/<int:pk>/export.xlsx", api.ExportXlsx.as_view()),
]
