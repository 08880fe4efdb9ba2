"""A match's events as the replay shows them. Only what is new is drawn, or sent."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct, json

from basics.sides import SIDES, Pair
from dashboard.drawings import drawings_for
from dashboard.page import Feed
from dashboard.panels.counters import Figures, live_box
from games.events import Note, Score
from games.lifecycle import score_of
from games.replay import Replay, Step
from stats.queries.matches import latest_replay
from stats.timeline import commentary

_TRAIL = 8
_MATCHES_KEPT = 48
# Drawing the field is most of a moment's cost. An ordinary match's moments all come with theirs.
# Of a longer one only those at each end do, and a browser asks for others as it reaches them.
_ORDINARY, _AT_EACH_END, _DRAWN_AT_ONCE = 1000, 20, 200
_encoder = json.Encoder(enc_hook=str)


class _Frame(Struct):
    """One event, as `replay.js` shows it. `position` is SVG, or `None` until it is asked for."""

    seq: int
    kind: str
    side: str | None
    when: str
    score: str
    text: str
    position: str | None = None


@dataclass(frozen=True)
class _Timeline:
    """A match's frames, up to the event whose hash is `head`."""

    head: str = ""
    replay: Replay | None = None
    steps: list[Step] = field(default_factory=list)
    moments: list[_Frame] = field(default_factory=list)
    # `cursors[n]` names the first n moments, so that a browser can say what it holds.
    cursors: list[str] = field(default_factory=lambda: ["0."])
    box: dict[str, Figures] = field(default_factory=dict)


@dataclass
class _Cached:
    timeline: _Timeline = field(default_factory=_Timeline)
    # The timeline may be newer than the head that it was last asked for.
    asked_for: str = ""


def feed(match_id: int, head: str, names: Pair[str], cursor: str) -> Feed | None:
    """What a browser that holds `cursor` lacks, or `None` if it lacks nothing."""
    timeline = _timeline(match_id, head, names) if cursor else None
    if timeline is None or cursor == timeline.cursors[-1]:
        return None
    keep = timeline.cursors.index(cursor) if cursor in timeline.cursors else 0
    return Feed(
        keep=keep, moments=timeline.moments[keep:], cursor=timeline.cursors[-1], box=timeline.box
    )


def positions(match_id: int, head: str, names: Pair[str], cursor: str, first: int) -> list[str]:
    """The field at some moments from the index `first`, for a browser that holds `cursor`.

    Empty if those are no longer the match's moments.
    """
    timeline = _timeline(match_id, head, names)
    if timeline is None or timeline.replay is None or cursor not in timeline.cursors:
        return []
    end = min(first + _DRAWN_AT_ONCE, timeline.cursors.index(cursor))
    return [_position(timeline.replay, timeline.steps, index) for index in range(first, end)]


def _timeline(match_id: int, head: str, names: Pair[str]) -> _Timeline | None:
    cached = _cached(match_id, names)
    if head not in (cached.timeline.head, cached.asked_for):
        latest = latest_replay(match_id)
        if latest is None:
            return None
        cached.timeline = _extended(cached.timeline, match_id, *latest, names)
        cached.asked_for = head
    return cached.timeline


@lru_cache(maxsize=_MATCHES_KEPT)
def _cached(match_id: int, names: Pair[str]) -> _Cached:
    return _Cached()


def _extended(
    old: _Timeline, match_id: int, head: str, replay: Replay, names: Pair[str]
) -> _Timeline:
    steps = replay.steps()
    same = 0
    for step, known in zip(steps, old.steps, strict=False):
        if step != known:
            break
        same += 1
    moments, cursors = old.moments[:same], old.cursors[: same + 1]
    scores = score_of(replay.game, steps[same].before) if same < len(steps) else None
    for index, step in enumerate(steps[same:], same):
        before, scores = scores, score_of(replay.game, step.after)
        moment = _moment(replay, step, before or scores, scores, names)
        named = cursors[-1].encode() + _encoder.encode((moment, step.event))
        cursors.append(f"{index + 1}.{hashlib.blake2b(named, digest_size=6).hexdigest()}")
        if len(steps) <= _ORDINARY or not _AT_EACH_END <= index < len(steps) - _AT_EACH_END:
            moment.position = _position(replay, steps, index)
        moments.append(moment)
    return _Timeline(head, replay, steps, moments, cursors, live_box(match_id, replay))


def _position(replay: Replay, steps: list[Step], index: int) -> str:
    drawn = drawings_for(replay.game.key).field
    trail = steps[max(0, index + 1 - _TRAIL) : index + 1]
    return drawn.position(trail, replay.rules) if drawn else ""


def _moment(
    replay: Replay, step: Step, before: Pair[Score], after: Pair[Score], names: Pair[str]
) -> _Frame:
    game, drawings = replay.game, drawings_for(replay.game.key)
    scorers = [side for side in SIDES if after[side] != before[side]] if after != before else []
    if type(step.event) in game.event_types:
        kind = "score" if scorers else "play"
    elif isinstance(step.event, Note):
        # After the end it may be an organiser's, such as the reason for a correction.
        kind = "note late" if step.before.over else "note"
    else:
        kind = "break"
    period = drawings.period_name(step.after.period, replay.rules) if step.after.period else ""
    seconds = step.event.t
    clock = "" if seconds is None else f"{int(seconds) // 60}:{int(seconds) % 60:02}"
    return _Frame(
        seq=step.seq,
        kind=kind,
        side=scorers[0] if kind == "score" else None,
        when=f"{period} {clock}".strip(),
        score=f"{after.home.points}–{after.away.points}",
        text="Note: " * (kind == "note late") + commentary(game, step, names),
    )
