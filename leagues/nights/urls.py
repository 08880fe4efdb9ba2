"""Pages."""

from django.urls import path

from leagues.nights import desk, pages, printing

urlpatterns = [
    path("organise/seasons/<int:pk>/night/", pages.night_page, name="night"),
    path("organise/seasons/<int:pk>/night/sheet/", pages.sheet),
    path("organise/seasons/<int:pk>/desk/", desk.desk, name="desk"),
    path("organise/seasons/<int:pk>/desk/print/draw/", printing.draw),
    path("organise/seasons/<int:pk>/desk/print/groups/", printing.groups),
    path("organise/seasons/<int:pk>/desk/print/cards/", printing.cards),
    path("seasons/<int:pk>/day/", desk.public, name="day"),
]
