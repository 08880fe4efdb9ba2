"""Drawing a page, and the news that keeps an open one current.

A page's stream carries the drawing itself, not a hint to fetch it: a room of fans who each asked
after every tap would cost as much as polling.
"""

import threading
from typing import Any, NamedTuple

import msgspec
from cachetools import TTLCache
from dash.development.base_component import Component

from dashboard.page import Node, Visit, Watch, route_of
from streams.hints import Subject
from streams.views import News, digest, message

# For those who do not share a channel: members who see the same page, and browsers that poll.
_drawn: TTLCache[tuple[object, str, str], bytes] = TTLCache(200, ttl=5)
_drawn_lock = threading.Lock()
# Two drawings at once would each finish later, and take twice the turns from a tap.
_one_drawing = threading.Lock()
# What Dash calls each class of component.
_names: dict[type, dict[str, str]] = {}


class _Held(NamedTuple):
    """What a browser holds. An empty `feed` asks for none."""

    stamp: str
    feed: str
    clocks: str

    def __str__(self) -> str:
        return ":".join(self)


def draw(visit: Visit) -> bytes:
    """Draw the page afresh, as JSON. Raises `Http404` or `Moved`."""
    route, ids = route_of(visit)
    # Stamped first: a change while drawing then makes the stream draw again.
    return _draw(visit, digest(route.watch(visit, **ids).state))


def news(visit: Visit, cursor: str, *, in_steps: bool) -> News:
    """What a browser that holds `cursor` lacks: the events `feed`, `clocks` and `page`.

    With `in_steps`, the slow drawing is left for the next reading if there is other news.
    """
    route, ids = route_of(visit)
    watch: Watch = route.watch(visit, **ids)
    parts = cursor.split(":") if cursor.isascii() and cursor.isprintable() else []
    held, messages = _Held(*[*parts, "", "", ""][:3]), b""
    if watch.feed and (feed := watch.feed(held.feed)):
        held = held._replace(feed=feed.cursor)
        messages += message(msgspec.Raw(_encoder.encode(feed)), name="feed", id=held)
    if held.clocks != (clocks := digest(watch.clocks)):
        held = held._replace(clocks=clocks)
        messages += message(watch.clocks, name="clocks", id=held)
    stamp = digest(watch.state)
    more = held.stamp != stamp and in_steps and bool(messages)
    if held.stamp != stamp and not more:
        held = held._replace(stamp=stamp)
        messages += message(msgspec.Raw(_drawing(visit, watch, stamp)), name="page", id=held)
    subject, rest = Subject(watch.club, watch.match), 0 if more else watch.seconds
    return News(subject, messages, str(held), not visit.user.is_authenticated, rest, more)


def as_plain(node: Node) -> Node:
    """`node` as the lists and dicts that a browser gets."""
    return msgspec.json.decode(_encoder.encode(node))


def _drawing(visit: Visit, watch: Watch, stamp: str) -> bytes:
    key = None if watch.same_for_all else visit.user.pk, visit.link(), stamp

    def kept() -> bytes | None:
        with _drawn_lock:
            return _drawn.get(key)

    if found := kept():
        return found
    with _one_drawing:
        found = kept() or _draw(visit, stamp)
        with _drawn_lock:
            return _drawn.setdefault(key, found)


def _draw(visit: Visit, stamp: str) -> bytes:
    route, ids = route_of(visit)
    page = route.draw(visit, **ids)
    answer = {"title": page.title, "content": page.content, "bare": page.bare, "stamp": stamp}
    return _encoder.encode(answer | {"summary": page.summary})


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return "".join(value)
    if not isinstance(value, Component):
        return value.tolist()  # a NumPy number or array
    # What `to_plotly_json` gives, without trying every possible prop: a third of a page's time.
    props = {k: v for k, v in vars(value).items() if not k.startswith(("_", "available_"))}
    if type(value) not in _names:
        plain = value.to_plotly_json()
        _names[type(value)] = {"type": plain["type"], "namespace": plain["namespace"]}
    return {"props": props, **_names[type(value)]}


_encoder = msgspec.json.Encoder(enc_hook=_plain)
