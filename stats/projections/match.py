"""One match's statistics, from its events."""

import logging
from typing import NamedTuple

from msgspec import to_builtins

from basics.sides import Pair
from games.events import PeriodStart, Result
from games.replay import Replay
from games.stat_types import Analysis
from games.tally import Tally
from matches.models import Match
from matches.replays import Unreplayable, replay_afresh
from matches.summary import summarise, summary_of
from stats import versions
from stats.models import MatchPlays, MatchStats
from stats.outdated import enqueue_for_results
from stats.plays.packing import pack
from stats.projections import NOTHING, Projected
from stats.timeline import timeline_of
from stats.values.match import Detail, Timeline

logger = logging.getLogger(__name__)

_OF_PLAYS = ["projection_version", "detail", "complete", "rows"]


class _Measured(NamedTuple):
    """The columns of a `MatchStats` row. The defaults are those of a match with no play."""

    detail: Detail = "none"
    timeline: Timeline = Timeline([], [], 0)
    tally: Pair[Tally] = Pair({}, {})
    analysis: Analysis | None = None
    problem: str = ""


def project(match_id: int) -> Projected:
    """Replay a match and measure it. Saving also corrects the score kept on its row."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        return NOTHING
    try:
        replay = replay_afresh(match)
    except Unreplayable as refusal:
        logger.warning("%s", refusal.message)
        found, summary = _Measured(problem=refusal.message), summary_of(match)
        plays = None
    else:
        found, summary = _measure(replay), summarise(replay)
        plays = _plays(match, replay, found)
    columns = to_builtins(found._asdict())

    def save() -> None:
        same = Match.objects.filter(pk=match.pk)
        if not same.exists():
            return
        if summary != summary_of(match):
            same.filter(version=match.version).update(**summary._asdict())
        MatchStats(
            match=match, version=match.version, projection_version=versions.MATCH, **columns
        ).save()
        if plays:
            MatchPlays.objects.bulk_create(
                [plays], update_conflicts=True, unique_fields=["match"], update_fields=_OF_PLAYS
            )
        else:
            MatchPlays.objects.filter(match=match).delete()
        if "finished" in (match.status, summary.status):
            enqueue_for_results([match.id], match.club_id)

    return Projected(save, in_play=summary.status == "live")


def _plays(match: Match, replay: Replay, found: _Measured) -> MatchPlays | None:
    if found.detail in ("none", "score"):
        return None
    rows = pack(replay.game, replay.game.plays(replay, found.analysis))
    if not rows:
        return None
    return MatchPlays(
        match_id=match.id,
        projection_version=versions.MATCH,
        detail=replay.rules.detail,
        complete=found.detail != "partial",
        rows=rows,
    )


def _measure(replay: Replay) -> _Measured:
    game, steps = replay.game, replay.steps()
    if not any(type(step.event) in game.event_types and step.before.running for step in steps):
        official = any(isinstance(step.event, Result) for step in steps)
        started = any(isinstance(step.event, PeriodStart) for step in steps)
        if official:
            return _Measured("score")
        return _Measured(timeline=timeline_of(game, steps)) if started else _Measured()
    tally, lifecycle = game.tally(replay), replay.lifecycle
    cut_short = lifecycle.over and lifecycle.period < replay.rules.periods
    return _Measured(
        detail="partial" if cut_short else replay.rules.detail,
        timeline=timeline_of(game, steps),
        tally=tally,
        analysis=game.analyse(replay),
    )
