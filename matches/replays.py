"""Loading a match's replay, with the recent ones kept in memory."""

import threading
from collections.abc import Iterator, Sequence

from cachetools import LRUCache

from basics.refusal import Conflict, Refusal
from events import store
from games.codec import codec_for
from games.events import Event
from games.log import Log
from games.replay import Replay
from matches.models import Match

_EVENTS_KEPT = 60_000
_MATCHES_KEPT = 200

# By match id: the head's hash and the replay. A short match weighs enough to keep both limits.
_recent: LRUCache[int, tuple[str, Replay]] = LRUCache(
    _EVENTS_KEPT, getsizeof=lambda kept: max(kept[1].version, _EVENTS_KEPT // _MATCHES_KEPT)
)
_recent_lock = threading.Lock()


class Unreplayable(Conflict):
    """The stored events no longer make a match: they were changed from outside."""

    def __init__(self, match: Match, cause: object) -> None:
        super().__init__(f"Match {match.id} cannot be replayed ({cause}). Run `flickroll verify`.")


def stored_events(match: Match, *, after: int = 0, up_to: int | None = None) -> list[Event]:
    """Read the events with `after` < seq <= `up_to`. Raises `Unreplayable`."""
    up_to = match.version if up_to is None else up_to
    return _read(match, store.bodies(match.id, after=after, up_to=up_to), up_to - after)


def events_by_match(matches: Sequence[Match]) -> dict[int, list[Event]]:
    """Read all the events of many matches, in a few queries. Raises `Unreplayable`."""
    begun = [match for match in matches if match.version]
    bodies = store.bodies_by_stream([match.id for match in begun])
    return {m.id: _read(m, bodies[m.id][: m.version], m.version) for m in begun}


def replays_afresh(matches: Sequence[Match]) -> Iterator[Replay]:
    """As `replay_afresh` of each, in a few queries."""
    events, under, start = events_by_match(matches), None, None
    for match in matches:
        if start is None or under != (match.game, match.rules):
            under, start = (match.game, match.rules), _start(match)
        yield _play(match, start, events[match.id]) if match.version else start


def replay_afresh(match: Match, at: int | None = None) -> Replay:
    """Replay the match from the database, without the cache, up to version `at` or its end."""
    return _continue(match, _start(match), at)


def replay_from(match: Match, bodies: list[str]) -> Replay:
    """As `replay_afresh`, from events that `store.bodies_by_stream` has read since the match."""
    return _play(match, _start(match), _read(match, bodies[: match.version], match.version))


def replay_of(match: Match) -> Replay:
    """Return the replay at `match.version`, reading only the events that are not cached."""
    with _recent_lock:
        head, replay = _recent.get(match.id, ("", None))
    if replay and head == match.head:
        return replay
    # The hash covers the whole past, so a replay from a rolled-back write is never built upon.
    if replay and replay.version < match.version and _hash_at(match, replay.version) == head:
        replay = _continue(match, replay, None)
    else:
        replay = replay_afresh(match)
    remember(match, replay)
    return replay


def remember(match: Match, replay: Replay) -> None:
    """Cache `replay` as the match's at its present head."""
    if not replay.version:  # until the first event, the rules may still change
        return
    with _recent_lock:
        _recent[match.id] = (match.head, replay)


def log_of(match: Match) -> Log:
    """Return the match's header and all its stored events as a `Log`."""
    names = match.home.name, match.away.name
    return Log(match.rulebook, match.read_rules(), stored_events(match), *names, match.simulated)


def _start(match: Match) -> Replay:
    return Replay.start(match.rulebook, match.read_rules())


def _read(match: Match, bodies: list[str], expected: int) -> list[Event]:
    if len(bodies) != expected:
        raise Unreplayable(match, "events are missing")
    try:
        return codec_for(match.rulebook).read_stored(bodies)
    except ValueError as error:
        raise Unreplayable(match, error) from None


def _continue(match: Match, replay: Replay, up_to: int | None) -> Replay:
    return _play(match, replay, stored_events(match, after=replay.version, up_to=up_to))


def _play(match: Match, replay: Replay, events: list[Event]) -> Replay:
    try:
        return replay.then(events)
    except Refusal as refusal:
        raise Unreplayable(match, f"event {refusal.seq}: {refusal.message}") from None


def _hash_at(match: Match, seq: int) -> str | None:
    return next((row.hash for row in store.rows(match.id, after=seq - 1, up_to=seq)), None)
