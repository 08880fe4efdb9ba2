"""A public club's pages as a zip of static files, which any host can serve.

It is made page by page as it is sent, outside any transaction, so it costs the server what one
quick reader would, and little memory.
"""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify

from dashboard.drawings import stylesheets
from dashboard.live import as_plain
from dashboard.markup import to_html
from dashboard.page import Moved, Page, Visit, route_of
from dashboard.panels.lists import day_of
from dashboard.parts import empty
from dashboard.sharing import site_map
from dashboard.sharing.previews import description
from dashboard.sharing.static_pages import StaticPage
from stats.values.info import ClubInfo

# Users' text cannot look like this, as its quotes are escaped.
_ASSET = re.compile(f'(href|src)="{re.escape(settings.STATIC_URL)}([^"]+)"')
_CUT = (
    "This club has more pages than a website holds: {:,} in all, and {:,} of one kind.\n"
    "Where a page is left out, its name is plain text and not a link.\n"
)


class _Outbox:
    """Takes what `ZipFile` writes, until it is sent."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, part: bytes) -> int:
        self._parts.append(part)
        return len(part)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def zipped(club: ClubInfo) -> Iterator[bytes]:
    """The zip, a file at a time. All of it is in one folder, which is named after the club."""
    folder, outbox = slugify(club.name)[:60] or "website", _Outbox()
    with ZipFile(outbox, "w") as archive:
        for name, content in files(club):
            entry = ZipInfo(f"{folder}/{name}", time.localtime()[:6])
            entry.external_attr = 0o100644 << 16  # a web server's own account has to read it
            archive.writestr(entry, content, ZIP_DEFLATED)
            yield outbox.take()
    yield outbox.take()


def files(club: ClubInfo) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the website, and its content."""
    pages, assets = site_map.SiteMap(club.id), set[str]()
    context = {
        "club": club,
        "made": day_of(timezone.now(), club, with_time=True),
        "stylesheets": stylesheets(),
    }
    for visit, name in pages:
        page = _page(visit, pages)
        html = render_to_string("dashboard/sharing/static_page.html", context | {"page": page})
        assets.update(path for _, path in _ASSET.findall(html))
        yield name, _ASSET.sub(r'\1="static/\2"', html).encode()
    for path in sorted(assets):
        yield f"static/{path}", Path(str(finders.find(path))).read_bytes()
    if pages.cut:
        yield "left-out.txt", _CUT.format(site_map.MOST_PAGES, site_map.MOST_OF_A_KIND).encode()


def _page(visit: Visit, pages: site_map.SiteMap) -> Page:
    """Its content is one string of HTML."""
    route, ids = route_of(visit)
    with suppress(Http404, Moved):
        page = route.draw(visit, **ids)
        content = as_plain(page.content)
        html = to_html(StaticPage(visit, pages.file_for).changed(content))
        return Page(page.title, [html], summary=description(content, page.summary))
    # Another page already links to it.
    gone = empty("This page has gone", "It was removed while the website was being made.")
    return Page("Gone", [to_html(as_plain(gone))])
