"""A page's heading, breadcrumb, buttons and download links."""

from collections.abc import Iterable, Mapping, Sequence

from dash import html

from dashboard.page import Node, Visit
from dashboard.parts import aria, badge
from dashboard.sheets import sheet_links
from stats.queries.clubs import is_member, is_organiser
from stats.values.info import ClubInfo

Link = tuple[str, str]


def heading(
    title: str,
    club: ClubInfo,
    *,
    trail: Iterable[Link] = (),
    lede: Node = None,
    actions: Iterable[Node] = (),
) -> Node:
    words = [breadcrumb(club, trail), html.H1(title), html.P([lede], className="lede")]
    return html.Header(
        [html.Div(words), html.Div(list(actions), className="actions")], className="page-head"
    )


def breadcrumb(club: ClubInfo, trail: Iterable[Link] = (), *, simulated: bool = False) -> Node:
    steps = [(club.name, f"/clubs/{club.id}/"), *trail]
    links = [html.A(text, href=href) for text, href in steps]
    return html.Div(
        [
            html.Nav(links, className="breadcrumb", **aria(label="Breadcrumb")),
            simulated_badge(simulated or club.simulated),
        ],
        className="cluster trail",
    )


def simulated_badge(simulated: bool) -> Node:
    return badge("Simulated data", "simulated") if simulated else None


def button(text: str, href: str, style: str = "") -> Node:
    return html.A(text, href=href, className=f"button small {style}")


def organise_button(visit: Visit, club: ClubInfo, href: str) -> Node:
    return button("Organise", href, "primary") if is_organiser(visit.user, club.id) else None


def play_button(visit: Visit, club: ClubInfo) -> Node:
    member = is_member(visit.user, club.id)
    return button("Play now", f"/play/clubs/{club.id}/", "primary") if member else None


def shown_downloads(visit: Visit, content: Node) -> Node:
    """A link to each table and chart in `content`, which must hold all that the page has."""
    return _files("Download as shown (CSV): ", sheet_links(visit, content))


def downloads(files: Mapping[str, str], query: str = "") -> Node:
    """`files` maps a name to its path in the API."""
    links = [(name, f"/api/v1/{path}{query}") for name, path in files.items()]
    return _files("Download in full: ", links)


def _files(label: str, links: Sequence[Link]) -> Node:
    drawn = [html.A(name, href=href) for name, href in links]
    return html.P([label, *drawn], className="downloads") if drawn else None


def embed_link(club: ClubInfo, address: str) -> Node:
    """Leads to the line that shows the page at `address` on another site."""
    link = html.A("Put this on your own site", href=f"/share{address}")
    return html.P(link, className="downloads") if club.public else None
