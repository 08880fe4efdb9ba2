"""What may be done by hand to a team match, whose score is its games', and to one of its games."""

from collections.abc import Sequence

from basics.refusal import Illegal
from games.events import Event, Forfeit, Note, ShootoutTaken, Undo
from leagues.models import Fixture
from leagues.results.outcome import Outcome
from leagues.results.shootouts import shootout_event
from leagues.stages.team_matches import GAMES
from matches.models import Match
from matches.recorders import Recorder
from matches.summary import Summary


def check_events(
    fixture: Fixture, recorder: Recorder, events: Sequence[Event], after: Summary
) -> None:
    """Raise `Illegal` for all but an organiser's forfeit, shoot-out, note or undo."""
    if recorder == GAMES:
        return
    by_hand = all(isinstance(event, Forfeit | ShootoutTaken | Note | Undo) for event in events)
    if not (by_hand and recorder.organiser):
        raise Illegal(
            "A team match's score comes from its games. Name the line-ups, and enter each game."
        )
    if after.shootout and any(isinstance(event, ShootoutTaken) for event in events):
        shootout_event(fixture, Outcome(after.score, after.forfeit, after.shootout))


def refuse_game(match: Match) -> None:
    """Raise `Illegal` if this is a game, which is moved, cancelled and voided with the others."""
    if match.part_of_id:
        raise Illegal(
            f"This is one game of team match {match.part_of_id}, and goes with it. Change that "
            "match or its line-ups, or correct this game's result."
        )
