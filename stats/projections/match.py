"""One match's statistics, from its events."""

import logging
from typing import Any

from basics.sides import SIDES
from games.events import PeriodStart, Result
from games.replay import Replay
from matches.models import Match
from matches.replays import Unreplayable, replay_afresh
from matches.summary import summarise, summary_of
from stats.models import MatchStats
from stats.outdated import enqueue_for_results
from stats.projections import NOTHING, Projected
from stats.story import story_of

logger = logging.getLogger(__name__)

# Raise this when a statistic's definition changes: the sweep then redoes every match.
METHOD = 1

_NO_PLAY: dict[str, Any] = {
    "detail": "none",
    "story": {"periods": [], "worm": [], "length": 0},
    "tally": {side: {} for side in SIDES},
    "analysis": None,
}


def project(match_id: int) -> Projected:
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        return NOTHING
    try:
        replay = replay_afresh(match)
    except Unreplayable as refusal:
        logger.warning("%s", refusal.message)
        found, summary = _NO_PLAY | {"problem": refusal.message}, summary_of(match)
    else:
        found, summary = _measure(replay) | {"problem": ""}, summarise(replay)

    def save() -> None:
        same = Match.objects.filter(pk=match.pk)
        if not same.exists():
            return
        if summary != summary_of(match):
            same.filter(version=match.version).update(**summary._asdict())
        MatchStats(match=match, version=match.version, method=METHOD, **found).save()
        if "finished" in (match.status, summary.status):
            enqueue_for_results([match.id], match.club_id)

    return Projected(save, in_play=summary.status == "live")


def _measure(replay: Replay) -> dict[str, Any]:
    game, steps = replay.game, replay.steps()
    if not any(type(step.event) in game.event_types and step.before.running for step in steps):
        official = any(isinstance(step.event, Result) for step in steps)
        started = any(isinstance(step.event, PeriodStart) for step in steps)
        story = story_of(game, steps) if started and not official else _NO_PLAY["story"]
        return _NO_PLAY | {"detail": "score" if official else "none", "story": story}
    tally, lifecycle = game.tally(replay), replay.lifecycle
    cut_short = lifecycle.over and lifecycle.period < replay.rules.periods
    return {
        "detail": "partial" if cut_short else replay.rules.detail,
        "story": story_of(game, steps),
        "tally": {"home": tally.home, "away": tally.away},
        "analysis": game.analyse(replay),
    }
