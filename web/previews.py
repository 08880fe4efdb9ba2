"""Open Graph properties, which `web/preview.html` writes for a chat to show."""

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static


def preview(
    request: HttpRequest, title: str, summary: str, *, simulated: bool = False
) -> dict[str, str] | None:
    """The Open Graph properties of the page that answers `request`."""
    # A chat asks with no account, but a phone's share button reads a member's own, private page.
    if request.user.is_authenticated:
        return None
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {
        "type": "website",
        "site_name": "Flickroll",
        "title": title,
        "description": ("Simulated data. " * simulated + summary).strip(),
        "url": origin + request.get_full_path(),
        "image": origin + static("scorer/icon-512.png"),
    }
