"""One match's statistics, from its events."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import to_builtins

from basics.sides import Pair
from clubs.writing import current_write
from events import store
from games.events import PeriodStart, Result
from games.replay import Replay
from games.stat_types import Analysis
from games.tally import Tally
from matches.models import Match
from matches.replays import Unreplayable, replay_from
from matches.summary import summarise, summary_of
from stats import versions
from stats.models import MatchPlays, MatchStats
from stats.outdated import outdate_totals
from stats.plays.packing import pack
from stats.projections import NOTHING, Projected
from stats.timeline import timeline_of
from stats.values.match import Detail, Timeline
from web.bulk import upsert_all

logger = logging.getLogger(__name__)


class _Measured(NamedTuple):
    """The columns of a `MatchStats` row. The defaults are those of a match with no play."""

    detail: Detail = "none"
    timeline: Timeline = Timeline([], [], 0)
    tally: Pair[Tally] = Pair({}, {})
    analysis: Analysis | None = None
    problem: str = ""


@dataclass
class _Saving:
    """The last step of a write, which stores all its matches' rows in a few statements."""

    found: dict[int, tuple[MatchStats, MatchPlays | None]] = field(default_factory=dict)

    def __call__(self) -> None:
        still_there = Match.objects.filter(pk__in=self.found).values_list("id", flat=True)
        kept = [self.found[id] for id in still_there]
        upsert_all([stats for stats, _ in kept], unique=["match"])
        upsert_all([plays for _, plays in kept if plays], unique=["match"])
        without = [stats.match_id for stats, plays in kept if not plays]
        MatchPlays.objects.filter(match__in=without).delete()


# Matches by id, each with the text of its events.
_Read = dict[int, tuple[Match, list[str]]]
_read_ahead: ContextVar[_Read] = ContextVar("read_ahead")


@contextmanager
def reading_ahead(match_ids: Sequence[int]) -> Iterator[None]:
    """Inside it, `project` asks the database nothing more about these matches."""
    token = _read_ahead.set(_read(match_ids))
    try:
        yield
    finally:
        _read_ahead.reset(token)


def _read(match_ids: Sequence[int]) -> _Read:
    matches = list(Match.objects.filter(pk__in=match_ids)) if match_ids else []
    bodies = store.bodies_by_stream([match.id for match in matches])
    return {match.id: (match, bodies[match.id]) for match in matches}


def project(match_id: int) -> Projected:
    """Replay a match and measure it. Saving also corrects the score kept on its row."""
    read = _read_ahead.get({}).get(match_id) or _read([match_id]).get(match_id)
    if read is None:
        return NOTHING
    match, bodies = read
    try:
        replay = replay_from(match, bodies)
    except Unreplayable as refusal:
        logger.warning("%s", refusal.message)
        found, summary = _Measured(problem=refusal.message), summary_of(match)
        plays = None
    else:
        found, summary = _measure(replay), summarise(replay)
        plays = _plays(match, replay, found)
    columns = to_builtins(found._asdict())

    def save() -> None:
        stats = MatchStats(
            match_id=match.id, version=match.version, projection_version=versions.MATCH, **columns
        )
        current_write(match.club_id).end_with(_Saving, _Saving()).found[match.id] = stats, plays
        has_result = "finished" in (match.status, summary.status)
        if summary != summary_of(match):
            Match.objects.filter(pk=match.pk, version=match.version).update(**summary._asdict())
            if has_result:
                current_write(match.club_id).outdated.results.add(match.id)
        elif has_result:
            outdate_totals(match)

    return Projected(save, in_play=summary.status == "live")


def _plays(match: Match, replay: Replay, found: _Measured) -> MatchPlays | None:
    if found.detail in ("none", "score"):
        return None
    packed = pack(replay.game, replay.game.plays(replay, found.analysis))
    if not packed:
        return None
    return MatchPlays(
        match_id=match.id,
        projection_version=versions.MATCH,
        detail=replay.rules.detail,
        complete=found.detail != "partial",
        rows=packed,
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
