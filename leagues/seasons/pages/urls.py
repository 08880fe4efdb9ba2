"""The organiser's pages for leagues and seasons."""

from django.urls import include, path

from leagues.seasons.pages import club, players, rulings, schedule, season

_of_a_season = [
    path("", season.overview, name="organise-season"),
    path("settings/", season.settings, name="season-settings"),
    path("delete/", season.delete_season, name="delete-season"),
    path("players/", players.players, name="season-players"),
    path("players/<int:entry>/", players.entry, name="season-entry"),
    path("players/<int:entry>/delete/", players.delete_entry, name="delete-entry"),
    path("players/<int:entry>/withdraw/", players.withdraw, name="withdraw"),
    path("players/<int:entry>/reinstate/", players.reinstate, name="reinstate"),
    path("adjustments/", rulings.adjustments, name="season-adjustments"),
    path(
        "adjustments/<int:adjustment>/delete/", rulings.delete_adjustment, name="delete-adjustment"
    ),
    path("deciders/", rulings.deciders, name="season-deciders"),
    path("deciders/<int:decider>/delete/", rulings.delete_decider, name="delete-decider"),
    path("schedule/", schedule.schedule, name="season-schedule"),
    path("schedule/add/", schedule.new_fixture, name="new-fixture"),
    path("schedule/clear/", schedule.clear_schedule, name="clear-schedule"),
    path("schedule/rounds/<int:round>/", schedule.move_round, name="move-round"),
]

urlpatterns = [
    path("organise/clubs/<int:pk>/", club.club_leagues, name="club-leagues"),
    path("organise/clubs/<int:pk>/friendly/", club.friendly, name="new-friendly"),
    path("organise/leagues/<int:pk>/", club.league, name="organise-league"),
    path("organise/leagues/<int:pk>/delete/", club.delete_league, name="delete-league"),
    path("organise/leagues/<int:pk>/season-order/", club.order_seasons, name="order-seasons"),
    path("organise/leagues/<int:pk>/new-season/", club.new_season, name="new-season"),
    path("organise/seasons/<int:pk>/", include(_of_a_season)),
    path("organise/matches/<int:pk>/fixture/", schedule.fixture, name="organise-fixture"),
    path("organise/matches/<int:pk>/fixture/state/", schedule.set_state, name="fixture-state"),
    path(
        "organise/matches/<int:pk>/fixture/delete/", schedule.delete_fixture, name="delete-fixture"
    ),
]
