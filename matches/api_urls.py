"""Routes under /api/v1/."""

from django.urls import path

from matches import api
from matches.live import Live
from matches.logs.api import FriendlyLogs, LogFile
from matches.scorer.api import Detail, MatchClock, Scoring, ScoringLink, Throws

urlpatterns = [
    path("matches/<int:pk>/events/", api.Events.as_view()),
    path("matches/<int:pk>/live/", Live.as_view()),
    path("matches/<int:pk>/state/", api.State.as_view()),
    path("matches/<int:pk>/scoring/", Scoring.as_view()),
    path("matches/<int:pk>/clock/", MatchClock.as_view()),
    path("matches/<int:pk>/log/", LogFile.as_view()),
    path("clubs/<int:pk>/logs/", FriendlyLogs.as_view()),
    path("matches/<int:pk>/scoring-link/", ScoringLink.as_view()),
    path("matches/<int:pk>/detail/", Detail.as_view()),
    path("matches/<int:pk>/throws/", Throws.as_view()),
    path("matches/<int:pk>/", api.MatchDetail.as_view()),
    path("matches/", api.Matches.as_view()),
]
