"""The columns of a match that repeat its replayed state, so that a list needs no replay."""

from typing import Any, NamedTuple

from msgspec import structs

from games.lifecycle import score_of, winner_of
from games.replay import Replay
from matches.models import Match


class Summary(NamedTuple):
    status: str
    period: int
    score: dict[str, Any] | None
    winner: str | None
    forfeit: str | None
    shootout: dict[str, int] | None


def summarise(replay: Replay) -> Summary:
    lifecycle = replay.lifecycle
    score = score_of(replay.game, lifecycle)
    written = {"home": structs.asdict(score.home), "away": structs.asdict(score.away)}
    recorded = lifecycle.period > 0 or lifecycle.official is not None
    winner = winner_of(replay.game, lifecycle)
    return Summary(
        lifecycle.status,
        lifecycle.period,
        written if recorded else None,
        winner,
        lifecycle.forfeit,
        structs.asdict(lifecycle.shootout) if lifecycle.shootout else None,
    )


def summary_of(match: Match) -> Summary:
    return Summary(
        match.status, match.period, match.score, match.winner, match.forfeit, match.shootout
    )
