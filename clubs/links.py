"""Links that are handed to someone else."""

from django.http import HttpRequest
from django.urls import reverse

from web.network import is_local, origin_for_phones


def link_to(request: HttpRequest, page: str, secret: str) -> str:
    """Return the absolute URL of the named page for `secret`."""
    return request.build_absolute_uri(reverse(page, args=[secret]))


def shareable(request: HttpRequest, page: str, secret: str) -> dict[str, str]:
    """Return the context of `clubs/link.html`: the URL and, if it is localhost, one for phones."""
    url = link_to(request, page, secret)
    for_phones = origin_for_phones(request) + reverse(page, args=[secret])
    return {
        "url": url,
        "for_phones": "" if not is_local(url) or is_local(for_phones) else for_phones,
    }
