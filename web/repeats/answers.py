"""Keeps an answer for a request's copies. It may hold a token, a link or a session, so it is
encrypted with a secret that only the same request gives again.
"""

import zlib
from base64 import urlsafe_b64encode
from functools import partial

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from basics.refusal import Conflict
from web.repeats.receipts import Attempt

SENT_TWICE = "That was sent twice, and done once."


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    # Who sent it, before and after: signing in changes both cookies.
    browsers: list[list[str]]


def encrypt_answer(attempt: Attempt, request: HttpRequest, response: HttpResponse) -> bytes:
    """`response`, as bytes that `repeat_answer` opens for a copy of `request`."""
    after = request.COOKIES | _cookies_set(response)
    answer = _Answer(
        response.status_code,
        dict(response.headers),
        [cookie.OutputString() for cookie in response.cookies.values()],
        response.content,
        [_browser(request.COOKIES), _browser(after)],
    )
    return _cipher(attempt).encrypt(zlib.compress(msgspec.msgpack.encode(answer), 1))


def repeat_answer(attempt: Attempt, request: HttpRequest, stored: bytes) -> HttpResponse:
    """The first answer again. Raises `Conflict` for a form that another browser or session sent."""
    plain = zlib.decompress(_cipher(attempt).decrypt(stored))
    answer = msgspec.msgpack.decode(plain, type=_Answer)
    # Or Back, after signing out, would show a token, and another site could plant a session.
    if attempt.is_form and _browser(request.COOKIES) not in answer.browsers:
        raise Conflict("This form has been sent already. To send it anew, load its page again.")
    target = answer.headers.get("Location")
    kind = partial(HttpResponseRedirect, target) if target else HttpResponse
    response = kind(content=answer.body, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    response["Idempotent-Replayed"] = "true"
    if attempt.is_form and target:
        _say_sent_twice(response)
    return response


def _say_sent_twice(response: HttpResponse) -> None:
    """Add to the first answer's messages, as its sender may have meant to do the same again."""
    next_request = HttpRequest()
    next_request.COOKIES = {name: value for name, value in _cookies_set(response).items() if value}
    storage = CookieStorage(next_request)
    storage.add(messages.INFO, SENT_TWICE)
    storage.update(response)


def _cookies_set(response: HttpResponse) -> dict[str, str]:
    return {name: cookie.value for name, cookie in response.cookies.items()}


def _browser(cookies: dict[str, str]) -> list[str]:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return [cookies.get(name, "") for name in names]


def _cipher(attempt: Attempt) -> Fernet:
    return Fernet(urlsafe_b64encode(attempt.secret))
