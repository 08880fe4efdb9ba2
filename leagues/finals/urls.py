"""Pages."""

from django.urls import path

from leagues.finals import pages

urlpatterns = [path("organise/seasons/<int:pk>/finals/", pages.finals_page)]
