"""The home page. With only one club to see, it is that club's page."""

from dash import html

from dashboard.page import Node, Page, Visit, Watch
from dashboard.pages import club as club_page
from dashboard.panels import overview
from dashboard.panels.headings import button, simulated_badge
from dashboard.parts import badge, card, empty
from stats.queries import changes
from stats.queries.clubs import visible_clubs
from stats.queries.match_lists import MatchFilter
from stats.values.info import ClubInfo


def watch(visit: Visit) -> Watch:
    names = {club.id: club.name for club in visible_clubs(visit.user)}
    return Watch(None, (names, changes.in_clubs(list(names))))


def draw(visit: Visit) -> Page:
    found = visible_clubs(visit.user)
    if len(found) == 1:
        return club_page.draw(visit, found[0].id)
    lede = "Live scores, tables and statistics, with every roll and flick on the record."
    play = button("Play now", "/play/", "primary") if visit.user.is_authenticated else None
    banner = overview.banner(visit, "Flickroll", lede, play, simulated=False)
    if not found:
        text = "A private club shows once you have signed in. Organisers start one under Organise."
        nothing = card(
            "Clubs", empty("No club to show yet", text), button("Organise", "/organise/")
        )
        return Page("Home", [banner, nothing])
    clubs = [club.id for club in found]
    matches = MatchFilter(clubs=clubs)
    return Page(
        "Home",
        [
            banner,
            overview.search_results(visit, clubs),
            overview.live_now(matches),
            card("Clubs", html.Ul([_club(club) for club in found], className="rows")),
            overview.latest_and_next(matches),
        ],
    )


def _club(club: ClubInfo) -> Node:
    mark = simulated_badge(club.simulated) if club.public else badge("Private")
    return html.Li([html.A(club.name, href=f"/clubs/{club.id}/"), mark])
