"""The front door. With only one club to see, it is that club's page."""

from dash import html
from django.db.models import QuerySet

from clubs.access import visible
from clubs.models import Club, Player
from dashboard import watching
from dashboard.page import Node, Page, Visit, Watch
from dashboard.pages import club as club_page
from dashboard.panels import clubhouse
from dashboard.panels.headings import button, simulated_badge
from dashboard.parts import badge, card, empty
from matches.models import Match


def watch(visit: Visit) -> Watch:
    names = dict(_clubs(visit).values_list("id", "name"))
    clubs = list(names)
    return Watch((names, watching.live_scores(clubs)), watching.work_on(clubs))


def draw(visit: Visit) -> Page:
    clubs = _clubs(visit)
    found = list(clubs.order_by("name"))
    if len(found) == 1:
        return club_page.draw(visit, found[0].id)
    lede = "Live scores, tables and statistics, with every roll and flick on the record."
    banner = clubhouse.banner(visit, "Flickroll", lede, simulated=False)
    if not found:
        text = "A private club shows once you have signed in. Organisers start one under Organise."
        nothing = card(
            "Clubs", empty("No club to show yet", text), button("Organise", "/organise/")
        )
        return Page("Home", [banner, nothing])
    matches = Match.objects.filter(club__in=clubs)
    return Page(
        "Home",
        [
            banner,
            clubhouse.search_results(visit, Player.objects.filter(club__in=clubs)),
            clubhouse.live_now(matches),
            card("Clubs", html.Ul([_club(club) for club in found], className="rows")),
            clubhouse.latest_and_next(matches),
        ],
    )


def _clubs(visit: Visit) -> QuerySet[Club]:
    return visible(Club.objects.all(), visit.user, "")


def _club(club: Club) -> Node:
    mark = simulated_badge(club.simulated) if club.public else badge("Private")
    return html.Li([html.A(club.name, href=f"/clubs/{club.id}/"), mark])
