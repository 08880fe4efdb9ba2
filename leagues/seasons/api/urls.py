"""Routes under /api/v1/."""

from django.urls import include, path

from leagues.seasons.api import entries, fixtures, seasons

_of_a_season = [
    path("", seasons.SeasonDetail.as_view()),
    path("next/", seasons.NextSeason.as_view()),
    path("entries/", entries.Entries.as_view()),
    path("entries/<int:entry>/", entries.EntryDetail.as_view()),
    path("entries/<int:entry>/withdrawal/", entries.Withdrawal.as_view()),
    path("adjustments/", entries.Adjustments.as_view()),
    path("adjustments/<int:adjustment>/", entries.AdjustmentDetail.as_view()),
    path("deciders/", entries.Deciders.as_view()),
    path("deciders/<int:decider>/", entries.DeciderDetail.as_view()),
    path("matches/", fixtures.Fixtures.as_view()),
    path("matches/<int:match>/", fixtures.FixtureDetail.as_view()),
    path("schedule/", fixtures.Schedule.as_view()),
    path("rounds/<int:round>/", fixtures.Round.as_view()),
]

urlpatterns = [
    path("leagues/", seasons.Leagues.as_view()),
    path("leagues/<int:pk>/", seasons.LeagueDetail.as_view()),
    path("leagues/<int:pk>/season-order/", seasons.SeasonOrder.as_view()),
    path("seasons/", seasons.Seasons.as_view()),
    path("seasons/<int:pk>/", include(_of_a_season)),
]
