"""A fixture's status and score in words, for exports and calendars."""

from basics.sides import SIDES
from leagues.models import Fixture


def status_of(fixture: Fixture) -> str:
    match = fixture.match
    if fixture.state in (Fixture.State.CANCELLED, Fixture.State.VOID):
        return str(fixture.state)
    if match.status != "finished":
        if fixture.state == Fixture.State.POSTPONED:
            return "postponed"
        return "scheduled" if match.status == "scheduled" else "unfinished"
    if not fixture.confirmed:
        return "unconfirmed"
    if match.forfeit:
        return f"{'double' if match.forfeit == 'both' else match.forfeit} forfeit"
    return "played"


def written_score(fixture: Fixture) -> tuple[str, ...] | None:
    match = fixture.match
    if status_of(fixture) != "played" or match.score is None:
        return None
    return tuple(match.rulebook.write_score(match.score[side]) for side in SIDES)
