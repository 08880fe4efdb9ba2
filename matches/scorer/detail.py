"""Choosing at the table how much of a match is recorded."""

from basics.refusal import Illegal
from clubs.writing import writing
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import refresh
from matches.services import full_rules, refuse_team_match


def set_detail(match: Match, recorder: Recorder, detail: str) -> None:
    """Set the level of detail. Raises `Illegal` once an event has been recorded.

    Any recorder may, as only they know whether a scorer has turned up.
    """
    refuse_team_match(match)
    with writing(match.club_id):
        refresh(match)
        if detail == match.rules["detail"]:
            return
        if match.version:
            raise Illegal("The level of detail cannot change once an event has been recorded.")
        match.rules = full_rules(match.game, match.rules | {"detail": detail})
        match.save(update_fields=["rules"])
