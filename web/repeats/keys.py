"""Decides which requests are copies of one another.

A form needs no key of its own: `{% csrf_token %}` is masked afresh each time that a page is drawn.
So a copy has the same token, address and values, and a page loaded again starts anew.
"""

from collections.abc import Callable
from copy import copy
from hashlib import sha256
from typing import Any

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import APIException

from basics.refusal import Unreadable
from web.repeats.receipts import Attempt

HEADER = "Idempotency-Key"
LONGEST_KEY = 255
KEY_PATTERN = "^[!-~]([ -~]*[!-~])?$"


def form_attempt(request: HttpRequest) -> Attempt | None:
    """The attempt that a posted form is, or `None` if the request is no form."""
    token = request.POST.get("csrfmiddlewaretoken")
    if not token:
        return None
    return _attempt(request, (token, request.path), _fields(request), is_form=True)


def api_attempt(request: HttpRequest, view: Callable[..., Any], kwargs: Any) -> Attempt | None:
    """The attempt that a write with an `Idempotency-Key` is. Raises `Unreadable` for a bad key.

    Gives `None` if the route does not exist or will refuse the sender's credentials.
    """
    key = request.META["HTTP_IDEMPOTENCY_KEY"]
    if not (0 < len(key) <= LONGEST_KEY and key.isascii() and key.isprintable()):
        raise Unreadable(f"`{HEADER}` takes 1 to {LONGEST_KEY} ASCII characters, such as a UUID.")
    # Read first, so that Django keeps it for the view.
    body = request.body
    sender = _sender(request, view, kwargs)
    if sender is None:
        return None
    # An upload's boundary changes each time that it is sent.
    is_upload = request.content_type == "multipart/form-data" and request.method == "POST"
    content = _fields(request) if is_upload else sha256(body).digest()
    return _attempt(request, (sender, key), content, is_form=False)


def _sender(request: HttpRequest, view: Any, kwargs: Any) -> int | str | None:
    """An account's id, else a scoring link or nothing, by the route's own authentication."""
    if not hasattr(view, "cls"):
        return None
    route = view.cls(**view.initkwargs)
    route.setup(request, **kwargs)
    try:
        # A copy, as authenticating changes the request's `user`.
        user = route.initialize_request(copy(request)).user
    except APIException:
        return None
    return user.pk or request.headers.get("Authorization", "")


def _fields(request: HttpRequest) -> list[Any]:
    found: list[Any] = sorted(request.POST.lists())
    for name in sorted(request.FILES):
        for file in request.FILES.getlist(name):
            found.append((name, sha256(file.read()).digest()))
            file.seek(0)
    return found


def _attempt(request: HttpRequest, name: object, content: object, *, is_form: bool) -> Attempt:
    # With the key in it, which is not stored, so no hash can be used to guess a password.
    whole = name, request.method, request.get_full_path(), content
    return Attempt(
        key=_hash("key", name).hex(),
        fingerprint=_hash("fingerprint", whole).hex(),
        secret=_hash("secret", whole),
        is_form=is_form,
    )


def _hash(purpose: str, value: object) -> bytes:
    return salted_hmac(f"web.repeats.{purpose}", ascii(value), algorithm="sha256").digest()
