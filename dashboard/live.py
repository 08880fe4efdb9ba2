"""Keeping open pages current, at a cost that does not grow with the number of fans.

Browsers poll. Everyone at one address shares one look at the database and one drawing of the page.
"""

import hashlib
import threading
import time
from dataclasses import dataclass, field
from typing import Any

import msgspec
from cachetools import LRUCache
from dash.development.base_component import Component

from clubs.writing import give_way
from dashboard.page import Visit, Watch, route_of

_LOOK_AGAIN_AFTER = 0.4
_DETAIL_WAITS = 8.0
_ADDRESSES_KEPT = 200


@dataclass(frozen=True)
class Drawn:
    """A page as JSON, with the stamp of what it showed and the time it was drawn."""

    stamp: str
    at: float
    json: bytes


@dataclass
class _Followed:
    """What is cached for one visitor at one address."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    watch: Watch | None = None
    looked_at: float = 0
    drawn: Drawn | None = None
    rests_until: float = 0


_followed: LRUCache[tuple[object, str], _Followed] = LRUCache(_ADDRESSES_KEPT)
_followed_lock = threading.Lock()


def draw(visit: Visit) -> Drawn:
    """Draw the page afresh. Raises `Http404` or `Moved`."""
    route, ids = route_of(visit)
    # Stamped first: a change while drawing then makes the browser ask again.
    watch = route.watch(visit, **ids)
    stamp, at = _stamp(watch), time.time()
    page = route.draw(visit, **ids)
    answer = {
        "title": page.title,
        "content": page.content,
        "bare": page.bare,
        "stamp": stamp,
        "at": at,
        "seconds": watch.seconds,
    }
    return Drawn(stamp, at, _encoder.encode(answer))


def changes(visit: Visit, stamp: str, drawn_at: float, cursor: str) -> bytes | None:
    """What a browser lacks that holds the page `stamp`, as JSON; `None` if it is current."""
    followed = _follow(visit)
    watch = _look(followed, visit)
    found: dict[str, Any] = {}
    if watch.feed and (feed := watch.feed(cursor)):
        found["feed"] = feed
    if _stamp(watch) != stamp:
        drawn = _redraw(followed, visit, watch, stamp, drawn_at)
        # Another web process may have given this browser a later drawing than ours.
        if drawn and drawn.stamp != stamp and drawn.at > drawn_at:
            found["page"] = msgspec.Raw(drawn.json)
    return _encoder.encode(found) if found else None


def _follow(visit: Visit) -> _Followed:
    key = visit.user.pk, visit.link()
    with _followed_lock:
        return _followed.setdefault(key, _Followed())


def _look(followed: _Followed, visit: Visit) -> Watch:
    watch, now = followed.watch, time.monotonic()
    if watch is None or now - followed.looked_at >= _LOOK_AGAIN_AFTER:
        route, ids = route_of(visit)
        watch = followed.watch = route.watch(visit, **ids)
        followed.looked_at = now
    return watch


def _redraw(
    followed: _Followed, visit: Visit, watch: Watch, held: str, held_at: float
) -> Drawn | None:
    drawn, stamp = followed.drawn, _stamp(watch)
    is_news = _news(drawn.stamp if drawn else held) != _news(stamp)
    if drawn and drawn.stamp == stamp and drawn.at > held_at:
        return drawn
    if drawn and not is_news and time.monotonic() < followed.rests_until:
        return drawn
    # While one thread draws, the others go back to serving: their browsers will ask again.
    if not followed.lock.acquire(blocking=False):
        return None
    try:
        give_way()
        drawn = followed.drawn = draw(visit)
        followed.looked_at = 0
        # The statistics follow a goal a moment later, and should not then be kept waiting.
        followed.rests_until = 0 if is_news else time.monotonic() + _DETAIL_WAITS
    finally:
        followed.lock.release()
    return drawn


def _stamp(watch: Watch) -> str:
    digests = (hashlib.sha256(repr(part).encode()) for part in (watch.news, watch.detail))
    return "-".join(digest.hexdigest()[:12] for digest in digests)


def _news(stamp: str) -> str:
    return stamp.partition("-")[0]


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return "".join(value)
    if not isinstance(value, Component):
        return value.tolist()  # a NumPy number or array
    # What `to_plotly_json` gives, without trying every possible prop: a third of a page's time.
    props = {k: v for k, v in vars(value).items() if not k.startswith(("_", "available_"))}
    return {"props": props, "type": value._type, "namespace": value._namespace}


_encoder = msgspec.json.Encoder(enc_hook=_plain)
