"""Links that are handed to someone else."""

from django.http import HttpRequest
from django.urls import reverse


def link_to(request: HttpRequest, page: str, secret: str) -> str:
    return request.build_absolute_uri(reverse(page, args=[secret]))
