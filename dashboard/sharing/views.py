"""An embed, the page that gives its line, and the organiser's page for the club's website."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from dashboard import live
from dashboard.drawings import stylesheets
from dashboard.page import Moved, Visit, route_of
from dashboard.sharing import embeds, site_map, website
from dashboard.trees import classes_of, components_in
from stats.queries.clubs import find_club, is_organiser
from stats.queries.seasons import seasons_by_league
from stats.values.info import ClubInfo
from web.middleware import CONTENT_POLICY
from web.network import origin_for_phones
from web.spreadsheets import attachment

_THEMES = {"light": "Light", "dark": "Dark"}
_LINE = '<iframe src="{}" title="{}" width="100%" height="480" style="border:0"></iframe>'
# A download that has made no page for this long has stalled, and keeps no other waiting.
_STALLED_SECONDS = 10


@require_safe
@xframe_options_exempt
@cache_control(no_cache=True)
def embed(request: HttpRequest, **_: Any) -> HttpResponse:
    """The same for everyone: it is drawn without the request, so without any account."""
    visit = Visit.to(request.get_full_path(), request.user)
    try:
        page = msgspec.json.decode(live.draw(visit))
    except (Http404, Moved):
        page = None
    context = {"page": page, "theme": visit.choice("theme", _THEMES), "stylesheets": stylesheets()}
    html = render_to_string("dashboard/sharing/embed.html", context)
    headers = {"Content-Security-Policy": f"{CONTENT_POLICY}; form-action 'none'"}
    return HttpResponse(html, status=200 if page else 404, headers=headers)


@require_safe
@never_cache
def share(request: HttpRequest, *, tabs: bool, **_: Any) -> HttpResponse:
    """The line that embeds the page whose address follows `/share`. With `tabs`, any tab of it."""
    here = Visit.to(request.get_full_path(), request.user)
    tab = here.query.get("tab")
    query = {"tab": tab} if tabs and tab and embeds.has_tab(tab) else {}
    visit = Visit(request.user, here.path.removeprefix("/share"), query)
    route, ids = route_of(visit)
    club, page = route.watch(visit, **ids).club, route.draw(visit, **ids)
    assert club is not None
    theme = here.choice("theme", _THEMES)
    address = embeds.PREFIX + visit.link(theme=None if theme == "light" else theme)
    origin = origin_for_phones(request)
    context = {
        "club": find_club(request.user, club),
        "title": page.title,
        "back": visit.link(),
        "tabs": _tabs(here, live.as_plain(page.content)) if tabs else [],
        "themes": [(here.link(theme=key), text, key == theme) for key, text in _THEMES.items()],
        "address": address,
        # As text, to be escaped once more in the box that it is copied from.
        "line": "".join(format_html(_LINE, origin + address, page.title)),
        "is_reachable": origin.startswith("https:"),
        "section": "dashboard",
    }
    return render(request, "dashboard/sharing/share.html", context)


def _tabs(here: Visit, content: Any) -> list[tuple[str, str, bool]]:
    """Each of the page's own tabs: the address that shares it, its name, and if it is chosen."""
    strip = next(part for part in components_in(content) if "tabs" in classes_of(part))
    links = (link["props"] for link in strip["props"]["children"])
    named = {Visit.to(link["href"], here.user).query.get("tab"): link for link in links}
    return [
        (here.link(tab=tab), link["children"], "aria-current" in link)
        for tab, link in named.items()
        if embeds.has_tab(tab)
    ]


@require_safe
@never_cache
@login_required
def club_website(request: HttpRequest, pk: int) -> HttpResponse:
    context = {
        "club": _organised(request, pk),
        "tab": "website",
        "seasons": [seasons[0] for seasons in seasons_by_league(pk)],
        "most_pages": f"{site_map.MOST_PAGES:,}",
    }
    return render(request, "dashboard/sharing/website.html", context)


class _Download:
    """A website on its way. One is made at a time, to leave threads for other requests."""

    latest: "_Download | None" = None

    def __init__(self, club: ClubInfo) -> None:
        self._club, self._busy_until = club, 0.0

    def __iter__(self) -> Iterator[bytes]:
        _Download.latest, self._busy_until = self, time.monotonic() + _STALLED_SECONDS
        for part in website.zipped(self._club):
            self._busy_until = time.monotonic() + _STALLED_SECONDS
            yield part

    def close(self) -> None:
        self._busy_until = 0

    def is_busy(self) -> bool:
        return time.monotonic() < self._busy_until


@require_safe
@never_cache
@login_required
def download_website(request: HttpRequest, pk: int) -> HttpResponseBase:
    club = _organised(request, pk)
    if club.public and _Download.latest and _Download.latest.is_busy():
        messages.warning(request, "Another website is being made. Try again when it is done.")
    elif club.public:
        parts: Iterable[bytes] = _Download(club) if request.method == "GET" else []
        headers = attachment(f"{club.name} website", "zip")
        return StreamingHttpResponse(parts, "application/zip", headers=headers)
    return redirect("club-website", pk)


def _organised(request: HttpRequest, pk: int) -> ClubInfo:
    club = find_club(request.user, pk)
    if not is_organiser(request.user, pk):
        raise PermissionDenied("Only an organiser of this club can do that.")
    return club
