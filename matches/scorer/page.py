"""What the scorer's page is handed. From then on it speaks only to the public API."""

from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils import timezone
from django.utils.crypto import salted_hmac
from msgspec import json

from clubs.access import Visitor, is_organiser, visible
from events import store
from matches.models import Match
from matches.replays import replay_of


def pad_file(match: Match, name: str) -> str | None:
    """Return the URL of a static file of this game's scoring pad, or `None` if it has none."""
    path = f"scorer/pads/{match.game}/{name}"
    return static(path) if finders.find(path) else None


def initial_data(match: Match, user: Visitor, key: str | None) -> dict[str, Any]:
    """Return the JSON that the scorer's page starts from."""
    replay = replay_of(match)
    rows = store.rows(match.id, up_to=match.version)
    now = timezone.now()
    may_read = visible(Match.objects.filter(pk=match.pk), user).exists()
    organiser = is_organiser(user, match.club_id)
    return {
        "id": match.id,
        "key": key,
        # The demo and the real club share an address and match ids, but not a phone's queue.
        "storage": f"{match.id}-{salted_hmac('scorer storage', str(match.id)).hexdigest()[:8]}",
        "game": match.game,
        "game_name": replay.game.name,
        "names": {"home": match.home.name, "away": match.away.name},
        "rules": match.rules,
        "pad": pad_file(match, "pad.js") or static("scorer/pads/plain.js"),
        "table": replay.game.scorer_table(replay.rules),
        "events": [json.decode(row.body) for row in rows],
        "state": replay.state(),
        "idle": (now - store.recorded_at(rows[-1])).total_seconds() if rows else 0,
        "page": f"/matches/{match.id}/" if may_read else None,
        "link_page": f"/organise/matches/{match.id}/link/" if organiser else None,
    }
