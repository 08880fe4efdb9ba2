"""Routes under /api/v1/."""

from django.urls import path

from stats import api, explore_api, live, plays_api, rankings_api
from stats.change_feed_api import ClubChanges
from stats.plays.files import FORMATS

STATISTICS = {
    "seasons/<int:pk>/table/": api.Table,
    "seasons/<int:pk>/forecast/": api.Forecast,
    "seasons/<int:pk>/guide/": api.Guide,
    "seasons/<int:pk>/stats/": api.SeasonStatistics,
    "matches/<int:pk>/stats/": api.MatchStatistics,
    "matches/<int:pk>/moments/": api.Moments,
    "players/<int:pk>/stats/": api.PlayerStatistics,
    "clubs/<int:pk>/stats/": api.ClubStatistics,
    "circuits/<int:pk>/ranking/": rankings_api.CircuitRanking,
    "players/<int:pk>/divisions/": rankings_api.PlayerDivisions,
}
PLAYS = {
    "seasons": plays_api.SeasonPlays,
    "matches": plays_api.MatchPlays,
    "players": plays_api.PlayerPlays,
    "clubs": plays_api.ClubPlays,
}

urlpatterns = [
    *(
        path(f"{whose}/<int:pk>/plays.{extension}", plays_api.as_file(view, extension))
        for whose, view in PLAYS.items()
        for extension in FORMATS
    ),
    path("clubs/<int:pk>/changes/", ClubChanges.as_view()),
    path("clubs/<int:pk>/games/<slug:key>/explore/", explore_api.Answer.as_view()),
    path("clubs/<int:pk>/games/<slug:key>/explore/answer.csv", explore_api.AnswerSheet.as_view()),
    path("clubs/<int:pk>/games/<slug:key>/explore/plays.csv", explore_api.AnswerPlays.as_view()),
    path("players/<int:pk>/ratings/", api.RatingHistory.as_view()),
    path("games/", api.Games.as_view()),
    path("seasons/<int:pk>/live/", live.SeasonLive.as_view()),
    path("clubs/<int:pk>/live/", live.ClubLive.as_view()),
    *(path(route, view.as_view()) for route, view in STATISTICS.items()),
    *(path(f"{route}<slug:sheet>.csv", api.as_csv(view)) for route, view in STATISTICS.items()),
]
