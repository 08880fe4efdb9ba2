"""A match's events as the replay shows them. Only what is new is drawn, or sent."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from basics.sides import SIDES, Pair
from dashboard.drawings import drawings_for
from dashboard.page import Feed
from dashboard.panels.counters import Figures, live_box
from games.events import Note
from games.lifecycle import score_of
from games.replay import Replay, Step
from stats.queries.matches import latest_replay
from stats.timeline import commentary

_TRAIL = 8
_MATCHES_KEPT = 48


class _Frame(Struct):
    """One event, as `replay.js` shows it. `position` is SVG."""

    seq: int
    kind: str
    side: str | None
    when: str
    score: str
    text: str
    position: str


@dataclass(frozen=True)
class _Timeline:
    """A match's frames, up to the event whose hash is `head`."""

    head: str = ""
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
    if not cursor:
        return None
    cached = _cached(match_id, names)
    if head not in (cached.timeline.head, cached.asked_for):
        latest = latest_replay(match_id)
        if latest is None:
            return None
        cached.timeline = _extended(cached.timeline, match_id, *latest, names)
        cached.asked_for = head
    timeline = cached.timeline
    if cursor == timeline.cursors[-1]:
        return None
    keep = timeline.cursors.index(cursor) if cursor in timeline.cursors else 0
    return Feed(
        keep=keep, moments=timeline.moments[keep:], cursor=timeline.cursors[-1], box=timeline.box
    )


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
    for count in range(same + 1, len(steps) + 1):
        moments.append(_moment(replay, steps[max(0, count - _TRAIL) : count], names))
        digest = hashlib.sha256(repr((cursors[-1], moments[-1])).encode()).hexdigest()
        cursors.append(f"{count}.{digest[:12]}")
    return _Timeline(head, steps, moments, cursors, live_box(match_id, replay))


def _moment(replay: Replay, trail: list[Step], names: Pair[str]) -> _Frame:
    game, step, drawings = replay.game, trail[-1], drawings_for(replay.game.key)
    before, after = score_of(game, step.before), score_of(game, step.after)
    scorers = [side for side in SIDES if after[side] != before[side]]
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
        score="–".join(str(after[side].points) for side in SIDES),
        text="Note: " * (kind == "note late") + commentary(game, step, names),
        position=drawings.field.position(trail, replay.rules) if drawings.field else "",
    )
