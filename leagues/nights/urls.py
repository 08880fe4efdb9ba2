"""Pages."""

from django.urls import path

from leagues.nights import pages

urlpatterns = [
    path("organise/seasons/<int:pk>/night/", pages.night_page, name="night"),
    path("organise/seasons/<int:pk>/night/sheet/", pages.sheet),
]
