"""Pages."""

from django.urls import path

from imports import pages

urlpatterns = [
    path("organise/seasons/<int:pk>/files/", pages.files_page),
]
