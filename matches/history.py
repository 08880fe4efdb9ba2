"""A match's stream as people read it: what was recorded, by whom, and what became of it."""

from typing import Any

from msgspec import json

from events import store
from matches.models import Match
from matches.replays import replay_of


def history(match: Match, *, after: int = 0, up_to: int | None = None) -> list[dict[str, Any]]:
    """Return the events with `after` < seq <= `up_to` as JSON, marked if cancelled or amended."""
    replay = replay_of(match)
    in_force, amended = replay.in_force(), replay.amended()
    found = []
    for row in store.rows(match.id, after=after, up_to=match.version if up_to is None else up_to):
        event = json.decode(row.body)
        found.append(
            {
                "seq": row.seq,
                "type": event["type"],
                "event": event,
                "cancelled": row.seq not in in_force and event["type"] != "undo",
                "amended_by": amended.get(row.seq),
                "recorded_by": row.recorded_by,
                "recorded_at": store.recorded_at(row),
                "hash": row.hash,
            }
        )
    return found
