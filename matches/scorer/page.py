"""What the scorer's page is handed. From then on it speaks only to the public API."""

from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from clubs.access import Visitor, visible
from matches.models import Match
from matches.recorders import Recorder
from matches.replays import replay_of
from matches.scorer.catching_up import catch_up
from matches.scorer.links import storage_of


def pad_file(match: Match, name: str) -> str | None:
    """Return the URL of a static file of this game's scoring pad, or `None` if it has none."""
    path = f"scorer/pads/{match.game}/{name}"
    return static(path) if finders.find(path) else None


def initial_data(
    match: Match, user: Visitor, recorder: Recorder, key: str | None
) -> dict[str, Any]:
    """Return the JSON that the scorer's page starts from."""
    replay = replay_of(match)
    may_read = visible(Match.objects.filter(pk=match.pk), user).exists()
    return {
        "id": match.id,
        "key": key,
        "storage": storage_of(match),
        "game": match.game,
        "game_name": replay.game.name,
        "pad": pad_file(match, "pad.js") or static("scorer/pads/plain.js"),
        "table": replay.game.scorer_table(replay.rules),
        "opening": catch_up(match, recorder),
        "page": f"/matches/{match.id}/" if may_read else None,
        "link_page": f"/organise/matches/{match.id}/link/" if recorder.organiser else None,
        "upload_page": None if recorder.by_link else f"/organise/matches/{match.id}/log/",
    }
