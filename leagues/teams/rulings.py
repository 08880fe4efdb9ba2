"""What an organiser may rule about a whole team match: a forfeit, or a shoot-out."""

from dataclasses import replace
from typing import Literal

from basics.refusal import Conflict, Illegal
from basics.sides import Side
from clubs.access import Visitor, require_organiser
from games.events import Event, Forfeit, Undo
from leagues.changing import changing
from leagues.results.outcome import Outcome
from leagues.results.shootouts import shootout_event
from matches.models import Match
from matches.recorders import recorder_for
from matches.recording import record


def rule(
    user: Visitor,
    match: Match,
    forfeit: Literal[Side, "both"] | None = None,
    shootout: dict[str, int] | None = None,
) -> None:
    """Let this be the match's only ruling. With neither, its games alone decide it again."""
    require_organiser(user, match.club_id)
    fixture = match.fixture
    with changing(user, fixture.season, fixture, match):
        if (forfeit, shootout) == (match.forfeit, match.shootout):
            return
        if forfeit and shootout:
            raise Illegal("Give either a forfeit or a shoot-out.")
        if not fixture.is_active:
            raise Conflict(f"This match is {fixture.state}. An organiser has to restore it first.")
        if match.forfeit and fixture.settled_by:
            team = fixture.settled_by.player
            raise Conflict(f"It was forfeited when {team} withdrew. Reinstate them.")
        event: Event = Undo(back_to=0)
        if forfeit:
            event = Forfeit(by=forfeit)
        elif shootout:
            event = _shootout(match, shootout)
        record(match, recorder_for(user, match), [event])


def _shootout(match: Match, score: dict[str, int]) -> Event:
    if match.status != "finished" or match.forfeit:
        raise Illegal("A shoot-out comes after all of the games.")
    if score["home"] == score["away"]:
        raise Illegal("A shoot-out needs a winner.")
    return shootout_event(match.fixture, replace(Outcome.of_match(match), shootout=score))
