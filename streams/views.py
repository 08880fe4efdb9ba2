"""A stream's side in Django: an ordinary view, which answers once with what is new.

Under `flickroll serve` the hub keeps the answer open, and sends the same request again after each
write, with the last `cursor` as `Last-Event-ID`. So access is checked before every message. Under
any other server the answer ends, and the client asks again a second later.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from streams.hints import Subject

CONTENT_TYPE = "text/event-stream"
# The key in the ASGI scope under which the hub leaves a list, for the view to put its `News` in.
HELD = "flickroll.stream"


@dataclass(frozen=True)
class News:
    """What a client lacks, and how to go on following."""

    subject: Subject
    messages: bytes
    # What the client holds once it has the messages.
    cursor: str
    # Whether someone with no account would get the same, so that all can share one reading.
    for_anyone: bool
    # Seconds that must pass before the next reading.
    rest: float = 0
    # Whether to read again with no hint, as something slower was left out.
    more: bool = False


def message(data: Any, *, name: str | None = None, id: object = None) -> bytes:
    """Return one server-sent event, with `data` as JSON."""
    head = (f"event: {name}\n" if name else "") + ("" if id is None else f"id: {id}\n")
    return b"%sdata: %s\n\n" % (head.encode(), msgspec.json.encode(data))


def heartbeat() -> bytes:
    """Return a comment with the server's time, in milliseconds since 1970."""
    return b": time %d\n\n" % (time.time() * 1000)


def opening() -> bytes:
    """Return a stream's first words, by which a client can tell that no proxy holds it back."""
    return b"retry: 1000\n" + heartbeat()


def digest(value: object) -> str:
    """Return a short name for `value`, which changes when its `repr` does."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def cursor_of(request: HttpRequest) -> str:
    return request.META.get("HTTP_LAST_EVENT_ID", "")


def is_held(request: HttpRequest) -> bool:
    """Whether the answer to `request` stays open for later news."""
    return HELD in request.META.get("asgi.scope", ()) and request.GET.get("once") != "true"


def respond(request: HttpRequest, news: News) -> HttpResponse:
    """Hand `news` to the hub if it holds this request, or else answer with it and end."""
    # The second header asks nginx not to buffer.
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    if is_held(request):
        request.META["asgi.scope"][HELD].append(news)
        return HttpResponse(content_type=CONTENT_TYPE, headers=headers)
    return HttpResponse(opening() + news.messages, CONTENT_TYPE, headers=headers)


def describe_stream(messages: str) -> Callable[[Any], Any]:
    """Return a decorator that puts a stream in the OpenAPI, with the text `messages`."""
    resume = "The `id` of the last message heard. The stream begins with what came after it."
    once = "`true` ends the answer after what is new, for a client behind a proxy that buffers."
    # With no type, as some tools take it for the whole text and others for one event.
    events = {"description": "Server-sent events, each with JSON as its `data`."}
    return extend_schema(
        parameters=[
            OpenApiParameter("Last-Event-ID", str, "header", description=resume),
            OpenApiParameter("once", bool, description=once),
        ],
        responses={(200, CONTENT_TYPE): OpenApiResponse(events, messages)},
    )
