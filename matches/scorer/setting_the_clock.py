"""Starting, pausing and setting a match's clock by hand."""

from msgspec.structs import asdict

from basics.refusal import Illegal
from clubs.writing import writing
from matches import clock
from matches.models import Match
from matches.recording import refresh
from matches.replays import replay_of
from matches.services import refuse_team_match
from web.rows import update


def set_clock(
    match: Match, *, period: int, elapsed: float, running: bool, at: float | None = None
) -> None:
    """Make the clock show `elapsed` at the moment `at`, unless it has been set since then.

    The caller has checked its right to record the match. `at` lets a phone that was offline say
    when its button was pressed. Raises `Illegal` unless `period` is running.
    """
    refuse_team_match(match)
    with writing(match.club_id):
        refresh(match)
        lifecycle = replay_of(match).lifecycle
        if not lifecycle.running or lifecycle.period != period:
            raise Illegal(f"Period {period} is not running, so its clock cannot be set.")
        held = clock.clock_of(match)
        now = clock.now()
        at = now if at is None else min(at, now)
        # A setting from the future was made before the server's own clock was put back.
        if not (held and held.period == period and at < (held.set_at or 0) <= now):
            wanted = clock.Clock(period, elapsed, at if running else None, set_at=at)
            update(match, {"clock": asdict(wanted)})
