"""The dashboard's addresses, and those that Dash needs under /_dash/."""

from django.urls import path, re_path

from dashboard import bundles, sheets, views
from dashboard.interactive.explore import page as explore
from dashboard.interactive.views import routes
from dashboard.page import Route
from dashboard.pages import circuit, club, compare, game, home, match, player, screen, season
from dashboard.sharing import embeds
from dashboard.sharing import views as sharing

PAGES = {
    "": Route(home.draw, home.watch),
    "clubs/<int:pk>/": Route(club.draw, club.watch),
    "clubs/<int:pk>/screen/": Route(screen.draw, screen.watch),
    "clubs/<int:pk>/games/<slug:key>/": Route(game.draw, game.watch),
    "seasons/<int:pk>/": Route(season.draw, season.watch),
    "circuits/<int:pk>/": Route(circuit.draw, circuit.watch),
    "circuits/<int:pk>/players/<int:player>/": Route(circuit.draw_total, circuit.watch_total),
    "matches/<int:pk>/": Route(match.draw, match.watch),
    "players/<int:pk>/": Route(player.draw, player.watch),
    "players/<int:pk>/vs/<int:other>/": Route(compare.draw, compare.watch),
}
# The pages that another site may show a part of, and which part.
_EMBEDS = {
    "clubs/<int:pk>/": embeds.live_scores,
    "seasons/<int:pk>/": embeds.standings,
    "circuits/<int:pk>/": embeds.standings,
    "matches/<int:pk>/": embeds.scoreboard,
}

urlpatterns = [
    *(path(address, views.page, {"route": route}) for address, route in PAGES.items()),
    re_path(r"^csv(?P<page>/[\w/-]+/)(?P<slug>[\w-]+)\.csv\Z", sheets.download),
    path("_dash/live/", views.stream),
    path("_dash/_dash-update-component", views.callback),
    re_path(r"^_dash/(?P<path>_dash-layout|_dash-dependencies)\Z", views.wiring),
    path("matches/<int:pk>/positions/", views.positions),
    path("_dash/_dash-component-suites/<slug:package>/<path:path>", bundles.bundle),
    *routes(
        "clubs/<int:pk>/games/<slug:key>/explore/",
        explore.app,
        "dashboard/explore.css",
        explore.first_answer,
    ),
    path("clubs/<int:pk>/explore/", explore.first_game),
    *(
        path(f"embed/{address}", sharing.embed, {"route": embeds.embedded(PAGES[address], pick)})
        for address, pick in _EMBEDS.items()
    ),
    *(
        path(f"share/{address}", sharing.share, {"tabs": address.startswith("seasons")})
        for address in _EMBEDS
    ),
    path("organise/clubs/<int:pk>/website/", sharing.club_website, name="club-website"),
    path("organise/clubs/<int:pk>/website.zip", sharing.download_website, name="download-website"),
]
