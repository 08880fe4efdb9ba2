"""Links that are handed to someone else."""

from django.http import HttpRequest
from django.urls import reverse

from web.network import is_local, origin_for_phones


def link_to(request: HttpRequest, page: str, secret: str) -> str:
    return request.build_absolute_uri(reverse(page, args=[secret]))


def shareable(request: HttpRequest, page: str, secret: str) -> dict[str, str]:
    """For `clubs/link.html`. A link to localhost comes with one that a phone can open."""
    url = link_to(request, page, secret)
    for_phones = origin_for_phones(request) + reverse(page, args=[secret])
    return {
        "url": url,
        "for_phones": "" if not is_local(url) or is_local(for_phones) else for_phones,
    }
