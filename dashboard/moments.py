"""A match's events as the replay shows them. Only what is new is drawn, or sent."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from basics.sides import SIDES, Pair
from dashboard.drawings import drawings_for
from games.events import Note
from games.lifecycle import score_of
from games.replay import Replay, Step
from matches.models import Match
from matches.replays import Unreplayable, replay_of
from stats.story import say

_TRAIL = 8
_MATCHES_KEPT = 48


@dataclass(frozen=True)
class _Reel:
    head: str = ""
    steps: list[Step] = field(default_factory=list)
    moments: list[dict[str, Any]] = field(default_factory=list)
    # `cursors[n]` names the first n moments, so that a browser can say what it holds.
    cursors: list[str] = field(default_factory=lambda: ["0."])


@dataclass
class _Shelf:
    reel: _Reel = field(default_factory=_Reel)
    # The reel may be newer than the head that it was last asked for.
    asked_for: str = ""


def feed(match_id: int, head: str, names: Pair[str], cursor: str) -> dict[str, Any] | None:
    """How many of its moments a browser should `keep`, and those that follow them."""
    if not cursor:
        return None
    shelf = _shelf(match_id, names)
    if head not in (shelf.reel.head, shelf.asked_for):
        try:
            match = Match.objects.get(pk=match_id)
            shelf.reel = _extended(shelf.reel, match.head, replay_of(match), names)
        except (Unreplayable, Match.DoesNotExist):
            return None
        shelf.asked_for = head
    reel = shelf.reel
    if cursor == reel.cursors[-1]:
        return None
    keep = reel.cursors.index(cursor) if cursor in reel.cursors else 0
    return {"keep": keep, "moments": reel.moments[keep:], "cursor": reel.cursors[-1]}


@lru_cache(maxsize=_MATCHES_KEPT)
def _shelf(match_id: int, names: Pair[str]) -> _Shelf:
    return _Shelf()


def _extended(old: _Reel, head: str, replay: Replay, names: Pair[str]) -> _Reel:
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
    return _Reel(head, steps, moments, cursors)


def _moment(replay: Replay, trail: list[Step], names: Pair[str]) -> dict[str, Any]:
    game, step, drawings = replay.game, trail[-1], drawings_for(replay.game.key)
    before, after = score_of(game, step.before), score_of(game, step.after)
    scorers = [side for side in SIDES if after[side] != before[side]]
    if type(step.event) in game.event_types:
        kind = "score" if scorers else "play"
    else:
        kind = "note" if isinstance(step.event, Note) else "break"
    period = drawings.period_name(step.after.period, replay.rules) if step.after.period else ""
    seconds = step.event.t
    clock = "" if seconds is None else f"{int(seconds) // 60}:{int(seconds) % 60:02}"
    return {
        "seq": step.seq,
        "kind": kind,
        "side": scorers[0] if kind == "score" else None,
        "when": f"{period} {clock}".strip(),
        "score": "–".join(str(after[side].points) for side in SIDES),
        "text": say(game, step, names),
        "position": drawings.field.position(trail, replay.rules) if drawings.field else "",
    }
